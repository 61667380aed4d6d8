//! Misère outcomes, by depth-first search of whole sums.
//!
//! Parts are numbered as they are met, so that a sum is a short sorted list of numbers. Two things
//! that hold in any misère sum keep the lists few: a part with no move can be left out, and so can
//! a pair of parts that each have just one move left in them.

use hashbrown::HashMap;

use super::{SolveError, Solver};
use crate::budget::Stopped;
use crate::rules::impartial::{ImpartialGame, Outcome};

type Sum = Box<[u32]>;

/// The number of every part that one move ends, whichever it is.
const LAST_MOVE: u32 = 0;

pub(super) struct Memory<P> {
    /// A part with no move has no number.
    numbers: HashMap<P, Option<u32>>,
    parts: Vec<Part<P>>,
    /// A sum that is being searched has no outcome yet.
    outcomes: HashMap<Sum, Option<Outcome>>,
}

enum Part<P> {
    Met(P),
    /// With its distinct options.
    Opened(Vec<Sum>),
}

/// A sum, and how many of its parts and of that part's options are known to lose.
struct Frame {
    sum: Sum,
    part: usize,
    option: usize,
}

impl<P> Memory<P> {
    pub fn new() -> Self {
        // With no move left, the player to move has won.
        let outcomes = HashMap::from([(Sum::default(), Some(Outcome::N))]);
        Self { numbers: HashMap::new(), parts: vec![Part::Opened(vec![Sum::default()])], outcomes }
    }

    pub fn len(&self) -> usize {
        self.outcomes.len()
    }

    /// Writes to `next` what a move leaves, if `frame` points at one.
    fn follow(&self, frame: &mut Frame, next: &mut Vec<u32>) -> bool {
        while let Some(&part) = frame.sum.get(frame.part) {
            let Part::Opened(options) = &self.parts[part as usize] else {
                unreachable!("a frame's parts are open")
            };
            let is_repeat = frame.sum.get(frame.part + 1) == Some(&part);
            if let Some(option) = options.get(frame.option).filter(|_| !is_repeat) {
                next.clear();
                next.extend(
                    frame.sum[..frame.part]
                        .iter()
                        .chain(option)
                        .chain(&frame.sum[frame.part + 1..]),
                );
                simplify(next);
                return true;
            }
            (frame.part, frame.option) = (frame.part + 1, 0);
        }
        false
    }

    /// Whether some move from `sum` is already known to win, which saves searching the others.
    fn has_known_win(&self, sum: Sum, next: &mut Vec<u32>) -> bool {
        let mut frame = Frame { sum, part: 0, option: 0 };
        while self.follow(&mut frame, next) {
            if self.outcomes.get(next.as_slice()) == Some(&Some(Outcome::P)) {
                return true;
            }
            frame.option += 1;
        }
        false
    }
}

fn simplify(sum: &mut Vec<u32>) {
    sum.sort_unstable();
    sum.drain(..sum.partition_point(|&part| part == LAST_MOVE) / 2 * 2);
}

impl<G: ImpartialGame> Solver<'_, G> {
    pub(super) fn misere_outcome(&mut self, sum: &[G::Position]) -> Result<Outcome, SolveError> {
        let (start, mut stack) = (self.numbered(sum), Vec::new());
        let searched = self.search_sums(&start, &mut stack);
        for frame in stack {
            self.misere.outcomes.remove(&frame.sum);
        }
        searched
    }

    fn search_sums(
        &mut self,
        start: &[u32],
        stack: &mut Vec<Frame>,
    ) -> Result<Outcome, SolveError> {
        let mut next = Vec::new();
        loop {
            let has_move = match stack.last_mut() {
                Some(frame) => self.misere.follow(frame, &mut next),
                None => {
                    start.clone_into(&mut next);
                    true
                }
            };
            let outcome = match (
                has_move.then(|| self.misere.outcomes.get(next.as_slice())),
                stack.last_mut(),
            ) {
                (None, _) => Outcome::P,
                (Some(None), _) => {
                    self.enter(next.as_slice().into(), stack, &mut next)?;
                    continue;
                }
                (Some(Some(&known)), None) => return known.ok_or(SolveError::Endless),
                (Some(Some(&known)), Some(frame)) => match known.ok_or(SolveError::Endless)? {
                    Outcome::P => Outcome::N,
                    Outcome::N => {
                        frame.option += 1;
                        continue;
                    }
                },
            };
            let frame = stack.pop().expect("the outcome is a frame's");
            self.misere.outcomes.insert(frame.sum, Some(outcome));
        }
    }

    /// Starts on a sum that has not been met.
    fn enter(
        &mut self,
        sum: Sum,
        stack: &mut Vec<Frame>,
        scratch: &mut Vec<u32>,
    ) -> Result<(), Stopped> {
        for &part in &sum {
            if let Part::Met(position) = &self.misere.parts[part as usize] {
                let options = self.options(position)?;
                self.bytes += Self::size_of(&options);
                let mut options: Vec<Sum> =
                    options.iter().map(|option| self.numbered(option)).collect();
                options.sort_unstable();
                options.dedup();
                self.misere.parts[part as usize] = Part::Opened(options);
            }
        }
        self.bytes += 112 + 4 * sum.len();
        self.spend(stack.len() * (96 + 4 * sum.len()))?;
        let is_won = self.misere.has_known_win(sum.clone(), scratch);
        self.misere.outcomes.insert(sum.clone(), is_won.then_some(Outcome::N));
        if !is_won {
            stack.push(Frame { sum, part: 0, option: 0 });
        }
        Ok(())
    }

    fn numbered(&mut self, sum: &[G::Position]) -> Sum {
        let mut numbers = sum.iter().filter_map(|part| self.number(part)).collect();
        simplify(&mut numbers);
        numbers.into()
    }

    fn number(&mut self, part: &G::Position) -> Option<u32> {
        if let Some(&number) = self.misere.numbers.get(part) {
            return number;
        }
        let is_over = |part: &G::Position| self.game.options(part).into_iter().next().is_none();
        let ends = self
            .game
            .options(part)
            .into_iter()
            .all(|option| option.into_iter().all(|part| is_over(&part)));
        let number = match (is_over(part), ends) {
            (true, _) => None,
            (false, true) => Some(LAST_MOVE),
            (false, false) => {
                self.misere.parts.push(Part::Met(part.clone()));
                Some(u32::try_from(self.misere.parts.len() - 1).expect("memory holds fewer parts"))
            }
        };
        self.bytes += 96 + 6 * size_of::<G::Position>();
        self.misere.numbers.insert(part.clone(), number);
        number
    }
}
