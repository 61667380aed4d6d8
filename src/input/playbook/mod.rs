//! The language of rule files, and the policies that are built in.
//!
//! Each line is a rule or the head of a section, and `#` starts a comment. Letter case is ignored.
//!
//! ```text
//! section   = ( "for" seats [ "when" seats "lead" ] | "when" seats "lead" ) ":"
//! rule      = [ "if" condition ":" ] ( "play" | "lead" | "discard" ) cards
//! condition = term { "or" term }
//! term      = factor { "and" factor }
//! factor    = "not" factor | "(" condition ")" | fact | holding
//! holding   = holder "has" [ count ] cards
//! cards     = { phrase } [ "suit where" holding ]
//! ```
//!
//! The facts, holders and phrases are listed in `vocabulary.rs`. Phrases narrow a set of cards from
//! the last to the first, as English reads: `lowest winner in longest suit`.

mod parser;
mod vocabulary;
mod words;

use itertools::iproduct;

use super::text::lines;
use crate::rules::bridge::playbook::{Condition, Holder, Rule, Step};
use crate::rules::bridge::{Playbook, Seat};
use crate::solve::bridge::{Policy, Skill};
use parser::{Line, Parser};

/// The name and text of each rule file that is built in, from the weakest.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("random", include_str!("../../../examples/policies/random.rules")),
    ("rules", include_str!("../../../examples/policies/rules.rules")),
    ("rules-fixed", include_str!("../../../examples/policies/rules-fixed.rules")),
    ("club", include_str!("../../../examples/policies/club.rules")),
];

/// The name of the policy that sees all four hands.
pub const DOUBLE_DUMMY: &str = "double-dummy";

/// A rule file that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFile {
    /// Its rules.
    pub playbook: Playbook,
    /// What its writer may not have meant.
    pub notes: Vec<String>,
}

/// What is wrong with a rule file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
pub struct BadRule {
    /// The line, counting from 1.
    pub line: usize,
    /// The character in it, counting from 1.
    pub column: usize,
    /// The fault, and what would do.
    pub problem: String,
    /// The line, and under it carets that mark the place.
    pub excerpt: [String; 2],
}

/// The policy called `name`: one of [`BUILT_IN`], or [`DOUBLE_DUMMY`].
pub fn built_in(name: &str) -> Option<Policy> {
    let name = name.trim().to_lowercase().replace(['_', ' '], "-");
    let skill = match BUILT_IN.iter().find(|(known, _)| *known == name) {
        Some((_, text)) => Skill::Rules(read(text).expect("the built-in files are sound").playbook),
        None if name == DOUBLE_DUMMY => Skill::DoubleDummy,
        None => return None,
    };
    Some(Policy { name, skill })
}

/// Reads a rule file.
///
/// ```
/// use ludex::input::playbook::read;
///
/// let file = read("if second hand: play lowest\nfor West:\n  lead highest of longest suit")?;
/// assert_eq!(file.playbook.rules.len(), 2);
/// assert_eq!(read("play lowest winer").unwrap_err().column, 13);
/// # Ok::<(), ludex::input::playbook::BadRule>(())
/// ```
///
/// # Errors
/// [`BadRule`] marks the first word that is not understood, or that names a hidden hand.
pub fn read(text: &str) -> Result<RuleFile, BadRule> {
    let (mut seats, mut leaders) = (Seat::ALL.to_vec(), Seat::ALL.to_vec());
    let (mut rules, mut notes, mut outline) = (Vec::new(), Vec::new(), Outline::default());
    // For each seat and leader, the line of a rule that always gives a card.
    let mut closed = [[None; 4]; 4];
    for (line, text) in (1..).zip(lines(text)) {
        let mut parser = Parser::new(line, text, &seats);
        let parsed = parser.line()?;
        let indent = text.len() - text.trim_start().len();
        outline.add(&parsed, indent).map_err(|problem| parser.refusal(problem))?;
        match parsed {
            Line::Empty => {}
            Line::Section(new_seats, new_leaders) => (seats, leaders) = (new_seats, new_leaders),
            Line::Rule(condition, choice) => {
                let rule =
                    Rule { seats: seats.clone(), leaders: leaders.clone(), condition, choice };
                let slots = || iproduct!(&seats, &leaders).map(|(&s, &l)| (s as usize, l as usize));
                let earlier: Option<Vec<usize>> = slots().map(|(s, l)| closed[s][l]).collect();
                if let Some(earlier) = earlier.and_then(|lines| lines.into_iter().max()) {
                    notes.push(format!(
                        "line {line} is never reached, as line {earlier} always plays"
                    ));
                }
                if always_plays(&rule) {
                    slots().for_each(|(s, l)| closed[s][l] = closed[s][l].or(Some(line)));
                }
                rules.push(rule);
            }
        }
    }
    if rules.is_empty() {
        let problem = "there are no rules; the shortest is `play at random`".to_owned();
        return Err(BadRule { line: 1, column: 1, problem, excerpt: Default::default() });
    }
    Ok(RuleFile { playbook: Playbook { rules }, notes })
}

/// Indentation has no meaning, so a file whose indentation suggests one is refused.
#[derive(Default)]
struct Outline {
    /// The indentation of the last heading.
    heading: Option<usize>,
    /// Whether a rule has been indented under it.
    has_block: bool,
}

impl Outline {
    fn add(&mut self, line: &Line, indent: usize) -> Result<(), &'static str> {
        let is_under = self.heading.is_some_and(|heading| indent > heading);
        match line {
            Line::Section(..) if is_under => {
                return Err("headings do not nest; write one, as in `for West when East leads:`");
            }
            Line::Rule(..) if self.has_block && !is_under => {
                return Err("a heading holds until the next; indent this, or add `for everyone:`");
            }
            Line::Section(..) => *self = Self { heading: Some(indent), has_block: false },
            Line::Rule(..) => self.has_block = is_under,
            Line::Empty => {}
        }
        Ok(())
    }
}

fn always_plays(rule: &Rule) -> bool {
    let leaves_some = |step: &Step| {
        matches!(
            step,
            Step::Rank(_) | Step::Suit(_) | Step::Length(Holder::Me, _) | Step::FromTop(0)
        )
    };
    rule.condition == Condition::All(Vec::new()) && rule.choice.iter().all(leaves_some)
}
