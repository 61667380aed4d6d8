//! The subtrees already searched, each filed under the squares that it read.
//!
//! A subtree reads squares in an order that depends only on what it has read so far. So all
//! subtrees of one shape form a decision tree, which is kept here with its unbranching runs joined:
//! a node holds the rest of one subtree's reads, and a subtree that differs from it hangs below,
//! under the place and the value of the first difference. Nothing is hashed away, so a match is
//! exact. Nodes are only ever added, which lets threads share the tree without locks.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// What the allocator is taken to add to the three blocks of a node.
const OVERHEAD_BYTES: usize = 48;
const SLOW_TO_FREE: u64 = 10_000_000;

/// A square, by its offset from the runner, and what was found there.
#[derive(Clone, Copy)]
pub(super) struct Read {
    pub offset: i16,
    pub found: u16,
}

/// What a subtree adds to the tallies. Rows and slack count from those at its root.
pub(super) struct Subtree {
    /// For each of its turns, the walks alive and their lowest row.
    pub turns: Box<[(u64, i32)]>,
    pub steps: u64,
    pub least_slack: i32,
    /// The lowest row on which a runner heads south.
    pub lowest_south: i32,
}

struct Node {
    /// What tells it from its siblings.
    key: u32,
    siblings: [Link; 4],
    children: Link,
    reads: Box<[Read]>,
    subtree: Subtree,
}

type Link = OnceLock<Box<Node>>;

pub(super) struct Memo {
    roots: Link,
    bytes: AtomicU64,
    limit: u64,
}

/// Where a subtree that was not found belongs.
pub(super) struct Vacancy<'a> {
    memo: &'a Memo,
    link: &'a Link,
    key: u32,
    /// How many of its reads the way there has made already.
    pub reads: usize,
}

impl Memo {
    pub fn new(limit: u64) -> Self {
        Self { roots: Link::new(), bytes: AtomicU64::new(0), limit }
    }

    /// The subtree of this `shape` that found what `read` finds at every offset that it read.
    pub fn find(
        &self,
        shape: u32,
        mut read: impl FnMut(i16) -> u16,
    ) -> Result<&Subtree, Vacancy<'_>> {
        let (mut link, mut key, mut reads) = (&self.roots, shape, 0);
        loop {
            // Siblings form a digital search tree on the scrambled bits of their keys.
            let mut route = key.wrapping_mul(0x9E37_79B1);
            let node = loop {
                match link.get() {
                    None => return Err(Vacancy { memo: self, link, key, reads }),
                    Some(node) if node.key == key => break node,
                    Some(node) => link = &node.siblings[(route >> 30) as usize],
                }
                route = route.rotate_left(2);
            };
            let differs = |(place, earlier): (usize, &Read)| {
                let found = read(earlier.offset);
                (found != earlier.found).then_some((place, found))
            };
            let Some((place, found)) = node.reads.iter().enumerate().find_map(differs) else {
                return Ok(&node.subtree);
            };
            (link, key) = (&node.children, (place as u32) << 16 | u32::from(found));
            reads += place + 1;
        }
    }

    pub fn is_full(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) >= self.limit
    }
}

/// Freeing millions of nodes takes a while, and the answer need not wait for that.
impl Drop for Memo {
    fn drop(&mut self) {
        if *self.bytes.get_mut() > SLOW_TO_FREE {
            let roots = self.roots.take();
            // If no thread can be had, the closure is dropped here, and the nodes with it.
            let _ = std::thread::Builder::new().spawn(move || drop(roots));
        }
    }
}

impl Vacancy<'_> {
    /// Files a subtree with the rest of its `reads`, unless another thread has taken the place.
    pub fn fill(self, reads: Box<[Read]>, subtree: Subtree) {
        let bytes = size_of::<Node>() + size_of_val(&*reads) + size_of_val(&*subtree.turns);
        let (siblings, children) = Default::default();
        if self
            .link
            .set(Box::new(Node { key: self.key, siblings, children, reads, subtree }))
            .is_ok()
        {
            self.memo.bytes.fetch_add((bytes + OVERHEAD_BYTES) as u64, Ordering::Relaxed);
        }
    }
}
