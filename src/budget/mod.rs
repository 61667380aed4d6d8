//! Limits on long work: a deadline, a memory allowance, cancellation and a progress callback.

mod words;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::Serialize;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use words::si;
pub use words::{duration, roughly, size};

/// Work expected to take longer than this is refused, unless the time limit allows more.
const PATIENCE: Duration = Duration::from_secs(3600);

/// Allocations below this size are not worth asking the operating system about.
const TRIFLE: f64 = 16e6;

/// What a computation may spend. The default has no deadline, and allows three quarters of the
/// memory that the process can get.
///
/// ```
/// use ludex::budget::{Budget, Stopped};
/// use ludex::rules::orchard::{Orchard, Variant};
///
/// let orchard = Orchard::new(Variant { fruit: vec![100; 4], raven: 100, ..Variant::first() })?;
/// let budget = Budget::default().with_memory_limit(10_000_000);
/// let refusal = ludex::solve::orchard::solve(&orchard, &budget);
/// assert!(matches!(refusal, Err(Stopped::Memory { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Budget {
    time_limit: Option<(Instant, Duration)>,
    memory_limit: OnceLock<u64>,
    is_memory_chosen: bool,
    cancelled: Arc<AtomicBool>,
    on_progress: Option<Box<dyn Fn(Progress) + Send + Sync>>,
}

/// How far a task has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What is being done, such as "solving".
    pub task: &'static str,
    /// Units of work done.
    pub done: u64,
    /// Units of work in all, where that is known.
    pub total: Option<u64>,
}

/// The size of a job, worked out before starting it.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// The job in words, such as "a game of 4.6e8 positions".
    pub job: String,
    /// Peak memory.
    pub bytes: f64,
    /// Running time on one core of a fast processor.
    pub seconds: f64,
}

/// Why a computation ended without an answer.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "reason", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum Stopped {
    /// The deadline passed.
    #[error("the time limit of {limit_seconds} s ran out")]
    Time { limit_seconds: f64 },
    /// The job would take far too long, and was not started.
    #[error("{job} would take {}", duration(*.seconds))]
    TooSlow { job: String, seconds: f64 },
    /// The job does not fit in the memory allowed.
    #[error("{job} needs {} of memory, and the limit is {}", size(*.bytes), si(*.limit_bytes))]
    Memory { job: String, bytes: f64, limit_bytes: u64 },
    /// The job passes a limit that no budget raises.
    #[error("{job} is past the limit of {limit}")]
    TooLarge { job: String, limit: String },
    /// A search for a period went as far as it was to go.
    #[error("no period is proved by the first {heaps} heaps")]
    NoPeriod { heaps: u64 },
    /// The caller cancelled the work.
    #[error("the work was cancelled")]
    Cancelled,
}

impl Budget {
    /// Stops work once `limit` has passed, counting from now.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some((Instant::now(), limit)), ..self }
    }

    /// Refuses or stops work that needs more than `bytes` of memory.
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes.into(), is_memory_chosen: true, ..self }
    }

    /// Stops work soon after `flag` is set.
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..self }
    }

    /// Calls `callback` as work advances: often, and from any thread.
    pub fn with_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Box::new(callback)), ..self }
    }

    /// The budget for one of `parts` jobs that run side by side: the same deadline, a share of the
    /// memory, and no reports of progress.
    pub fn share(&self, parts: usize) -> Self {
        let memory_limit = (self.memory_limit() / parts.max(1) as u64).into();
        Self { memory_limit, cancelled: self.cancelled.clone(), on_progress: None, ..*self }
    }

    /// Whether there is a deadline. Without one, a search that may never end sets its own.
    pub fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    /// Fails if the work was cancelled or the deadline has passed.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Stopped::Cancelled);
        }
        match self.time_limit {
            Some((started, limit)) if started.elapsed() >= limit => {
                Err(Stopped::Time { limit_seconds: limit.as_secs_f64() })
            }
            _ => Ok(()),
        }
    }

    /// Reports progress, then does as [`check`](Self::check).
    pub fn advance(
        &self,
        task: &'static str,
        done: u64,
        total: Option<u64>,
    ) -> Result<(), Stopped> {
        if let Some(callback) = &self.on_progress {
            callback(Progress { task, done, total });
        }
        self.check()
    }

    /// Fails if holding `bytes` at once would pass the memory limit.
    pub fn hold(&self, bytes: f64, job: impl FnOnce() -> String) -> Result<(), Stopped> {
        if bytes < TRIFLE && self.memory_limit.get().is_none() {
            return Ok(());
        }
        let limit_bytes = self.memory_limit();
        if bytes <= limit_bytes as f64 {
            return Ok(());
        }
        Err(Stopped::Memory { job: job(), bytes: bytes.round(), limit_bytes })
    }

    /// The memory for a cache, which only saves time: the limit if one was chosen, and otherwise
    /// no more than `usual`.
    pub fn cache_bytes(&self, usual: u64) -> u64 {
        self.memory_limit().min(if self.is_memory_chosen { u64::MAX } else { usual })
    }

    /// Fails if the job cannot fit in memory, or would take longer than both an hour and the time
    /// limit. A shorter job is started whatever the time limit, since estimates are rough.
    pub fn admit(&self, estimate: &Estimate) -> Result<(), Stopped> {
        self.hold(estimate.bytes, || estimate.job.clone())?;
        let allowed = self.time_limit.map_or(PATIENCE, |(_, limit)| limit.max(PATIENCE));
        if estimate.seconds > allowed.as_secs_f64() {
            return Err(Stopped::TooSlow { job: estimate.job.clone(), seconds: estimate.seconds });
        }
        Ok(())
    }

    fn memory_limit(&self) -> u64 {
        *self.memory_limit.get_or_init(|| available_memory() / 4 * 3)
    }
}

/// The least of the machine's free memory, the container's, and the address-space limit.
fn available_memory() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram).ok();
    let machine = system.as_ref().map(System::available_memory).filter(|&bytes| bytes > 0);
    let container = system.as_ref().and_then(System::cgroup_limits);
    let container = container.map(|limit| limit.total_memory.saturating_sub(limit.rss));
    #[cfg(unix)]
    let process = rlimit::Resource::AS.get_soft().ok();
    #[cfg(not(unix))]
    let process = None;
    [machine, container, process].into_iter().flatten().min().unwrap_or(u64::MAX)
}
