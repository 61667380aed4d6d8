//! A game of your own, solved exactly, certified and checked: `cargo run --example own_dice_game`.
//!
//! A climber has two ways up a wall. A careful move gains one hold on a roll of 2 to 6, and on a 1
//! she stays put. A leap gains three holds on a 4 to 6, and otherwise drops her one. Each move
//! may also be her last: rain ends the climb if a separate die shows a 1. Positions repeat, so the
//! game has loops, and its certificate needs ranks.

use ludex::budget::Budget;
use ludex::rules::chance::{ChanceGame, Query};
use ludex::{check, solve};
use serde::{Deserialize, Serialize};

/// The rules. Deriving serde's traits is what lets a certificate state them.
#[derive(PartialEq, Serialize, Deserialize)]
struct Wall {
    holds: u32,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Climber {
    At(u32),
    RainedOff,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Move {
    Careful,
    Leap,
}

impl ChanceGame for Wall {
    type Position = Climber;
    type Action = Move;

    const NAME: &'static str = "wall";

    fn start(&self) -> Climber {
        Climber::At(0)
    }

    fn is_won(&self, climber: &Climber) -> bool {
        matches!(climber, Climber::At(hold) if *hold >= self.holds)
    }

    fn actions(&self, climber: &Climber) -> Vec<Move> {
        match climber {
            Climber::At(_) => vec![Move::Careful, Move::Leap],
            Climber::RainedOff => Vec::new(),
        }
    }

    /// Weights count the 36 ways that the two dice can fall.
    fn outcomes(&self, climber: &Climber, action: &Move) -> Vec<(u64, Climber)> {
        let &Climber::At(hold) = climber else { return Vec::new() };
        let ((good, up), (bad, down)) = match action {
            Move::Careful => ((5, hold + 1), (1, hold)),
            Move::Leap => ((3, hold + 3), (3, hold.saturating_sub(1))),
        };
        vec![(5 * good, Climber::At(up)), (5 * bad, Climber::At(down)), (6, Climber::RainedOff)]
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (wall, budget) = (Wall { holds: 7 }, Budget::default());
    let solution = solve::chance::solve(&wall, Query::Pmax, &budget)?;
    println!(
        "She reaches the top with probability {} ({}).",
        solution.win(),
        solution.win().percent(2)
    );
    for hold in 0..wall.holds {
        if let Some(action) = solution.action(&Climber::At(hold)) {
            println!("  from hold {hold}: {action:?}");
        }
    }

    let mut certificate = Vec::new();
    solution.certify(&mut certificate, &budget)?;
    let checked = check::chance::check(&wall, Query::Pmax, certificate.as_slice(), &budget)?;
    if let Some(flaw) = checked.rejection {
        return Err(format!("line {}: {}", flaw.line, flaw.reason).into());
    }
    println!("The checker accepts the certificate of {}.", checked.claim);
    Ok(())
}

#[test]
fn the_certificate_is_accepted() {
    main().unwrap();
}
