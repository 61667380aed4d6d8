//! Bridge deals, typed one by one or saved by club software.
//!
//! A deal names a seat and lists the hands clockwise from it, each with dots between its suits:
//! `N:AQ.K.. 54.3.. 32.2.. KJ.A..`. A file is either in Portable Bridge Notation (PBN), or has one
//! deal on each line.

mod hands;
mod list;
mod pbn;

pub use hands::{deal, seat, trump};

use super::text::lines;
use crate::rules::bridge::{BadDeal, Deal, Deck};

/// The deals of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boards {
    /// Each of them, in order.
    pub boards: Vec<Board>,
    /// What was assumed that could hide a slip, for the user to be told.
    pub notes: Vec<String>,
}

/// One deal of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its `Board` tag, or the words before it on its line.
    pub name: Option<String>,
    /// Its line, counting from 1.
    pub line: usize,
    /// The hands.
    pub deal: Deal,
}

/// What is wrong with a file of deals, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}line {line}: {flaw}", lead(board))]
pub struct BadBoard {
    /// The board's name, or else its number in the file, if the fault is within one.
    pub board: Option<String>,
    /// The line, counting from 1.
    pub line: usize,
    /// The fault.
    pub flaw: Flaw,
}

/// Why some words are not a deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum Flaw {
    #[error("a deal starts with the seat of its first hand, as in N:AQ.K.. 54.3.. 32.2.. KJ.A..")]
    NoSeat,
    #[error("a deal has four hands with spaces between them, and this has {0}")]
    Hands(usize),
    #[error("the deck has {wanted} suits, and the hand {hand:?} has {found} between its dots")]
    Suits { hand: String, found: usize, wanted: u8 },
    #[error("{rank:?} in the hand {hand:?} is not a rank; the deck has {ranks}")]
    Rank { rank: String, hand: String, ranks: String },
    #[error("a hand is left out, and its cards do not follow from the others")]
    Unknown,
    #[error(transparent)]
    Cards(#[from] BadDeal),
    #[error("a tag is not of the form [Name \"value\"]")]
    Tag,
    #[error("a comment opens with {{ and never closes")]
    Comment,
    #[error("the record has no deal")]
    NoDeal,
    #[error("the deal is not in a tag of the form [Deal \"N:…\"]")]
    Untagged,
    #[error("there are no deals; write one on each line, or give a PBN file")]
    Nothing,
}

fn lead(board: &Option<String>) -> String {
    board.as_ref().map(|name| format!("board {name}, ")).unwrap_or_default()
}

/// Reads a PBN file, or one deal from each line.
///
/// ```
/// use ludex::input::deals::read;
/// use ludex::rules::bridge::Deck;
///
/// let pbn = read(Deck::STANDARD, "[Board \"7\"]\n[Deal \"W:KJ... AQ... 54... 32...\"]")?;
/// let list = read(Deck::STANDARD, "7; n:aq... 54... 32... kj...")?;
/// assert_eq!(pbn.boards[0].deal, list.boards[0].deal);
/// assert_eq!(list.boards[0].name.as_deref(), Some("7"));
/// # Ok::<(), ludex::input::deals::BadBoard>(())
/// ```
///
/// # Errors
/// [`BadBoard`] names the first board and line at fault.
pub fn read(deck: Deck, text: &str) -> Result<Boards, BadBoard> {
    let text = text.replace(['“', '”'], "\"").replace('\x1a', "");
    let lines = (1..).zip(lines(&text).map(str::trim));
    let boards = match lines.clone().any(|(_, line)| line.starts_with('[') && line.contains('"')) {
        true => pbn::read(deck, lines)?,
        false => list::read(deck, lines)?,
    };
    match boards.boards.is_empty() {
        true => Err(BadBoard { board: None, line: 1, flaw: Flaw::Nothing }),
        false => Ok(boards),
    }
}

impl Boards {
    /// A fault in the board that comes next.
    fn fault(&self, name: Option<&str>, line: usize, flaw: Flaw) -> BadBoard {
        let board = name.map_or_else(|| (self.boards.len() + 1).to_string(), hands::clipped);
        BadBoard { board: Some(board), line, flaw }
    }
}
