//! Devils that play by a seed.

use std::collections::VecDeque;
use std::fmt;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Game;
use crate::rules::angel::Square;

/// How a [`Devil`] chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Any square a little way ahead of the angel.
    Random,
    /// It builds one pocket after another across the angel's way, each with its mouth to the south.
    Trapping,
}

/// A devil that makes the same legal burns whenever it has the same seed.
#[derive(Clone, Debug)]
pub struct Devil {
    habit: Habit,
    random: Xoshiro256PlusPlus,
    /// What is still to burn of the pocket.
    pocket: VecDeque<Square>,
}

impl Devil {
    /// A devil that has not played yet.
    pub fn new(habit: Habit, seed: u64) -> Self {
        Self { habit, random: Xoshiro256PlusPlus::seed_from_u64(seed), pocket: VecDeque::new() }
    }

    /// Its burns for the next turn of `game`.
    pub fn burns(&mut self, game: &Game) -> Vec<Square> {
        let mut burns = Vec::new();
        for _ in 0..game.allowance() {
            let is_legal = |square: &Square| {
                let is_near = square.distance(Square(0, 0)) <= Game::MAX_COORDINATE;
                is_near && game.may_burn(*square).is_ok() && !burns.contains(square)
            };
            let planned = match self.habit {
                Habit::Random => None,
                Habit::Trapping => self.planned(game, is_legal),
            };
            let burn = planned.or_else(|| self.any(game, is_legal));
            burns.extend(burn);
        }
        burns
    }

    fn any(&mut self, game: &Game, is_legal: impl Fn(&Square) -> bool) -> Option<Square> {
        let (Square(x, y), power) = (game.state().square, game.chase().power as i32);
        let near = (0..=x + power).cartesian_product(y..=y + 3 * power).map(|(x, y)| Square(x, y));
        let near = near.filter(is_legal).collect_vec();
        near.get(self.random.random_range(0..near.len().max(1) as u32) as usize).copied()
    }

    fn planned(&mut self, game: &Game, is_legal: impl Fn(&Square) -> bool) -> Option<Square> {
        self.pocket.retain(&is_legal);
        if self.pocket.is_empty() {
            let (width, depth) = (self.random.random_range(1..=3), self.random.random_range(1..=4));
            // The pocket is about finished when the angel comes to its roof.
            let turns = (width + depth + 1) / game.chase().burns as i32;
            let roof = game.state().square.1 + (turns * game.chase().power as i32).max(depth + 2);
            let side = (roof - depth..roof).map(|y| Square(width, y));
            let pocket = side.chain((0..=width).rev().map(|x| Square(x, roof)));
            self.pocket = pocket.filter(is_legal).collect();
        }
        self.pocket.pop_front()
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["random", "trapping"][*self as usize])
    }
}
