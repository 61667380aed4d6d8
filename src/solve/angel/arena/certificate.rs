//! Writing out the lemmas that a solution rests on, with their symmetries applied.

use std::io::Write;

use hashbrown::HashMap;

use super::Solved;
use super::lemmas::{Image, Lemma};
use crate::budget::Budget;
use crate::check::angel::NoQuery;
use crate::check::angel::arena::{Claim, Line};
use crate::rules::angel::Arena;
use crate::rules::loopy::LoopyGame;
use crate::solve::WriteError;
use crate::solve::certificate::{write_header, write_line};

impl Solved {
    /// Writes a certificate for both winners, and returns the number of lemmas in it.
    ///
    /// # Errors
    /// [`WriteError`] if writing fails or the budget runs out, or if a winner is undecided.
    pub fn certify(&self, mut out: impl Write, budget: &Budget) -> Result<usize, WriteError> {
        let solution = &self.solution;
        let Some((angel_first, devil_first)) = solution.angel_first.zip(solution.devil_first)
        else {
            return Err(solution.undecided.clone().expect("the search was stopped").into());
        };
        let claim = Claim { angel_first, devil_first };
        write_header(&mut out, Arena::NAME, solution.arena, NoQuery {}, claim)?;

        let mut numbers = HashMap::<Image, usize>::new();
        let mut due: Vec<Image> = self.conclusions.into_iter().flatten().collect();
        while let Some(&image) = due.last() {
            budget.advance("writing the certificate", numbers.len() as u64, None)?;
            if let Some(ground) = self.grounds(image).find(|ground| !numbers.contains_key(ground)) {
                due.push(ground);
                continue;
            }
            due.pop();
            if !numbers.contains_key(&image) {
                let &Lemma { winner, square, burns, choice, .. } = self.lemma(image);
                let (square, choice) =
                    (self.square(image, square), choice.map(|choice| self.square(image, choice)));
                let grounds = self.grounds(image).map(|ground| numbers[&ground]).collect();
                write_line(&mut out, &Line { winner, square, burns, choice, grounds })?;
                numbers.insert(image, numbers.len() + 1);
            }
        }
        Ok(numbers.len())
    }
}
