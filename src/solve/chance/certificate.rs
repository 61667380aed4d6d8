//! Writing the ranked certificates that [`check::chance`](crate::check::chance) verifies.

use std::collections::VecDeque;
use std::io::Write;

use hashbrown::HashSet;

use crate::budget::Budget;
use crate::check::chance::{Certifiable, Claim, Line};
use crate::exact::Fraction;
use crate::rules::chance::{Query, successors};
use crate::solve::certificate::{WriteError, write_header, write_line};

/// What a solver says of one position.
pub(in crate::solve) struct Statement<Action> {
    pub value: Fraction,
    pub action: Option<Action>,
    pub rank: u64,
}

/// Writes the header, then `state`'s word on each position that play can reach.
pub(in crate::solve) fn write_certificate<G: Certifiable>(
    game: &G,
    query: Query,
    mut out: impl Write,
    budget: &Budget,
    state: impl Fn(&G::Position) -> Statement<G::Action>,
) -> Result<(), WriteError> {
    let start = game.representative(game.start());
    let claim = Claim { win: state(&start).value.to_string() };
    write_header(&mut out, G::NAME, game, query, claim)?;

    let mut seen: HashSet<_> = HashSet::from([start.clone()]);
    let mut pending = VecDeque::from([start]);
    while let Some(position) = pending.pop_front() {
        budget.advance("writing the certificate", (seen.len() - pending.len()) as u64, None)?;
        let Statement { value, action, rank } = state(&position);
        write_line(
            &mut out,
            &Line { position: &position, value: value.to_string(), action, rank },
        )?;
        if game.is_won(&position) {
            continue;
        }
        for action in game.actions(&position) {
            for (_, next) in successors(game, &position, &action) {
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    pending.push_back(next);
                }
            }
        }
    }
    Ok(out.flush()?)
}
