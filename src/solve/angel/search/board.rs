//! What a walk has settled about the squares, and what the devil can still afford.
//!
//! A burn that the devil has not spent is a *spare*. A square has to be burnt by the first turn
//! whose box held it, so it can use only the spares from up to then, and it is best given the
//! latest of those. All that matters about an unsettled square is therefore how many spares it
//! could use, whichever turns they came from.

use crate::rules::angel::{Chase, Count, Square, State};

/// The marks on squares. Any other is the first turn whose box held the square.
const FREE: u8 = 0;
const UNBOXED: u8 = 62;
const SOLID: u8 = 63;

pub(super) struct Board {
    power: u32,
    stride: i32,
    marks: Vec<u8>,
    /// The spares from each turn so far.
    spares: [u16; 64],
    /// A bit for each of those turns that has any.
    turns_with_spares: u64,
    burnt: Vec<Square>,
    /// The squares that each open turn was the first to box.
    boxed: Vec<usize>,
}

/// What it takes to undo a burn.
pub(super) struct Burn {
    cell: usize,
    mark: u8,
    paid_on: usize,
}

/// All that later turns can tell about a square with each mark.
pub(super) struct View([u16; 64]);

impl View {
    /// What is seen of the squares of `turn`, the last that was played: the devil's spares.
    pub fn spares(&self, turn: usize) -> u16 {
        self.0[turn]
    }
}

impl Board {
    /// A board for `depth` turns, whose offsets serve for up to `deepest`.
    pub fn new(chase: Chase, depth: usize, deepest: usize) -> Self {
        assert!(depth < UNBOXED.into());
        let side = |turns: usize| (turns as i32 + 1) * chase.power as i32 + 4;
        let (stride, rows) = (side(deepest), side(depth));
        let mut board = Self {
            power: chase.power,
            stride,
            marks: vec![UNBOXED; (stride * rows) as usize],
            spares: [0; 64],
            turns_with_spares: 0,
            burnt: Vec::new(),
            boxed: Vec::new(),
        };
        // The runner never looks beyond the first column of the half-plane, or below row 0.
        for y in 0..rows - 1 {
            board.mark(Square(-1, y), SOLID);
        }
        board.mark(State::START.square, FREE);
        board
    }

    pub fn cells(&self) -> usize {
        self.marks.len()
    }

    #[inline]
    pub fn cell(&self, Square(x, y): Square) -> usize {
        ((y + 1) * self.stride + x + 2) as usize
    }

    /// Changes a mark, and returns the old one.
    #[inline]
    pub fn mark(&mut self, square: Square, mark: u8) -> u8 {
        let cell = self.cell(square);
        std::mem::replace(&mut self.marks[cell], mark)
    }

    /// Makes a square free for good, and returns its old mark.
    #[inline]
    pub fn tread(&mut self, square: Square) -> u8 {
        self.mark(square, FREE)
    }

    #[inline]
    pub fn is_solid(&self, cell: usize) -> bool {
        self.marks[cell] == SOLID
    }

    /// Whether a square is unsettled, and was in no box before `turn`.
    #[inline]
    pub fn is_new(&self, cell: usize, turn: usize) -> bool {
        (turn..usize::from(SOLID)).contains(&usize::from(self.marks[cell]))
    }

    /// The view after `turn`, for later turns that use no more than `plenty` spares.
    #[inline]
    pub fn view(&self, turn: usize, plenty: u16) -> View {
        let (mut view, mut spares) = ([0; 64], 0);
        for (seen, own) in view.iter_mut().zip(&self.spares[..=turn]) {
            spares += own;
            *seen = spares.min(plenty);
        }
        view[usize::from(UNBOXED)..].copy_from_slice(&[u16::MAX - 1, u16::MAX]);
        View(view)
    }

    #[inline]
    pub fn read(&self, cell: usize, view: &View) -> u16 {
        view.0[usize::from(self.marks[cell] % 64)]
    }

    pub fn burnt(&self) -> usize {
        self.burnt.len()
    }

    /// Gives the devil its `burns` for `turn`.
    #[inline]
    pub fn grant(&mut self, turn: usize, burns: u32) {
        self.spares[turn] = burns as u16;
        self.turns_with_spares |= 1 << turn;
    }

    /// Marks the box of `turn`, and returns what [`unbox`](Self::unbox) takes.
    pub fn box_in(&mut self, Square(x, y): Square, turn: usize) -> usize {
        let (before, power) = (self.boxed.len(), self.power as i32);
        for row in (y - power).max(0)..=y + power {
            for cell in
                self.cell(Square((x - power).max(0), row))..=self.cell(Square(x + power, row))
            {
                if self.marks[cell] == UNBOXED {
                    self.marks[cell] = turn as u8;
                    self.boxed.push(cell);
                }
            }
        }
        before
    }

    pub fn unbox(&mut self, before: usize) {
        for cell in self.boxed.drain(before..) {
            self.marks[cell] = UNBOXED;
        }
    }

    /// Burns a square that is needed on `turn`, if a spare can have paid for it.
    #[inline]
    pub fn burn(&mut self, square: Square, turn: usize) -> Option<Burn> {
        let cell = self.cell(square);
        let mark = self.marks[cell];
        let due = usize::from(mark).min(turn);
        let paid_on = (self.turns_with_spares & ((2 << due) - 1)).checked_ilog2()? as usize;
        self.spares[paid_on] -= 1;
        self.turns_with_spares ^= u64::from(self.spares[paid_on] == 0) << paid_on;
        self.marks[cell] = SOLID;
        self.burnt.push(square);
        Some(Burn { cell, mark, paid_on })
    }

    #[inline]
    pub fn unburn(&mut self, Burn { cell, mark, paid_on }: Burn) {
        self.spares[paid_on] += 1;
        self.turns_with_spares |= 1 << paid_on;
        self.marks[cell] = mark;
        self.burnt.pop();
    }

    /// Closes the play of a runner that is turned back in `state`, after `steps`. Every burnt
    /// square was needed beside the wall, so all are in the body, and the tour goes on from there.
    pub fn count(&mut self, mut state: State, turn: usize, steps: usize) -> Count {
        let column = self.burnt.iter().map(|square| square.1 + 1).max().unwrap_or(0);
        self.mark(Square(-1, column), FREE);
        let is_solid = |square| self.is_solid(self.cell(square));
        let mut painted = steps as i64;
        while state != State::START {
            (state, painted) = (state.after(state.step(is_solid)), painted + 1);
        }
        let joins = |&Square(x, y): &Square| {
            i64::from(is_solid(Square(x - 1, y))) + i64::from(is_solid(Square(x, y - 1)))
        };
        let shared = i64::from(column - 1) + self.burnt.iter().map(joins).sum::<i64>();
        self.mark(Square(-1, column), SOLID);
        let squares = i64::from(column) + self.burnt.len() as i64;
        Count { turn: turn as i64, column: column.into(), squares, painted, shared }
    }
}
