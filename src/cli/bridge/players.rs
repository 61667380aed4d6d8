//! The flags that say who plays how.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use ludex::input::playbook::{self, BUILT_IN, DOUBLE_DUMMY, RuleFile};
use ludex::rules::bridge::Seat;
use ludex::solve::bridge::{Players, Policy, Skill};

use crate::failure::Failure;
use crate::files;
use crate::session::Session;

const MAX_MEGABYTES: u64 = 1;

#[derive(Args)]
pub struct Sides {
    /// How all four seats play: random, rules, rules-fixed, club, double-dummy or a rule file
    #[arg(long, default_value = "random")]
    policy: PathBuf,

    /// How North and South play [default: --policy]
    #[arg(long, value_name = "POLICY")]
    ns: Option<PathBuf>,

    /// How East and West play [default: --policy]
    #[arg(long, value_name = "POLICY")]
    ew: Option<PathBuf>,
}

impl Sides {
    pub fn players(&self, session: &Session) -> Result<Players, Failure> {
        let [(ns_flag, ns), (ew_flag, ew)] = self.named();
        if ns == ew {
            return Ok(Players::alike(policy(ns_flag, ns, &Seat::ALL, session)?));
        }
        Ok(Players {
            ns: policy(ns_flag, ns, &[Seat::North, Seat::South], session)?,
            ew: policy(ew_flag, ew, &[Seat::East, Seat::West], session)?,
        })
    }

    /// Each side's policy, and the flag that gives it.
    pub fn named(&self) -> [(&'static str, &Path); 2] {
        [("--ns", &self.ns), ("--ew", &self.ew)].map(|(flag, own)| {
            own.as_deref().map_or(("--policy", &*self.policy), |own| (flag, own))
        })
    }
}

/// The built-in policy or the rule file called `name`, which `seats` are to follow.
pub fn policy(
    flag: &str,
    name: &Path,
    seats: &[Seat],
    session: &Session,
) -> Result<Policy, Failure> {
    if let Some(policy) = name.to_str().and_then(playbook::built_in) {
        return Ok(policy);
    }
    if name != "-" && !name.exists() {
        let known = BUILT_IN.iter().map(|(name, _)| name).join(", ");
        let problem = format!("{name:?} is neither a file nor one of {known} and {DOUBLE_DUMMY}");
        return Err(Failure::flag(flag, problem));
    }
    session.keep(name, "the rule file")?;
    let (text, name) = (files::read(name, "a rule file", MAX_MEGABYTES)?, files::name(name));
    let RuleFile { playbook, mut notes } = playbook::read(&text)
        .map_err(|bad| Failure::Marked(format!("{name}, {bad}"), bad.excerpt))?;
    let has_none = |seat: &&Seat| playbook.rules.iter().all(|rule| !rule.seats.contains(seat));
    notes.extend(
        seats
            .iter()
            .filter(has_none)
            .map(|seat| format!("{seat} has no rule, and plays at random")),
    );
    session.note(&name, &notes);
    Ok(Policy { name, skill: Skill::Rules(playbook) })
}
