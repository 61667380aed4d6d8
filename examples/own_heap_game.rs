//! A heap game of your own: tabulated, solved, certified and checked.
//!
//! In Lasker's Nim a move takes any number of counters from one heap, or else splits a heap in two.
//! Here a split is allowed only for a heap of some least size.

use ludex::budget::Budget;
use ludex::rules::impartial::{Convention, ImpartialGame};
use ludex::solve::impartial::{Solver, certify, table};
use serde::{Deserialize, Serialize};

/// Serde's traits let a certificate state the rules.
#[derive(PartialEq, Serialize, Deserialize)]
struct Lasker {
    least_to_split: u64,
}

impl ImpartialGame for Lasker {
    type Position = u64;

    const NAME: &'static str = "lasker";

    /// Each option lists the heaps that the move leaves in place of this one.
    fn options(&self, &heap: &u64) -> impl IntoIterator<Item = impl IntoIterator<Item = u64>> {
        let takes = (0..heap).map(|left| vec![left]);
        let splits = (1..=heap / 2).map(move |part| vec![part, heap - part]);
        takes.chain(splits.filter(move |_| heap >= self.least_to_split))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (game, budget) = (Lasker { least_to_split: 2 }, Budget::default());
    let values = table(&game, 12, &budget)?;
    println!("The heaps from 0 to 12 have the Grundy values {values:?}.");

    let mut solver = Solver::new(&game, &budget);
    for convention in [Convention::Normal, Convention::Misere] {
        let moves = solver.winning_moves(&[1, 2, 3], convention)?;
        println!("{convention:?} play from 1, 2, 3 is won by leaving any of {moves:?}.");
    }

    let mut certificate = Vec::new();
    certify(&game, &values, &mut certificate)?;
    let checked = ludex::check::grundy::check(&game, certificate.as_slice(), &budget)?;
    if let Some(flaw) = checked.rejection {
        return Err(format!("line {}: {}", flaw.line, flaw.reason).into());
    }
    println!("The checker accepts the certificate of {}.", checked.claim);
    Ok(())
}

/// The values are Nim's, with each 4k + 3 and 4k + 4 exchanged.
#[test]
fn the_values_are_the_known_ones_and_the_certificate_is_accepted() {
    let values = table(&Lasker { least_to_split: 2 }, 9, &Budget::default()).unwrap();
    assert_eq!(values, [0, 1, 2, 4, 3, 5, 6, 8, 7, 9]);
    main().unwrap();
}
