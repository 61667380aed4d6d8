//! What the heading of a column or row says that it holds.

use super::grid::Row;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Name {
    Heap,
    /// Perhaps the heap, and perhaps just the number of the row, such as `n`.
    Index,
    Value,
    Outcome,
}

const WORDS: [(Name, &[&str]); 4] = [
    (Name::Outcome, &["outcome", "winner", "result", "win"]),
    (Name::Value, &["grundy", "nimber", "value", "valeur", "sg", "mex"]),
    (Name::Heap, &["heap", "pile", "size", "tas", "taille", "counter", "stone", "token", "matche"]),
    (Name::Index, &["index", "position"]),
];

/// Names that count only as a whole heading, such as `G(n)`.
const SYMBOLS: [(Name, &[&str]); 2] = [
    (Name::Value, &["g", "g n", "g x", "g h", "g k", "a n", "nim"]),
    (Name::Index, &["n", "h", "i", "k"]),
];

/// The first words of lines that may stand under a table, even with numbers in them.
const NOTES: [&str; 14] = [
    "total",
    "sum",
    "max",
    "maximum",
    "mean",
    "average",
    "count",
    "length",
    "name",
    "period",
    "preperiod",
    "source",
    "note",
    "generated",
];

pub(super) fn name(heading: &str) -> Option<Name> {
    let heading = heading.to_lowercase();
    let words: Vec<&str> =
        heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let has = |known: &&str| {
        words.iter().any(|word| word == known || word.strip_suffix('s') == Some(known))
    };
    let by_word = WORDS.iter().find(|(_, known)| known.iter().any(has));
    by_word
        .or_else(|| SYMBOLS.iter().find(|(_, known)| known.contains(&words.join(" ").as_str())))
        .map(|(name, _)| *name)
}

pub(super) fn is_value_name(heading: &str) -> bool {
    matches!(name(heading), Some(Name::Value | Name::Outcome))
}

/// The column that `header` gives to heaps, by the surest name that it has.
pub(super) fn heap_column(header: Row) -> Option<usize> {
    let column = |wanted| header.cells().position(|cell| name(cell) == Some(wanted));
    column(Name::Heap).or_else(|| column(Name::Index))
}

pub(super) fn is_note(start: &str) -> bool {
    let word = start.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    word.is_some_and(|word| NOTES.iter().any(|note| note.eq_ignore_ascii_case(word)))
}
