//! Subtraction sets made of long runs, such as 1..100000.
//!
//! From one heap to the next, each run gains one option and loses one. So it is enough to count how
//! many options have each value, and to keep the values that none has in a priority queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::rules::grundy::FiniteSet;

pub(super) fn suits(set: &FiniteSet) -> bool {
    let members: u64 = set.runs().iter().map(|run| run.end() - run.start() + 1).sum();
    members >= 32 * set.runs().len() as u64 + 32
}

#[derive(Clone, Copy, Default)]
struct Count {
    options: u32,
    is_queued: bool,
}

pub(super) struct Runs<'a> {
    set: &'a FiniteSet,
    ceiling: u32,
    /// One for each value so far.
    counts: Vec<Count>,
    /// Every value so far that no option has, and some that have since come back.
    absent: BinaryHeap<Reverse<u32>>,
}

impl<'a> Runs<'a> {
    pub fn new(set: &'a FiniteSet, ceiling: u32) -> Self {
        Self { set, ceiling, counts: Vec::new(), absent: BinaryHeap::new() }
    }

    /// Adds `count` values to `values`, which start at the heap `first`.
    pub fn extend(&mut self, first: u64, values: &mut Vec<u32>, count: usize) {
        for _ in 0..count {
            let heap = first + values.len() as u64;
            let back = |amount: u64| values[values.len() - amount as usize];
            for run in self.set.runs().iter().take_while(|run| *run.start() <= heap) {
                self.counts[back(*run.start()) as usize].options += 1;
                if *run.end() < heap {
                    let lost = back(run.end() + 1);
                    self.counts[lost as usize].options -= 1;
                    self.queue_if_absent(lost);
                }
            }
            values.push(self.mex());
        }
    }

    fn queue_if_absent(&mut self, value: u32) {
        let count = &mut self.counts[value as usize];
        if count.options == 0 && !count.is_queued {
            count.is_queued = true;
            self.absent.push(Reverse(value));
        }
    }

    fn mex(&mut self) -> u32 {
        while let Some(&Reverse(value)) = self.absent.peek() {
            let count = &mut self.counts[value as usize];
            if count.options == 0 {
                return value;
            }
            count.is_queued = false;
            self.absent.pop();
        }
        let new = u32::try_from(self.counts.len()).expect("a heap has fewer than 2^32 options");
        if new <= self.ceiling {
            self.counts.push(Count::default());
            self.queue_if_absent(new);
        }
        new.min(self.ceiling)
    }
}
