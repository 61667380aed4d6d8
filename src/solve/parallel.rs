//! Sharing a slice among threads when it is long enough to repay them.

use rayon::prelude::*;

use crate::budget::{Budget, Stopped};

/// Calls `work` on successive spans of `items`, each with the index of its first item. A slice of
/// a single span is done on this thread, without waking any other.
pub(super) fn for_each_span<T: Send>(
    items: &mut [T],
    span: usize,
    budget: &Budget,
    work: impl Fn(usize, &mut [T]) + Sync,
) -> Result<(), Stopped> {
    if items.len() <= span {
        work(0, items);
        return Ok(());
    }
    items.par_chunks_mut(span).enumerate().try_for_each(|(index, part)| {
        work(index * span, part);
        budget.check()
    })
}
