//! The devil's burns, as people list them.
//!
//! Without a header, each line is a turn, and holds pairs of numbers: `0,2`, `(0, 2) (1, 2)` or
//! `pass`. A `/` also ends a turn, and a line may start with its turn, as in `3:` or `Turn 3.`.
//! Under a header that names the columns `x` and `y`, each row is a burn, on a turn of its own or
//! on the one in a column `turn`. Empty rows, a title and comments after `#` are skipped.

use itertools::Itertools;

use super::text::{SEPARATORS, lines};
use crate::rules::angel::Square;

/// The most turns in a list.
pub const MAX_TURNS: usize = 1000;

/// A list of burns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    /// Each turn, from the first.
    pub turns: Vec<Turn>,
    /// What was assumed that could hide a slip, for the user to be told.
    pub notes: Vec<String>,
}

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
///     read(text).map(|list| Vec::from_iter(list.turns.into_iter().map(|turn| turn.squares)))
/// };
/// assert_eq!(squares("pass / (0, 4) (1, 4)")?, [vec![], vec![Square(0, 4), Square(1, 4)]]);
/// assert_eq!(squares("Turn;X;Y\n2;0;4\n2;1;4")?, squares("pass\n0,4 1,4")?);
/// # Ok::<(), ludex::input::burns::BadBurns>(())
/// ```
///
/// # Errors
/// [`BadBurns`] names the first line that is unclear.
pub fn read(text: &str) -> Result<List, BadBurns> {
    let text = text.to_lowercase().replace(['−', '–'], "-");
    let (mut list, mut columns, mut title) = (List::default(), None::<Columns>, None);
    for (line, whole) in (1..).zip(lines(&text)) {
        let (words, at_line) = (uncommented(whole), |flaw| BadBurns { line, flaw });
        if let Some(columns) = &columns {
            match columns.row(whole) {
                // In a table a # may start a cell of words, so only what is no burn is a comment.
                Err(_) | Ok((_, None)) if is_empty(words) => {}
                row => {
                    let (turn, square) = row.map_err(at_line)?;
                    list.add(turn, line, square).map_err(at_line)?;
                }
            }
        } else if let (true, Some(header)) = (list.turns.is_empty(), Columns::named_in(words)) {
            let header = header.map_err(at_line)?;
            if header.turn.is_none() && header.count > 2 {
                list.notes.push("no column is named turn, so each row is a turn".to_owned());
            }
            (columns, title) = (Some(header), None);
        } else if list.turns.is_empty() && is_title(words) {
            title =
                Some(title.map_or((line, line, words), |(first, _, words)| (first, line, words)));
        } else {
            for words in words.split('/').filter(|words| !is_empty(words)) {
                let (turn, words) = numbered(words);
                squares(words)
                    .and_then(|squares| list.add(turn, line, squares))
                    .map_err(at_line)?;
            }
        }
    }
    match title {
        Some((line, _, words)) if list.turns.is_empty() => {
            return Err(BadBurns { line, flaw: squares(words).err().unwrap_or(Flaw::Nothing) });
        }
        Some((_, last, _)) => {
            list.notes.push(format!("the words as far as line {last} are taken as a title"))
        }
        None if list.turns.is_empty() => return Err(BadBurns { line: 1, flaw: Flaw::Nothing }),
        None => {}
    }
    Ok(list)
}

impl List {
    /// Adds `squares` to a numbered `turn`, or else to a new one.
    fn add(
        &mut self,
        turn: Option<i32>,
        line: usize,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<(), Flaw> {
        let turn = turn.map_or(Some(self.turns.len() + 1), |turn| turn.try_into().ok());
        let turn = turn.filter(|turn| (1..=MAX_TURNS).contains(turn)).ok_or(Flaw::Turn)?;
        self.turns.resize(self.turns.len().max(turn), Turn { line, squares: Vec::new() });
        self.turns[turn - 1].squares.extend(squares);
        self.turns[turn - 1].line = line;
        Ok(())
    }
}

/// The words before any comment. A spreadsheet's error, such as `#REF!`, is not one.
fn uncommented(words: &str) -> &str {
    let is_error = |word: &str| word.ends_with(['!', '?']) || word == "#n/a";
    let is_comment =
        |&(start, _): &(usize, &str)| !tokens(&words[start..]).next().is_some_and(is_error);
    words.match_indices('#').find(is_comment).map_or(words, |(start, _)| &words[..start])
}

/// The turn that some words start with, if they do, and the rest of them.
fn numbered(words: &str) -> (Option<i32>, &str) {
    let parts = [":", ". "].into_iter().filter_map(|mark| words.split_once(mark));
    let mut parts = parts.filter(|(_, rest)| squares(rest).is_ok() && !is_empty(rest));
    let turn = |(label, rest): (&str, _)| {
        Some((label.trim().trim_start_matches("turn").trim().parse().ok()?, rest))
    };
    parts.find_map(turn).map_or((None, words), |(turn, rest)| (Some(turn), rest))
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
    tokens(words).all(|token| token.len() > 2 && token.chars().all(|c| "-=:`".contains(c)))
}

fn is_pass(word: &str) -> bool {
    ["pass", "none", "-"].contains(&word)
}

/// Whether a line has words, and nothing like a turn.
fn is_title(words: &str) -> bool {
    let is_like_number =
        |token: &str| token.len() == 1 || token.contains(|c: char| c.is_ascii_digit());
    let has_square =
        tokens(words).tuple_windows().any(|(x, y)| is_like_number(x) && is_like_number(y));
    let is_damaged_pair = words.contains(SEPARATORS)
        && matches!(tokens(words).collect_vec()[..], [x, y] if number(x).or(number(y)).is_ok());
    let is_turn =
        words.split('/').any(|words| !is_empty(words) && squares(numbered(words).1).is_ok());
    words.contains(char::is_alphabetic) && !has_square && !is_damaged_pair && !is_turn
}

fn number(word: &str) -> Result<i32, Flaw> {
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() && number.abs() > i32::MAX.into() => Err(Flaw::Huge),
        Ok(number) if number.fract() == 0.0 => Ok(number as i32),
        _ => Err(Flaw::NotANumber(word.chars().take(30).collect())),
    }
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
    fn row(&self, words: &str) -> Result<(Option<i32>, Option<Square>), Flaw> {
        let mut cells = cells(words, self.separator);
        // A comment can start only after the numbers.
        let last = self.x.max(self.y).max(self.turn.unwrap_or(0));
        if let Some(place) = (last..cells.len()).find(|&place| cells[place].contains('#')) {
            cells[place] = uncommented(&cells[place]).trim().to_owned();
            cells.truncate(place + 1);
        }
        if cells.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            return Err(Flaw::Overlong);
        }
        let cell =
            |place: usize| cells.get(place).filter(|cell| !cell.is_empty() && !is_pass(cell));
        let value = |place, name| number(cell(place).ok_or(Flaw::Empty(name))?);
        let square = match cell(self.x).or(cell(self.y)) {
            Some(_) => Some(Square(value(self.x, "x")?, value(self.y, "y")?)),
            None => None,
        };
        Ok((self.turn.map(|place| value(place, "turn")).transpose()?, square))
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
