//! Sharing work among threads when there is enough to repay them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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

/// Has one worker for each thread take the jobs numbered below `jobs`, in order, until one fails.
/// `worker` is told how many workers there are. A single worker stays on this thread.
pub(super) fn share_out<W: Send>(
    jobs: u64,
    worker: impl Fn(usize) -> W + Sync,
    work: impl Fn(&mut W, u64) -> Result<(), Stopped> + Sync,
) -> Result<Vec<W>, Stopped> {
    let workers =
        if jobs <= 1 { 1 } else { jobs.min(rayon::current_num_threads() as u64) as usize };
    let next = AtomicU64::new(0);
    let run = |_| {
        let mut worker = worker(workers);
        loop {
            match next.fetch_add(1, Relaxed) {
                job if job >= jobs => return Ok(worker),
                job => work(&mut worker, job).inspect_err(|_| next.store(jobs, Relaxed))?,
            }
        }
    };
    if workers == 1 { Ok(vec![run(0)?]) } else { (0..workers).into_par_iter().map(run).collect() }
}
