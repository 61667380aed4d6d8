//! Heaps and values as programs print them, with the same words or marks around each pair.

use itertools::Itertools;

use super::Place;
use super::grid::Grid;

/// Each number in `text`, after what stands between it and the one before, without spaces.
fn numbers(text: &str) -> impl Iterator<Item = (String, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let digit = rest.find(|c: char| c.is_ascii_digit())?;
        let start = rest[..digit].strip_suffix('-').map_or(digit, str::len);
        let length = rest[digit..].find(|c: char| !c.is_ascii_digit() && c != '.');
        let (gap, number) =
            rest[..length.map_or(rest.len(), |length| digit + length)].split_at(start);
        rest = &rest[gap.len() + number.len()..];
        Some((gap.split_whitespace().collect(), number))
    })
}

fn is_marked(gap: &str) -> bool {
    gap.contains(|c: char| c.is_alphabetic() || ":=>({[".contains(c))
}

/// A pair on each line, as in `G(3) = 2`. Words may follow it.
pub(super) fn by_line(text: &str) -> Option<Grid> {
    let pair = |line| {
        let mut numbers = numbers(line);
        let [(lead, heap), (gap, value)] = numbers.next_array()?;
        // With more numbers there is no telling the value, so the line stands in for it, and fails.
        Some(([lead, gap], [heap, if numbers.next().is_none() { value } else { line }]))
    };
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let middle = lines().nth(lines().count() / 2)?.1;
    let (form, _) = pair(middle).filter(|(_, [_, value])| *value != middle)?;
    let (mut grid, mut pairs) = (Grid::new(true), 0);
    for (number, line) in lines() {
        match pair(line).filter(|(words, _)| *words == form) {
            Some((_, cells)) => {
                grid.push(Place::Line(number), cells);
                pairs += 1;
            }
            None => grid.push(Place::Line(number), [line]),
        }
    }
    (pairs > 1 && form.iter().any(|words| is_marked(words))).then_some(grid)
}

/// Nothing but pairs, however they are wrapped, as in `{0: 0, 1: 1}` or `[(0, 0), (1, 1)]`.
pub(super) fn in_a_row(text: &str) -> Option<Grid> {
    let [_, (inner, _), (outer, _), _] = numbers(text).next_array()?;
    let (mut grid, mut numbers) = (Grid::new(true), numbers(text));
    for item in 1.. {
        let Some((before, heap)) = numbers.next() else { break };
        let (_, value) =
            numbers.next().filter(|(gap, _)| *gap == inner && (item == 1 || before == outer))?;
        grid.push(Place::Item(item), [heap, value]);
    }
    (inner != outer && (is_marked(&inner) || is_marked(&outer))).then_some(grid)
}
