//! The linear step of the counting proof, and the plays and shapes on which an inequality fails.
//!
//! Multiples of inequalities that add up to a false statement about numbers alone show that they
//! cannot all hold. A solution shows that they can. Nothing here says that an inequality is true of
//! every play.

use std::collections::BTreeSet;
use std::io::BufRead;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use serde::{Deserialize, Serialize};

use super::NoQuery;
use crate::check::file::Reader;
use crate::check::{Halt, Header, reject};
use crate::exact::Fraction;
use crate::rules::angel::{Body, Chase, Count, Form, Inequality, Runner, Square};

pub const NAME: &str = "angel-proof";

/// A witness has no more turns than this, and no square further from (0,0).
const MAX_EXTENT: u32 = 1000;
/// The most bytes in the line of the linear step.
const MAX_LINEAR_BYTES: usize = 10_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// Whether `[3]` is the wrong way round.
    pub printed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub contradiction: bool,
    pub counterexamples: Vec<Counterexample>,
}

/// That an inequality fails on some play of a game, or else on some polyomino.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counterexample {
    pub inequality: Inequality,
    pub game: Option<Chase>,
}

/// A line after the header: the linear step, and then each counterexample in turn.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    Multipliers([Fraction; 4]),
    Solution([Fraction; 5]),
    Burns(Vec<Vec<Square>>),
    Squares(BTreeSet<Square>),
}

/// Verifies a certificate from its header on, and counts its counterexamples.
pub(in crate::check) fn verify(reader: &mut Reader<impl BufRead>) -> Result<u64, Halt> {
    let Header::<Rules, NoQuery, Claim> { rules, claim, .. } = reader.typed_header()?;
    let system = Inequality::system(rules.printed);
    if !reader.advance()? || reader.length() > MAX_LINEAR_BYTES {
        let reason =
            format!("the linear step has to come next, in at most {MAX_LINEAR_BYTES} bytes");
        return Err(reject(reader.line, reason));
    }
    let linear = match (reader.parse()?, claim.contradiction) {
        (Line::Multipliers(multipliers), true) => contradicts(system, &multipliers),
        (Line::Solution(values), false) => solves(system, &values),
        (_, true) => Err("a contradiction needs multipliers".to_owned()),
        (_, false) => Err("the lack of a contradiction needs a solution".to_owned()),
    };
    linear.map_err(|reason| reject(reader.line, reason))?;
    for counterexample in &claim.counterexamples {
        let found = match reader.advance()? {
            true => refutes(counterexample, reader.parse()?),
            false => Err(format!("a counterexample to {} is missing", counterexample.inequality)),
        };
        found.map_err(|reason| reject(reader.line, reason))?;
    }
    match reader.advance()? {
        true => Err(reject(reader.line, "the claim has no use for this line")),
        false => Ok(claim.counterexamples.len() as u64),
    }
}

fn sum_of_products(whole: impl IntoIterator<Item = i64>, fractions: &[Fraction]) -> BigRational {
    whole
        .into_iter()
        .zip(fractions)
        .map(|(whole, fraction)| &**fraction * BigInt::from(whole))
        .sum()
}

fn contradicts(system: [Inequality; 4], multipliers: &[Fraction; 4]) -> Result<(), String> {
    let forms = system.map(|inequality| inequality.form(2));
    if let Some(place) = multipliers.iter().position(|multiplier| multiplier.is_negative()) {
        return Err(format!("the multiplier of {} is negative", system[place]));
    }
    for (place, letter) in Count::LETTERS.into_iter().enumerate() {
        if !sum_of_products(forms.map(|form| form.coefficients[place]), multipliers).is_zero() {
            return Err(format!("{letter} does not cancel"));
        }
    }
    match sum_of_products(forms.map(|form| form.constant), multipliers) {
        sum if sum.is_negative() => Ok(()),
        sum => Err(format!("the sum says that {sum} ≥ 0, which is true")),
    }
}

fn solves(system: [Inequality; 4], values: &[Fraction; 5]) -> Result<(), String> {
    let fails = |inequality: &Inequality| {
        let Form { coefficients, constant } = inequality.form(2);
        (sum_of_products(coefficients, values) + BigInt::from(constant)).is_negative()
    };
    system.into_iter().find(fails).map_or(Ok(()), |failing| Err(format!("{failing} fails on it")))
}

fn refutes(
    &Counterexample { inequality, game }: &Counterexample,
    line: Line,
) -> Result<(), String> {
    let is_near = |square: &Square| square.distance(Square(0, 0)) <= MAX_EXTENT;
    let too_large = || format!("it has more than {MAX_EXTENT} turns, or reaches further than that");
    let body = match (game, line) {
        (Some(chase), Line::Burns(turns)) => {
            if turns.len() > MAX_EXTENT as usize || !turns.iter().flatten().all(is_near) {
                return Err(too_large());
            }
            let mut runner = Runner::new(chase).map_err(|flaw| flaw.to_string())?;
            for (turn, burns) in (1..).zip(&turns) {
                runner.play(burns).map_err(|flaw| format!("on turn {turn}, {flaw}"))?;
            }
            Body::closing(&runner).ok_or("the runner is not turned back")?
        }
        (None, Line::Squares(squares)) if inequality.is_about_shape() => {
            if !squares.iter().all(is_near) {
                return Err(too_large());
            }
            Body::polyomino(&squares).ok_or("the squares are not joined through their sides")?
        }
        _ => return Err(format!("it is not the kind of counterexample claimed for {inequality}")),
    };
    match inequality.form(game.unwrap_or_default().power).slack(body.count) {
        ..0 => Ok(()),
        _ => Err(format!("{inequality} holds on it")),
    }
}
