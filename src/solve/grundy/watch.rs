//! Watching values go by for the proof of a period: see [`Rule::values_that_prove`].

use fearless_simd::Level;

use super::repeat::find;
use crate::rules::grundy::{Period, Rule};

/// The least period of a game that splits heaps, and its least preperiod, if `values` prove one.
///
/// However the lemma divides the table between preperiod and period, it has the last half repeat
/// what came earlier. So that half is looked for once, with no need to try each period.
pub(super) fn in_table(level: Level, rule: &Rule, values: &[u32]) -> Option<Period> {
    let (count, margin) = (values.len(), rule.largest_take()? as usize);
    let half = count.checked_sub(margin + 4)? / 2 + 2;
    let multiple = half - 1 - find(level, &values[1..count - 1], &values[half..])?;
    // The last half is as long as the multiple, so it shows a whole turn of the cycle.
    let turns = &values[count - 2 * multiple..];
    let period = 1 + find(level, &turns[1..], &turns[..multiple])?;
    let last_change = (0..half - multiple).rfind(|&heap| values[heap] != values[heap + period]);
    let period =
        Period { preperiod: last_change.map_or(0, |heap| heap as u64 + 1), period: period as u64 };
    (rule.values_that_prove(period)? <= count as u64).then_some(period)
}

/// Brent's search for a cycle, in a game that only takes.
///
/// A window of values as long as the largest take decides all that follow. One window is kept, and
/// replaced each time the table doubles. The first time that it comes again gives the least period.
pub(super) struct Cycle {
    length: u64,
    /// The kept window, and the heap that it starts at.
    kept: Option<(u64, Vec<u32>)>,
    /// The next heap at which it might start again.
    next: u64,
}

impl Cycle {
    pub fn new(largest_take: u64) -> Self {
        Self { length: largest_take.max(1), kept: None, next: 0 }
    }

    /// The first heap whose value is still needed.
    pub fn needs(&self) -> u64 {
        self.next
    }

    /// Looks at `values`, from the heap `first` on. The preperiod found may not be the least.
    pub fn observe(
        &mut self,
        level: Level,
        first: u64,
        values: &[u32],
        is_last: bool,
    ) -> Option<Period> {
        let end = first + values.len() as u64;
        // Waiting for a window's worth of news keeps the search linear.
        if end < self.next + self.length + if is_last { 1 } else { self.length } {
            return None;
        }
        let (latest, unsearched) = (end - self.length, &values[(self.next - first) as usize..]);
        if let Some((start, window)) = &self.kept
            && let Some(place) = find(level, unsearched, window)
        {
            return Some(Period { preperiod: *start, period: self.next + place as u64 - start });
        }
        if self.kept.as_ref().is_none_or(|(start, _)| latest >= 2 * start) {
            self.kept = Some((latest, values[(latest - first) as usize..].to_vec()));
        }
        self.next = latest + 1;
        None
    }
}
