//! Nimbers by depth-first search, one part at a time.

use hashbrown::HashSet;

use super::{SolveError, Solver};
use crate::rules::impartial::ImpartialGame;

/// A position whose options are being valued.
struct Frame<P> {
    position: P,
    options: Vec<Vec<P>>,
    seen: HashSet<u64>,
}

impl<G: ImpartialGame> Solver<'_, G> {
    /// The nimber of `sum`: the size of the Nim heap that it is equal to in normal play.
    ///
    /// # Errors
    /// [`SolveError`] if play can go on for ever, or the budget runs out.
    pub fn nimber(&mut self, sum: &[G::Position]) -> Result<u64, SolveError> {
        let (mut stack, bytes) = (Vec::new(), self.bytes);
        let nimber = self.search(sum, &mut stack);
        for frame in stack {
            self.nimbers.remove(&frame.position);
            self.bytes = bytes;
        }
        nimber
    }

    fn search(
        &mut self,
        sum: &[G::Position],
        stack: &mut Vec<Frame<G::Position>>,
    ) -> Result<u64, SolveError> {
        loop {
            let wanted = match stack.last().map(|frame| frame.options.last()) {
                None => sum,
                Some(Some(option)) => option,
                Some(None) => {
                    let Frame { position, seen, .. } = stack.pop().expect("there is a last frame");
                    self.nimbers.insert(position, (0..).find(|value| !seen.contains(value)));
                    continue;
                }
            };
            if let Some(position) =
                wanted.iter().find(|&part| !self.nimbers.contains_key(part)).cloned()
            {
                let options = self.options(&position)?;
                self.bytes += 4 * size_of::<Frame<G::Position>>() + Self::size_of(&options);
                self.spend(0)?;
                self.nimbers.insert(position.clone(), None);
                stack.push(Frame { position, options, seen: HashSet::new() });
                continue;
            }
            let nimber =
                wanted.iter().try_fold(0, |nimber, part| Some(nimber ^ self.nimbers[part]?));
            let nimber = nimber.ok_or(SolveError::Endless)?;
            let Some(frame) = stack.last_mut() else { return Ok(nimber) };
            self.bytes -= Self::size_of(frame.options.pop().as_slice());
            frame.seen.insert(nimber);
        }
    }
}
