//! `ludex bridge solve`

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::{Itertools, izip};
use ludex::input::deals::{self, Board, Flaw};
use ludex::report::bridge::{Answer, DealPage, FilePage};
use ludex::rules::bridge::{Deal, Seat};
use ludex::solve::bridge::{Analyses, Question, analyse};

use super::Cards;
use crate::failure::{Failure, Status};
use crate::session::Session;
use crate::{Run, files};

const MAX_MEGABYTES: u64 = 100;
/// About what a deal takes with its answer and its page, without and with the details.
const DEAL_BYTES: [f64; 2] = [2e3, 3e4];

#[derive(Args)]
#[command(after_help = "\
A deal names a seat and lists the hands clockwise from it, each as spades.hearts.diamonds.clubs.
An ending has fewer cards in each hand.

Examples:
  ludex bridge solve \"N:AQ.K.. 54.3.. 32.2.. KJ.A..\" --trump H --leader S --leads --line
  ludex bridge solve --file boards.pbn --table -o tables.html")]
pub struct Solve {
    /// A deal, as PBN writes it
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    deal: Vec<String>,

    /// A PBN file, or one deal on each line
    #[arg(long, value_name = "DEALS")]
    file: Option<PathBuf>,

    /// The trump suit: S, H, D, C, or NT for none
    #[arg(long, value_name = "SUIT", default_value = "NT")]
    trump: String,

    /// The seat on lead
    #[arg(long, value_name = "SEAT", default_value = "West")]
    #[arg(value_parser = |word: &str| deals::seat(word).ok_or("expected N, E, S or W"))]
    leader: Seat,

    /// Also give the tricks after each lead
    #[arg(long)]
    leads: bool,

    /// Also give a line of best play
    #[arg(long)]
    line: bool,

    /// Also give each declarer's tricks in each strain
    #[arg(long)]
    table: bool,

    #[command(flatten)]
    cards: Cards,
}

impl Run for Solve {
    fn keys(&self) -> &'static [&'static str] {
        if self.file.is_some() { &["deals"] } else { &["tricks", "table"] }
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let question = self.question()?;
        let (names, deals): (Vec<_>, Vec<_>) = match &self.file {
            Some(path) => {
                self.read(path, session)?.into_iter().map(|board| (board.name, board.deal)).unzip()
            }
            None => (vec![None], vec![self.typed()?]),
        };
        let Analyses { deals: analyses, stopped: undecided } =
            analyse(&deals, question, &session.budget);
        let answer = |(name, deal, analysis)| Answer::new(name, deal, question, analysis);
        let mut deals = izip!(names, deals, analyses).map(answer).collect_vec();
        let ending = session.certify(undecided.clone(), |_| Ok(()));
        match self.file {
            Some(_) => session.conclude(&FilePage { deals, undecided }, ending, self),
            None => {
                session.conclude(&DealPage { answer: deals.remove(0), undecided }, ending, self)
            }
        }
    }
}

impl Solve {
    fn question(&self) -> Result<Question, Failure> {
        let (Self { leader, leads, line, table, .. }, deck) = (self, self.cards.deck);
        let trump = deals::trump(deck, &self.trump).ok_or_else(|| {
            let suits = (0..deck.suits()).rev().map(|suit| deck.suit_name(suit)).join(", ");
            Failure::flag("--trump", format!("expected {suits} or NT"))
        })?;
        Ok(Question { trump, leader: *leader, leads: *leads, line: *line, table: *table })
    }

    fn typed(&self) -> Result<Deal, Failure> {
        let text = self.deal.join(" ");
        deals::deal(self.cards.deck, &text).map_err(|flaw| match flaw {
            Flaw::NoSeat if Path::new(&text).is_file() => {
                Failure::flag(&text, "a file of deals goes after --file")
            }
            flaw => Failure::BadInput(flaw.to_string()),
        })
    }

    fn read(&self, path: &Path, session: &Session) -> Result<Vec<Board>, Failure> {
        session.keep(path, "the file of deals")?;
        let (text, name) =
            (files::read(path, "a file of deals", MAX_MEGABYTES)?, files::name(path));
        let found = deals::read(self.cards.deck, &text)
            .map_err(|bad| Failure::BadInput(format!("{name}, {bad}")))?;
        session.note(&name, &found.notes);
        let (count, is_detailed) = (found.boards.len(), self.leads || self.line || self.table);
        let bytes = count as f64 * DEAL_BYTES[usize::from(is_detailed)];
        session.budget.hold(bytes, || format!("answering {count} deals"))?;
        Ok(found.boards)
    }
}
