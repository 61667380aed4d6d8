//! One thread's depth-first pass over the walks.

mod sharing;

use std::mem::swap;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use super::board::Board;
use super::memo::Memo;
use super::reads::Reads;
use super::tally::{Alive, Steps, Tally};
use crate::budget::{Budget, Stopped};
use crate::rules::angel::{Chase, Form, Heading, Inequality, Square, State, Step, Walk};

/// The steps between looks at the budget.
const BATCH: u64 = 1 << 14;

/// A search to one depth, as all its threads see it.
pub(super) struct Pass<'a> {
    pub chase: Chase,
    pub depth: usize,
    /// The depth of the last pass that will use `memo`.
    pub deepest: usize,
    /// The slack that the cone invariant is required to keep: 0, unless a test wants it to fail.
    pub margin: i64,
    pub memo: Option<&'a Memo>,
    /// The walks of this many steps are the tasks. Every thread finds them all, and takes the one
    /// whose number it draws from `tickets`. With 0, one thread does everything.
    pub task_steps: usize,
    pub tickets: AtomicU64,
    /// The steps actually taken.
    pub work: &'a AtomicU64,
    pub budget: &'a Budget,
}

/// The squares that cannot all have been solid when the last turn ended, or it would have gone on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gate {
    /// The turn used up its pace.
    None,
    /// The square ahead and to the left.
    Corner,
    /// That and the square ahead.
    Both,
}

#[derive(Clone, Copy)]
struct Turn {
    number: usize,
    origin: Square,
    /// The steps of the earlier turns.
    steps_before: usize,
}

pub(super) struct Walker<'a> {
    pass: &'a Pass<'a>,
    most_steps: usize,
    forms: [Form; Inequality::ALL.len()],
    board: Board,
    reads: Reads,
    steps: Vec<Step>,
    /// Where each turn starts in `steps`.
    starts: Vec<usize>,
    tally: Tally,
    /// The tally of the tasks while above them, and of what is above them while in one.
    other_tally: Tally,
    /// The tallies of the subtrees around the present one.
    set_aside: Vec<Alive>,
    tasks_seen: u64,
    ticket: u64,
    work: u64,
    stopped: Option<Stopped>,
}

impl<'a> Walker<'a> {
    /// Tallies what is above the tasks, which is the same for each thread, and the tasks taken.
    pub fn run(pass: &'a Pass<'a>) -> Result<[Tally; 2], Stopped> {
        let board = Board::new(pass.chase, pass.depth, pass.deepest);
        let mut walker = Self {
            pass,
            most_steps: pass.chase.most_steps(),
            forms: Inequality::ALL.map(|inequality| inequality.form(pass.chase.power)),
            reads: Reads::new(board.cells()),
            board,
            steps: Vec::new(),
            starts: vec![0; pass.depth],
            tally: Tally::new(pass.depth),
            other_tally: Tally::new(pass.depth),
            set_aside: Vec::new(),
            tasks_seen: 0,
            ticket: pass.tickets.fetch_add(1, Ordering::Relaxed),
            work: 0,
            stopped: None,
        };
        walker.begin_turn(State::START, 1, Gate::None);
        pass.work.fetch_add(walker.work, Ordering::Relaxed);
        walker.stopped.map_or(Ok([walker.tally, walker.other_tally]), Err)
    }

    fn begin_turn(&mut self, state: State, number: usize, gate: Gate) {
        let turn = Turn { number, origin: state.square, steps_before: self.steps.len() };
        self.starts[number - 1] = turn.steps_before;
        self.board.grant(number, self.pass.chase.burns_on(number));
        if number == self.pass.depth {
            return self.branch(state, &turn, gate);
        }
        let boxed = self.board.box_in(turn.origin, number);
        self.branch(state, &turn, gate);
        self.board.unbox(boxed);
    }

    /// Ends the turn, or takes a step, in each way that some devil can bring about.
    fn branch(&mut self, state: State, turn: &Turn, gate: Gate) {
        let [left, forward] = [Step::Left, Step::Forward].map(|step| state.after(step));
        let is_in_box = |next: State| next.square.distance(turn.origin) <= self.pass.chase.power;
        let (may_go_left, may_go_forward) = (is_in_box(left), is_in_box(forward));
        let [corner, ahead] = [left, forward].map(|next| self.board.cell(next.square));

        self.reads.note(corner);
        let is_corner_new = self.board.is_new(corner, turn.number);
        let mut corner_burn = None;
        if !self.board.is_solid(corner) {
            match may_go_left {
                true => self.step(left, Step::Left, turn),
                false => self.end_turn(
                    state,
                    turn,
                    if may_go_forward { Gate::Corner } else { Gate::Both },
                ),
            }
            if gate == Gate::Corner && !is_corner_new {
                return;
            }
            corner_burn = self.board.burn(left.square, turn.number);
            if corner_burn.is_none() {
                return;
            }
        }

        self.reads.note(ahead);
        if self.board.is_solid(ahead) {
            if gate != Gate::Both || is_corner_new {
                self.step(state.after(Step::Right), Step::Right, turn);
            }
        } else {
            if may_go_forward {
                self.step(forward, Step::Forward, turn);
            } else if corner_burn.is_none() {
                self.end_turn(state, turn, Gate::Both);
            }
            if (gate != Gate::Both || is_corner_new || self.board.is_new(ahead, turn.number))
                && let Some(burn) = self.board.burn(forward.square, turn.number)
            {
                self.step(state.after(Step::Right), Step::Right, turn);
                self.board.unburn(burn);
            }
        }
        if let Some(burn) = corner_burn {
            self.board.unburn(burn);
        }
    }

    #[inline(always)]
    fn step(&mut self, state: State, step: Step, turn: &Turn) {
        self.work += 1;
        if self.work >= BATCH && self.is_stopped() {
            return;
        }
        let mark = self.board.tread(state.square);
        self.steps.push(step);
        if self.steps.len() == self.pass.task_steps {
            self.offer_task(state, turn);
        } else {
            self.arrive(state, turn);
        }
        self.steps.pop();
        self.board.mark(state.square, mark);
    }

    #[inline(always)]
    fn arrive(&mut self, state: State, turn: &Turn) {
        let slack = self.slack(state);
        let lowest_south = if state.heading == Heading::South { state.square.1 } else { i32::MAX };
        self.tally.steps.add(Steps { count: 1, least_slack: slack, lowest_south });
        if slack < 0 {
            self.leave_cone(slack, turn);
        }
        if state.is_turned_back() {
            self.close(state, turn);
        } else if self.steps.len() - turn.steps_before == self.most_steps {
            self.end_turn(state, turn, Gate::None);
        } else {
            self.branch(state, turn, Gate::None);
        }
    }

    #[inline(always)]
    fn slack(&self, state: State) -> i32 {
        (state.cone_slack(self.steps.len(), self.board.burnt()) - self.pass.margin) as i32
    }

    #[inline(always)]
    fn end_turn(&mut self, state: State, turn: &Turn, gate: Gate) {
        self.tally.alive[turn.number - 1].add(Alive { walks: 1, lowest: state.square.1 });
        match self.pass.memo {
            _ if turn.number == self.pass.depth => {}
            Some(memo) if self.steps.len() >= self.pass.task_steps => {
                self.share(memo, state, turn.number + 1, gate);
            }
            _ => self.begin_turn(state, turn.number + 1, gate),
        }
    }

    #[cold]
    fn offer_task(&mut self, state: State, turn: &Turn) {
        if self.tasks_seen == self.ticket {
            swap(&mut self.tally, &mut self.other_tally);
            self.arrive(state, turn);
            swap(&mut self.tally, &mut self.other_tally);
            self.ticket = self.pass.tickets.fetch_add(1, Ordering::Relaxed);
        }
        self.tasks_seen += 1;
    }

    #[cold]
    fn is_stopped(&mut self) -> bool {
        if self.stopped.is_none() {
            let done = self.pass.work.fetch_add(self.work, Ordering::Relaxed);
            self.stopped = self.pass.budget.advance("searching", done, None).err();
        }
        self.work = if self.stopped.is_some() { BATCH } else { 0 };
        self.stopped.is_some()
    }

    #[cold]
    fn leave_cone(&mut self, slack: i32, turn: &Turn) {
        let size = [turn.number, self.board.burnt(), self.steps.len()];
        self.tally.cone.note(slack.into(), size, || walk(&self.steps, &self.starts[..turn.number]));
    }

    #[inline(never)]
    fn close(&mut self, state: State, turn: &Turn) {
        let count = self.board.count(state, turn.number, self.steps.len());
        let size = [turn.number, self.board.burnt(), self.steps.len()];
        self.tally.turned_back[turn.number - 1] += 1;
        for (record, form) in self.tally.counts.iter_mut().zip(self.forms) {
            record.note(form.slack(count), size, || walk(&self.steps, &self.starts[..turn.number]));
        }
    }
}

fn walk(steps: &[Step], starts: &[usize]) -> Walk {
    let bounds = starts.iter().copied().chain([steps.len()]).tuple_windows();
    Walk(bounds.map(|(start, end)| steps[start..end].to_vec()).collect())
}
