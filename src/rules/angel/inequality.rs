//! The inequalities of the counting proof, as linear forms.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Chase, Count};

/// A claim about the [`Count`] of a turned-back play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Inequality {
    /// `[0]`: the devil burns one square a turn.
    #[serde(rename = "0")]
    Burnt,
    /// `[1]`: the runner paints two sides a turn, and more to close its tour.
    #[serde(rename = "1")]
    Painted,
    /// `[1k]`: the same for a runner of any power k.
    #[serde(rename = "1k")]
    PaintedAtPower,
    /// `[2]`: a side that is shared is not painted.
    #[serde(rename = "2")]
    Sides,
    /// `[3]`: the body is in one piece.
    #[serde(rename = "3")]
    Joined,
    /// `[3]` as the article prints it, the wrong way round.
    #[serde(rename = "3printed")]
    JoinedAsPrinted,
}

/// The claim that a constant plus some multiples of t, N, s, e and p is at least zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// The multiples, in the order of [`Count::LETTERS`].
    pub coefficients: [i64; 5],
    /// The constant.
    pub constant: i64,
}

impl Inequality {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::Burnt,
        Self::Painted,
        Self::PaintedAtPower,
        Self::Sides,
        Self::Joined,
        Self::JoinedAsPrinted,
    ];

    /// The four that the proof adds up, corrected or as `printed`.
    pub fn system(printed: bool) -> [Self; 4] {
        let joined = if printed { Self::JoinedAsPrinted } else { Self::Joined };
        [Self::Burnt, Self::Painted, Self::Sides, joined]
    }

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        self.parts(0).0
    }

    /// It in symbols.
    pub fn statement(self) -> &'static str {
        self.parts(0).1
    }

    /// It as a linear form, for a runner of this `power`.
    pub fn form(self, power: u32) -> Form {
        let (_, _, coefficients, constant) = self.parts(power.into());
        Form { coefficients, constant }
    }

    fn parts(self, k: i64) -> (&'static str, &'static str, [i64; 5], i64) {
        match self {
            Self::Burnt => ("0", "s ≤ N + t", [1, 1, -1, 0, 0], 0),
            Self::Painted => ("1", "e ≥ 2t + 2N + 4", [-2, -2, 0, 1, 0], -4),
            Self::PaintedAtPower => ("1k", "e ≥ k(t - 1) + 2N + 7", [-k, -2, 0, 1, 0], k - 7),
            Self::Sides => ("2", "4s ≥ e + 2p", [0, 0, 4, -1, -2], 0),
            Self::Joined => ("3", "p ≥ s - 1", [0, 0, -1, 0, 1], 1),
            Self::JoinedAsPrinted => ("3printed", "p ≤ s - 1", [0, 0, 1, 0, -1], -1),
        }
    }

    /// Whether the proof says that it holds on every turned-back play of `chase`.
    pub fn is_claimed_for(self, chase: Chase) -> bool {
        match self {
            Self::Burnt => chase.burns == 1 && chase.head_start == 0,
            Self::Painted => chase.power >= 2,
            Self::PaintedAtPower | Self::Sides | Self::Joined => true,
            Self::JoinedAsPrinted => false,
        }
    }

    /// Whether it speaks of the body alone, and so of any polyomino.
    pub fn is_about_shape(self) -> bool {
        self.form(0).coefficients[..2] == [0, 0]
    }
}

impl Form {
    /// Its value on `count`: by how much the inequality holds, or below zero if it fails.
    pub fn slack(self, count: Count) -> i64 {
        let terms = self.coefficients.into_iter().zip(count.values());
        self.constant + terms.map(|(coefficient, value)| coefficient * value).sum::<i64>()
    }
}

impl fmt::Display for Inequality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::JoinedAsPrinted => f.write_str("[3] as printed"),
            _ => write!(f, "[{}]", self.key()),
        }
    }
}
