//! `ludex orchard solve`

use clap::Args;
use ludex::budget::{duration, roughly, size};
use ludex::exact::Figure;
use ludex::report::orchard::OddsPage;
use ludex::rules::orchard::Orchard;
use ludex::solve::orchard::{certificate_size, certify, solve};

use super::chance;
use super::rules::Game;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::files::Destination;
use crate::session::{NOTICE_SECONDS, Session};

#[derive(Args)]
#[command(after_help = "\
Examples:
  ludex orchard solve --expect 63%
  ludex orchard solve --fruit 3,0,2,4 --raven 2
  ludex orchard solve --preset classic --strategy random --certificate classic.jsonl")]
pub struct Solve {
    /// Exit with status 1 unless the chance of winning rounds to this (63%, 0.6314) or equals this
    /// fraction
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = chance)]
    expect: Option<Figure>,

    #[command(flatten)]
    game: Game,
}

impl Run for Solve {
    fn keys(&self) -> &'static [&'static str] {
        &["win"]
    }

    fn certifies(&self) -> bool {
        true
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some(super::SIZE_FLAGS)
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let orchard = self.game.orchard()?;
        // The certificate is by far the larger job, so it is the one to be refused first.
        if let Some(file) = session.certificate() {
            write_certificate(&orchard, &file, session)?;
        }
        let page = OddsPage {
            certificate: session.certificate().and_then(|file| file.name()),
            ..OddsPage::new(solve(&orchard, &session.budget)?, self.expect.clone())
        };
        let unmet = page.expectation.as_ref().filter(|expectation| !expectation.holds);
        let complaint = unmet.map(|unmet| {
            let actual = unmet.expected.restate(&page.odds.win);
            format!("--expect: the win probability is {actual}, not {}", unmet.expected)
        });
        session.show(&page, complaint)
    }
}

fn write_certificate(
    orchard: &Orchard,
    file: &Destination,
    session: &Session,
) -> Result<(), Failure> {
    let cost = certificate_size(orchard)?;
    if cost.seconds > NOTICE_SECONDS {
        session.say(&format!(
            "note: the certificate lists about {} positions in {}, and checking it takes {}",
            roughly(cost.positions),
            size(cost.bytes),
            duration(cost.seconds),
        ));
    }
    file.write(|out| certify(orchard, out, &session.budget))
}
