//! The squares that each open subtree has read, in the order of their first reading.

pub(super) struct Reads {
    /// Each read's cell, and what `latest` held for it before.
    log: Vec<(u32, u32)>,
    /// For each cell, the length of the log just after its latest entry.
    latest: Vec<u32>,
    /// Where the innermost subtree's part of the log starts.
    start: u32,
}

impl Reads {
    pub fn new(cells: usize) -> Self {
        Self { log: Vec::new(), latest: vec![0; cells], start: 0 }
    }

    #[inline]
    pub fn note(&mut self, cell: usize) {
        let latest = self.latest[cell];
        if latest <= self.start {
            self.log.push((cell as u32, latest));
            self.latest[cell] = self.log.len() as u32;
        }
    }

    /// Opens a subtree, and returns what [`close`](Self::close) takes.
    pub fn open(&mut self) -> u32 {
        std::mem::replace(&mut self.start, self.log.len() as u32)
    }

    /// The cells that the innermost subtree has read.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> {
        self.log[self.start as usize..].iter().map(|&(cell, _)| cell as usize)
    }

    /// Makes the innermost subtree's reads those of the one around it.
    pub fn close(&mut self, outer_start: u32) {
        let mut kept = self.start as usize;
        for place in self.start as usize..self.log.len() {
            let (cell, earlier) = self.log[place];
            let is_new = earlier <= outer_start;
            self.log[kept] = (cell, earlier);
            kept += usize::from(is_new);
            self.latest[cell as usize] = if is_new { kept as u32 } else { earlier };
        }
        self.log.truncate(kept);
        self.start = outer_start;
    }
}
