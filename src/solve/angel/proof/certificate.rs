//! Writing out the linear step and the counterexamples.

use std::io::Write;

use super::Proof;
use crate::budget::Budget;
use crate::check::angel::NoQuery;
use crate::check::angel::proof::{Claim, Counterexample, Line, NAME, Rules};
use crate::check::check;
use crate::solve::WriteError;
use crate::solve::certificate::{write_header, write_line};

impl Proof {
    /// Whether the checker accepts the certificate, which is a few short lines.
    pub(super) fn is_accepted(&self) -> bool {
        let mut certificate = Vec::new();
        self.certify(&mut certificate).is_ok()
            && check(certificate.as_slice(), &Budget::default()).is_ok_and(|checked| checked.valid)
    }

    /// Writes a certificate for the linear step, and for the smallest play or polyomino on which
    /// each inequality fails. That an inequality held throughout a search is not certified: the
    /// way to confirm that is to run the search again.
    ///
    /// # Errors
    /// [`WriteError`] if writing fails.
    pub fn certify(&self, mut out: impl Write) -> Result<(), WriteError> {
        let plays = self.controls.iter().flat_map(|search| {
            search.findings.iter().filter_map(|finding| {
                let claim =
                    Counterexample { inequality: finding.inequality?, game: Some(search.chase) };
                Some((claim, Line::Burns(finding.witness.as_ref()?.burns.clone())))
            })
        });
        let shapes = self.shapes.findings.iter().filter_map(|finding| {
            let claim = Counterexample { inequality: finding.inequality, game: None };
            Some((claim, Line::Squares(finding.witness.clone()?)))
        });
        let (counterexamples, lines): (_, Vec<_>) = plays.chain(shapes).unzip();
        let claim = Claim { contradiction: self.linear.contradiction, counterexamples };
        write_header(&mut out, NAME, Rules { printed: self.linear.printed }, NoQuery {}, claim)?;
        let linear = self.linear.multipliers.clone().map(Line::Multipliers);
        let linear = linear.or(self.linear.solution.clone().map(Line::Solution));
        linear.iter().chain(&lines).try_for_each(|line| write_line(&mut out, line))
    }
}
