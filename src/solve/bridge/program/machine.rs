//! Running a program on many boards at once.

use std::ops::RangeInclusive;

use super::{OPENING, Op, Program};
use crate::rules::bridge::Seat;
use crate::rules::bridge::playbook::{End, Holder};
use crate::solve::bridge::boards::{Boards, Words};
use crate::solve::bridge::lanes::{all_if, first, last, or_else, words};
use crate::solve::bridge::layout::Layout;

const EVERY_SEAT: u64 = 0b1111;

/// A program, and the stack that it runs on.
pub(in crate::solve::bridge) struct Machine<'a, const N: usize> {
    layout: &'a Layout,
    program: &'a Program,
    stack: Vec<Register<N>>,
}

/// A set for each board, aligned so that no vector straddles two cache lines.
#[derive(Clone)]
#[repr(align(64))]
struct Register<const N: usize>(Words<N>);

impl<'a, const N: usize> Machine<'a, N> {
    pub fn new(layout: &'a Layout, program: &'a Program) -> Self {
        Self { layout, program, stack: vec![Register([0; N]); program.length() + 1] }
    }

    /// The cards that the seat to play draws from.
    #[inline(always)]
    pub fn choices(&mut self, boards: &Boards<N>) -> Words<N> {
        let turn = if boards.is_opening_lead { OPENING } else { boards.place };
        let mut chosen = [0; N];
        // Of many boards, some nearly always need the next step, so only a lone one skips any.
        let is_settled = |open: &Words<N>| N == 1 && open[0] == 0;
        for rule in &self.program.turns[turn] {
            let mut open: Words<N> = words(|i| all_if(chosen[i] == 0));
            if rule.seats != EVERY_SEAT {
                keep(&mut open, |i, _| all_if(rule.seats >> boards.mover(i) & 1 == 1));
            }
            for code in [&rule.condition, &rule.choice] {
                if !code.is_empty() && !is_settled(&open) {
                    let cards = self.run(code, boards);
                    keep(&mut open, |i, _| cards[i]);
                }
            }
            change(&mut chosen, |i, chosen| chosen | open[i]);
        }
        words(|i| or_else(chosen[i], boards.legal(i)))
    }

    #[inline(always)]
    fn run(&mut self, code: &[Op], boards: &Boards<N>) -> &Words<N> {
        let (seen, mut height) = (Seen { layout: self.layout, boards }, 0);
        for op in code {
            match op {
                Op::Legal | Op::Cards(_) | Op::Winning { .. } => {
                    seen.load(op, &mut self.stack[height].0);
                    height += 1;
                }
                Op::And | Op::Or | Op::Length(_) | Op::Above | Op::SuitWhere(_) => {
                    height -= 1;
                    let (below, popped) = self.stack.split_at_mut(height);
                    combine(self.layout, op, &mut below[height - 1].0, &popped[0].0);
                }
                _ => seen.narrow(op, &mut self.stack[height - 1].0),
            }
        }
        &self.stack[0].0
    }
}

/// The part of each board that the seat to play can see.
struct Seen<'a, const N: usize> {
    layout: &'a Layout,
    boards: &'a Boards<N>,
}

impl<const N: usize> Seen<'_, N> {
    #[inline(always)]
    fn load(&self, op: &Op, top: &mut Words<N>) {
        let boards = self.boards;
        match op {
            Op::Cards(Holder::Me) => *top = boards.hands[boards.place % 4],
            Op::Cards(Holder::Partner) => *top = boards.hands[(boards.place + 2) % 4],
            Op::Cards(Holder::Dummy) => change(top, |i, _| self.dummy(i)),
            Op::Cards(Holder::Trick) => {
                change(top, |i, _| boards.trick[0][i] | boards.trick[1][i] | boards.trick[2][i]);
            }
            Op::Cards(Holder::Played) => *top = boards.played,
            Op::Cards(Holder::Unseen) => change(top, |i, _| self.unseen(i)),
            Op::Winning { parity } => {
                change(top, |i, _| all_if((boards.best[i] + boards.place as u64) % 2 == *parity));
            }
            _ => change(top, |i, _| boards.legal(i)),
        }
    }

    #[inline(always)]
    fn narrow(&self, op: &Op, top: &mut Words<N>) {
        let Self { layout, boards } = *self;
        match op {
            Op::Count(counts) => change(top, |_, cards| counted(cards, counts)),
            Op::Not => change(top, |_, holds| !holds),
            Op::Keep(kept) => keep(top, |_, _| *kept),
            Op::Rank(End::Least) => keep(top, |_, cards| layout.ranks.spread(first(cards))),
            Op::Rank(End::Most) => keep(top, |_, cards| layout.ranks.spread(last(cards))),
            Op::Suit(End::Least) => {
                keep(top, |_, cards| layout.marked_suits(first(layout.suit_marks(cards))));
            }
            Op::Suit(End::Most) => {
                keep(top, |_, cards| layout.marked_suits(last(layout.suit_marks(cards))));
            }
            Op::FromTop(count) => {
                for _ in 0..*count {
                    keep(top, |_, cards| layout.beaten_by(cards));
                }
                keep(top, |_, cards| !layout.beaten_by(cards));
            }
            Op::SuitLed => keep(top, |i, _| boards.led[i]),
            Op::OpeningSuit => keep(top, |i, _| boards.opening[i]),
            Op::TopOfSequence => keep(top, |i, _| {
                layout.next_higher(boards.own(i)) & !layout.next_lower(boards.own(i))
            }),
            Op::Winner => keep(top, |i, _| boards.winners[i]),
            Op::Loser if boards.place > 0 => keep(top, |i, _| !boards.winners[i]),
            _ => {
                let losers = all_if(*op == Op::Loser);
                keep(
                    top,
                    #[inline(always)]
                    |i, _| self.sure_winners(i) ^ losers,
                );
            }
        }
    }

    #[inline(always)]
    fn dummy(&self, board: usize) -> u64 {
        let place = Seat::North as u64 + 4 - self.boards.leader[board];
        self.boards.hand_at(place, board) & all_if(!self.boards.is_opening_lead)
    }

    #[inline(always)]
    fn unseen(&self, board: usize) -> u64 {
        let boards = self.boards;
        let partner = boards.hands[(boards.place + 2) % 4][board];
        let declarer = partner & all_if(boards.mover(board) == Seat::North as u64);
        self.layout.all & !(boards.played[board] | boards.own(board) | self.dummy(board) | declarer)
    }

    #[inline(always)]
    fn sure_winners(&self, board: usize) -> u64 {
        let (boards, mover) = (self.boards, self.boards.mover(board));
        let (leads, is_last) = (all_if(boards.place == 0), all_if(boards.place == 3));
        let is_before_dummy = all_if(mover == Seat::West as u64);
        let dummy = self.dummy(board) & (is_before_dummy | leads & all_if(mover % 2 == 1));
        let threats = dummy | self.unseen(board) & (leads | !is_before_dummy);
        (boards.winners[board] | leads) & !self.layout.beaten_by(threats & !is_last)
    }
}

#[inline(always)]
fn combine<const N: usize>(layout: &Layout, op: &Op, top: &mut Words<N>, popped: &Words<N>) {
    let suits = (0..layout.deck.suits()).map(|suit| layout.suit(suit));
    match op {
        Op::Or => change(top, |i, holds| holds | popped[i]),
        Op::Above => keep(top, |i, _| !layout.beaten_by(popped[i])),
        Op::SuitWhere(counts) => {
            for suit in suits {
                keep(top, |i, _| !suit | counted(popped[i] & suit, counts));
            }
        }
        Op::Length(end) => {
            let (mut best, mut kept) = ([0; N], [0; N]);
            // Turned over, the shortest suit has the best score. None that has a card scores 0.
            let turn = 0xff & all_if(*end == End::Least);
            for suit in suits {
                let length = |i: usize| u64::from((popped[i] & suit).count_ones());
                let score: Words<N> =
                    words(|i| ((length(i) ^ turn) + 1) & all_if(top[i] & suit != 0));
                change(&mut kept, |i, kept| {
                    kept & all_if(score[i] <= best[i]) | suit & all_if(score[i] >= best[i])
                });
                change(&mut best, |i, best| best.max(score[i]));
            }
            keep(top, |i, _| kept[i]);
        }
        _ => keep(top, |i, _| popped[i]),
    }
}

#[inline(always)]
fn counted(cards: u64, counts: &RangeInclusive<u8>) -> u64 {
    let count = u64::from(cards.count_ones());
    all_if((count >= u64::from(*counts.start())) & (count <= u64::from(*counts.end())))
}

/// The new words are gathered apart, so that the compiler knows that no store changes an input.
#[inline(always)]
fn change<const N: usize>(old: &mut Words<N>, to: impl Fn(usize, u64) -> u64) {
    *old = words(|board| to(board, old[board]));
}

#[inline(always)]
fn keep<const N: usize>(sets: &mut Words<N>, kept: impl Fn(usize, u64) -> u64) {
    change(sets, |board, cards| cards & kept(board, cards));
}
