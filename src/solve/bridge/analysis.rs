//! Double-dummy answers for deals: tricks, leads, a line of play and the table.

use std::sync::OnceLock;

use super::double_dummy::{Moment, Solver};
use super::layout::Layout;
use crate::budget::{Budget, Stopped};
use crate::rules::bridge::{Card, Deal, Deck, Play, Seat, Trick};
use crate::solve::parallel::share_out;

/// What to find out about each deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// The trump suit, or none for no trumps.
    pub trump: Option<u8>,
    /// The seat on lead.
    pub leader: Seat,
    /// Whether to value each lead.
    pub leads: bool,
    /// Whether to find a line of best play.
    pub line: bool,
    /// Whether to solve every strain for every declarer.
    pub table: bool,
}

/// No trumps with West on lead, and the tricks alone.
impl Default for Question {
    fn default() -> Self {
        Self { trump: None, leader: Seat::West, leads: false, line: false, table: false }
    }
}

/// What is known of one deal. A part is missing if it was not asked for, or was not reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// North-South's tricks with best play.
    pub tricks: Option<usize>,
    /// Each card of the leader's, from the lowest, and North-South's tricks if it is led.
    pub leads: Option<Vec<(Card, usize)>>,
    /// The tricks, when each seat plays the lowest of its best cards.
    pub line: Option<Vec<Trick>>,
    /// No trumps, and then each suit from the highest.
    pub table: Option<Vec<Strain>>,
}

/// One row of a double-dummy table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strain {
    /// The trump suit, or none for no trumps.
    pub trump: Option<u8>,
    /// The tricks of North, East, South and West as declarer, with the next seat on lead.
    pub tricks: [usize; 4],
}

/// What [`analyse`] finds.
#[derive(Clone, Debug, PartialEq)]
pub struct Analyses {
    /// One for each deal, in order.
    pub deals: Vec<Analysis>,
    /// The limit that left some parts missing.
    pub stopped: Option<Stopped>,
}

/// North-South's tricks in one deal with best play.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::rules::bridge::{Deck, Seat};
///
/// // With West on lead, North's queen wins a trick.
/// let ending = ludex::input::deals::deal(Deck::STANDARD, "N:AQ... 54... 32... KJ...")?;
/// let tricks = |leader| ludex::solve::bridge::tricks(&ending, None, leader, &Budget::default());
/// assert_eq!((tricks(Seat::West)?, tricks(Seat::North)?), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Stopped`] if the budget runs out.
///
/// # Panics
/// If the deck has no such trump suit.
pub fn tricks(
    deal: &Deal,
    trump: Option<u8>,
    leader: Seat,
    budget: &Budget,
) -> Result<usize, Stopped> {
    let question = Question { trump, leader, ..Question::default() };
    let Analyses { deals, stopped } = analyse(std::slice::from_ref(deal), question, budget);
    deals[0].tricks.ok_or_else(|| stopped.expect("only a limit leaves a deal unsolved"))
}

/// Answers `question` for each deal. Deals and strains are shared among the threads.
///
/// # Panics
/// If the deals are from different decks, or the deck has no such trump suit.
pub fn analyse(deals: &[Deal], question: Question, budget: &Budget) -> Analyses {
    let deck = deals.first().map_or(Deck::STANDARD, Deal::deck);
    assert!(deals.iter().all(|deal| deal.deck() == deck), "the deals are from different decks");
    assert!(question.trump < Some(deck.suits()) || deals.is_empty(), "there is no such suit");
    let layout = Layout::new(deck);
    let strains: Vec<Option<u8>> = match question.table {
        true => deck.strains().collect(),
        false => vec![question.trump],
    };

    let jobs = deals.len() * strains.len();
    let parts = Vec::from_iter((0..jobs).map(|_| OnceLock::new()));
    let worker = |workers| Solver::new(&layout, workers, budget);
    let outcome = share_out(jobs as u64, worker, |solver, job| {
        budget.advance("solving", job, Some(jobs as u64))?;
        let job = job as usize;
        let (deal, trump) = (&deals[job / strains.len()], strains[job % strains.len()]);
        let mut part = Analysis::default();
        let outcome = Analyst { solver, layout: &layout, deal, trump }.answer(question, &mut part);
        parts[job].get_or_init(|| part);
        outcome
    });

    let asked = strains.iter().position(|&trump| trump == question.trump).unwrap_or(0);
    let whole = |parts: &[OnceLock<Analysis>]| {
        let rows = parts.iter().map(|part| Some(part.get()?.table.as_ref()?[0]));
        Analysis { table: rows.collect(), ..parts[asked].get().cloned().unwrap_or_default() }
    };
    Analyses { deals: parts.chunks(strains.len()).map(whole).collect(), stopped: outcome.err() }
}

/// The work on one deal in one strain, which all shares one cache.
struct Analyst<'a, 'b> {
    solver: &'a mut Solver<'b>,
    layout: &'a Layout,
    deal: &'a Deal,
    trump: Option<u8>,
}

impl Analyst<'_, '_> {
    fn answer(&mut self, question: Question, found: &mut Analysis) -> Result<(), Stopped> {
        self.solver.begin(self.trump, self.deal.tricks());
        let tricks = self.solver.tricks(&self.start(question.leader), None)?;
        if self.trump == question.trump {
            found.tricks = Some(tricks);
            found.leads =
                question.leads.then(|| self.leads(question.leader, tricks)).transpose()?;
            found.line = question.line.then(|| self.line(question.leader, tricks)).transpose()?;
        }
        if question.table {
            found.table = Some(vec![self.strain(question.leader, tricks)?]);
        }
        Ok(())
    }

    fn start(&self, leader: Seat) -> Moment {
        Moment::of(self.layout, &Play::new(self.deal, self.trump, leader))
    }

    fn leads(&mut self, leader: Seat, mut tricks: usize) -> Result<Vec<(Card, usize)>, Stopped> {
        let start = self.start(leader);
        let lead = |&card: &Card| {
            tricks = self.solver.tricks_after(&start, self.layout.set(&[card]), tricks)?;
            Ok((card, tricks))
        };
        self.deal.hand(leader).iter().map(lead).collect()
    }

    fn line(&mut self, leader: Seat, tricks: usize) -> Result<Vec<Trick>, Stopped> {
        let mut play = Play::new(self.deal, self.trump, leader);
        while !play.legal().is_empty() {
            let mut to_come = Some(tricks - play.north_south_tricks());
            let card = self.solver.best(&Moment::of(self.layout, &play), &mut to_come)?;
            play.play(self.layout.card(card)).expect("the solver's card is legal");
        }
        Ok(play.finished().to_vec())
    }

    /// The row of the table, given North-South's `tricks` when `solved` leads.
    fn strain(&mut self, solved: Seat, tricks: usize) -> Result<Strain, Stopped> {
        let mut by_leader = [tricks; 4];
        let mut guess = tricks;
        for leader in [2, 1, 3].map(|places| solved.after(places)) {
            guess = self.solver.tricks(&self.start(leader), Some(guess))?;
            by_leader[leader as usize] = guess;
        }
        let tricks = Seat::North.clockwise().map(|declarer| {
            let tricks = by_leader[declarer.after(1) as usize];
            if declarer.is_declaring() { tricks } else { self.deal.tricks() - tricks }
        });
        Ok(Strain { trump: self.trump, tricks })
    }
}
