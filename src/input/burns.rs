//! The devil's burns, as people list them.
//!
//! Without a header, each line is a turn, and holds pairs of numbers with any punctuation: `0,2`,
//! `(0, 2) (1, 2)` or `pass`. A `/` also ends a turn. Under a header that names the columns `x` and
//! `y`, each row is a burn, on a turn of its own or on the one in a column `turn`. Empty rows, a
//! title, and anything after `#` are skipped.

use std::num::{IntErrorKind, ParseIntError};

use itertools::Itertools;

use crate::rules::angel::Square;

/// The most turns in a list.
pub const MAX_TURNS: usize = 1000;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// The burns of one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// The last line that has any of them, counting from 1.
    pub line: usize,
    /// The squares.
    pub squares: Vec<Square>,
}

/// What is wrong with a list of burns, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {flaw}")]
pub struct BadBurns {
    /// The line, counting from 1.
    pub line: usize,
    /// The fault.
    pub flaw: Flaw,
}

/// Why some words are not burns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum Flaw {
    #[error("{0:?} is not a whole number; write a square as 0,2 and a turn with no burn as pass")]
    NotANumber(String),
    #[error("a number is far too large")]
    Huge,
    #[error(
        "a square takes two numbers, and there are {0}; to number the turns, add the header \
         turn,x,y"
    )]
    Unpaired(usize),
    #[error("the column {0} is empty")]
    Empty(&'static str),
    #[error("there are two columns named {0}")]
    Twice(&'static str),
    #[error("there are more cells than the header names")]
    Overlong,
    #[error("turns count from 1 to {MAX_TURNS}")]
    Turn,
    #[error("there are no turns; write one on each line, such as 0,2 or pass")]
    Nothing,
}

/// Reads a list of turns.
///
/// ```
/// use ludex::input::burns::read;
/// use ludex::rules::angel::Square;
///
/// let squares = |text| {
///     read(text).map(|turns| Vec::from_iter(turns.into_iter().map(|turn| turn.squares)))
/// };
/// assert_eq!(squares("pass / (0, 4) (1, 4)")?, [vec![], vec![Square(0, 4), Square(1, 4)]]);
/// assert_eq!(squares("Turn;X;Y\n2;0;4\n2;1;4")?, squares("pass\n0,4 1,4")?);
/// # Ok::<(), ludex::input::burns::BadBurns>(())
/// ```
///
/// # Errors
/// [`BadBurns`] names the first line that is unclear.
pub fn read(text: &str) -> Result<Vec<Turn>, BadBurns> {
    let text = text.to_lowercase().replace("\r\n", "\n").replace('−', "-");
    let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or_default());
    let (mut turns, mut columns) = (Vec::<Turn>::new(), None::<Columns>);
    for (line, words) in (1..).zip(lines).filter(|(_, words)| !is_empty(words)) {
        let at_line = |flaw| BadBurns { line, flaw };
        if let Some(columns) = &columns {
            let (turn, square) = columns.row(words).map_err(at_line)?;
            let turn = turn.unwrap_or(turns.len() + 1);
            turns.resize(turns.len().max(turn), Turn { line, squares: Vec::new() });
            turns[turn - 1].squares.extend(square);
            turns[turn - 1].line = line;
        } else if let (true, Some(header)) = (turns.is_empty(), Columns::named_in(words)) {
            columns = Some(header.map_err(at_line)?);
        } else if !turns.is_empty() || !is_title(words) {
            for words in words.split('/').filter(|words| !is_empty(words)) {
                turns.push(Turn { line, squares: squares(words).map_err(at_line)? });
            }
        }
        if turns.len() > MAX_TURNS {
            return Err(at_line(Flaw::Turn));
        }
    }
    if turns.is_empty() { Err(BadBurns { line: 1, flaw: Flaw::Nothing }) } else { Ok(turns) }
}

/// Reads the squares of one turn.
///
/// # Errors
/// [`Flaw`] if they are unclear.
pub fn squares(words: &str) -> Result<Vec<Square>, Flaw> {
    let words = tokens(words).collect_vec();
    if matches!(words[..], [word] if is_pass(word)) {
        return Ok(Vec::new());
    }
    let numbers: Vec<i32> = words.into_iter().map(number).try_collect()?;
    match numbers.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| Square(x, y)).collect()),
        _ => Err(Flaw::Unpaired(numbers.len())),
    }
}

fn tokens(words: &str) -> impl Iterator<Item = &str> {
    let is_punctuation =
        |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "()[]\"'".contains(c);
    words.split(is_punctuation).filter(|token| !token.is_empty())
}

/// Whether a line is blank, or only rules off a table.
fn is_empty(words: &str) -> bool {
    tokens(words).all(|token| token.len() > 2 && token.chars().all(|c| "-=:".contains(c)))
}

fn is_pass(word: &str) -> bool {
    ["pass", "none", "-"].contains(&word)
}

/// Whether a line has words, and nothing like a square or a pass.
fn is_title(words: &str) -> bool {
    let has_digit = |token: &&str| token.contains(|c: char| c.is_ascii_digit());
    let has_square = tokens(words).tuple_windows().any(|(x, y)| has_digit(&x) && has_digit(&y));
    let is_turn = words.split('/').any(|words| !is_empty(words) && squares(words).is_ok());
    words.contains(char::is_alphabetic) && !has_square && !is_turn
}

fn number(word: &str) -> Result<i32, Flaw> {
    let whole = word.strip_suffix(".0").unwrap_or(word);
    whole.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Flaw::Huge,
        _ => Flaw::NotANumber(word.chars().take(30).collect()),
    })
}

/// Where a header puts each number.
struct Columns {
    separator: Option<char>,
    count: usize,
    turn: Option<usize>,
    x: usize,
    y: usize,
}

impl Columns {
    fn named_in(words: &str) -> Option<Result<Self, Flaw>> {
        let separator = SEPARATORS.into_iter().find(|&separator| words.contains(separator));
        let names = cells(words, separator);
        let place = |wanted: &str| names.iter().position(|name| name == wanted);
        let columns = Self {
            separator,
            count: names.len(),
            turn: place("turn"),
            x: place("x")?,
            y: place("y")?,
        };
        let is_twice = |wanted: &&str| names.iter().filter(|name| name == wanted).count() > 1;
        Some(
            ["turn", "x", "y"]
                .into_iter()
                .find(is_twice)
                .map_or(Ok(columns), |name| Err(Flaw::Twice(name))),
        )
    }

    /// A row's turn, if turns are numbered, and its square, unless it is a pass.
    fn row(&self, words: &str) -> Result<(Option<usize>, Option<Square>), Flaw> {
        let cells = cells(words, self.separator);
        if cells.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            return Err(Flaw::Overlong);
        }
        let cell =
            |place: usize| cells.get(place).filter(|cell| !cell.is_empty() && !is_pass(cell));
        let value = |place, name| number(cell(place).ok_or(Flaw::Empty(name))?);
        let turn = |place| {
            let turn = usize::try_from(value(place, "turn")?).ok();
            turn.filter(|turn| (1..=MAX_TURNS).contains(turn)).ok_or(Flaw::Turn)
        };
        let square = match cell(self.x).or(cell(self.y)) {
            Some(_) => Some(Square(value(self.x, "x")?, value(self.y, "y")?)),
            None => None,
        };
        Ok((self.turn.map(turn).transpose()?, square))
    }
}

fn cells(words: &str, separator: Option<char>) -> Vec<String> {
    let Some(separator) = separator else { return tokens(words).map_into().collect() };
    let mut table = csv::ReaderBuilder::new();
    let mut table =
        table.has_headers(false).delimiter(separator as u8).from_reader(words.as_bytes());
    let row = table.records().flatten().next().unwrap_or_default();
    row.iter().map(|cell| tokens(cell).join(" ")).collect()
}
