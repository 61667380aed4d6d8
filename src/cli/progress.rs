//! A progress bar on standard error: only on a terminal, and only once work has taken a second.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressStyle;
use ludex::budget::{Budget, Progress};

const DELAY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct ProgressBar {
    started: Instant,
    /// The task being shown, and its bar.
    shown: Arc<Mutex<Option<(&'static str, indicatif::ProgressBar)>>>,
}

impl ProgressBar {
    pub fn new() -> Self {
        Self { started: Instant::now(), shown: Arc::default() }
    }

    /// Has `budget` report to this bar, if anyone can see it.
    pub fn attach(&self, budget: Budget) -> Budget {
        let bar = self.clone();
        match io::stderr().is_terminal() {
            true => budget.with_progress(move |progress| bar.update(progress)),
            false => budget,
        }
    }

    pub fn clear(&self) {
        // Dropping a bar wipes its line.
        self.shown.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    fn update(&self, Progress { task, done, total }: Progress) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        shown.take_if(|(current, bar)| *current != task || bar.length() != total);
        let (_, bar) = shown.get_or_insert_with(|| {
            let (bar, template) = match total {
                Some(total) => {
                    (indicatif::ProgressBar::new(total), "{msg} {bar:30} {percent}%, {eta} left")
                }
                None => (indicatif::ProgressBar::no_length(), "{msg} {spinner} {human_pos}"),
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            let bar = bar.with_style(style).with_message(task).with_position(done);
            bar.reset_eta();
            (task, bar)
        });
        bar.set_position(done);
    }
}
