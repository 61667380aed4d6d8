//! Ctrl-C. It ends the program at once, except while a draft file has to be cleared up first.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Default)]
pub struct Interrupt {
    received: Arc<AtomicBool>,
    /// Whether a signal may end the program at once. Handlers are installed when first needed.
    immediate: OnceLock<Arc<AtomicBool>>,
}

impl Interrupt {
    /// A flag that is set when the work should be cancelled.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.received.clone()
    }

    /// Runs `work`, during which a signal only sets the flag.
    pub fn defer<T>(&self, work: impl FnOnce() -> T) -> T {
        let immediate = self.immediate.get_or_init(|| {
            let immediate = Arc::new(AtomicBool::new(true));
            for signal in [SIGINT, SIGTERM] {
                // Without handlers the worst that can happen is a leftover draft.
                let _ = flag::register_conditional_default(signal, immediate.clone());
                let _ = flag::register(signal, self.received.clone());
            }
            immediate
        });
        immediate.store(false, SeqCst);
        let result = work();
        immediate.store(true, SeqCst);
        result
    }

    /// Ends the program as Ctrl-C would have, if a signal was put off.
    pub fn honour(&self) {
        if self.received.load(SeqCst) {
            let _ = low_level::emulate_default_handler(SIGINT);
        }
    }
}
