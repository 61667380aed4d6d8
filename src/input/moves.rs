//! A move in a heap game, as a player types it.

use itertools::Itertools;

use crate::rules::grundy::Rule;
use crate::solve::grundy::Move;

/// Why some words are not a move that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum NotAMove {
    #[error("say how many to take and from which heap, as in \"2 from 7\"")]
    Unclear,
    #[error("there is no heap of {0}")]
    NoHeap(u64),
    #[error("the heap of {0} does not have that many")]
    TooMany(u64),
    #[error(
        "that has to split the heap, so add the size of one part, as in \"1 from 9 leaving 4\""
    )]
    MustSplit,
    #[error("the rules do not allow that")]
    Illegal,
}

/// Reads a move from `heaps`. The numbers say how many are taken, the size of the heap, and for a
/// split the size of one part or both. With a single heap, the first number is enough.
///
/// ```
/// use ludex::input::moves::read;
///
/// let kayles = "kayles".parse()?;
/// assert_eq!(read("2 from 7", &kayles, &[3, 7])?.leaves, [0, 5]);
/// assert_eq!(read("take 1 from 7, leaving 4 and 2", &kayles, &[3, 7])?.leaves, [2, 4]);
/// assert_eq!(read("split 6 into 2", &"grundy".parse()?, &[6])?.leaves, [2, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`NotAMove`] if the words are unclear, or the move is not legal.
pub fn read(words: &str, rule: &Rule, heaps: &[u64]) -> Result<Move, NotAMove> {
    let words = words.to_lowercase();
    let numbers =
        words.split(|c: char| !c.is_ascii_digit() && c != '-').filter(|part| !part.is_empty());
    let numbers: Vec<u64> = numbers.map(str::parse).try_collect().map_err(|_| NotAMove::Unclear)?;
    let says = |wanted: &str| words.split(|c: char| !c.is_alphabetic()).any(|word| word == wanted);
    let (take, heap, parts) = match (numbers.as_slice(), heaps) {
        (&[heap, ref parts @ ..], _) if words.trim_start().starts_with("split") => (0, heap, parts),
        (&[heap], _) | (&[], &[heap]) if says("whole") || says("all") => (heap, heap, &[][..]),
        (&[take], &[heap]) => (take, heap, &[][..]),
        (&[take, heap, ref parts @ ..], _) => (take, heap, parts),
        _ => return Err(NotAMove::Unclear),
    };
    if !heaps.contains(&heap) {
        return Err(NotAMove::NoHeap(heap));
    }
    let rest = heap.checked_sub(take).ok_or(NotAMove::TooMany(heap))?;
    let part = parts.first().copied().unwrap_or(0);
    let other = rest.checked_sub(part).ok_or(NotAMove::TooMany(heap))?;
    if parts.iter().skip(1).any(|&stated| stated != other) || parts.len() > 2 {
        return Err(NotAMove::Unclear);
    }
    let leaves = [part.min(other), part.max(other)];
    let may_split = rule.cuts().contains(&take) && !rule.smaller_parts(rest).is_empty();
    match leaves[0] {
        0 if rule.takes(heap).contains(&take) => Ok(Move { heap, leaves }),
        0 if may_split => Err(NotAMove::MustSplit),
        smaller if may_split && rule.smaller_parts(rest).contains(&smaller) => {
            Ok(Move { heap, leaves })
        }
        _ => Err(NotAMove::Illegal),
    }
}
