//! The page of `ludex angel play`, for every game in a window.

use super::pictures::{picture, replayed};
use super::{BOUNDED, name, replay, strength};
use crate::report::document::figure;
use crate::report::numbers::{counted, grouped, listed};
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Table, text};
use crate::solve::angel::{Breach, Invariant, Sweep};

fn meaning(invariant: Invariant) -> &'static str {
    match invariant {
        Invariant::K1 => "length - 2n does not rise",
        Invariant::K2 => "the path leads north over free squares",
        Invariant::K3 => "the angel keeps to its cone",
    }
}

/// A shortest game that breaks an invariant: drawn, and as a command.
pub(super) fn failure(sweep: &Sweep, breach: &Breach) -> [Block; 2] {
    let (angel, chase) = (sweep.window.angel, sweep.window.chase());
    let mut drawn =
        picture(&format!("breaks-{}", breach.invariant), &replayed(angel, chase, &breach.burns));
    drawn.title = format!(
        "{} fails on turn {}, with {}",
        breach.invariant,
        breach.burns.len(),
        strength(chase)
    );
    [Block::Squares(drawn), replay(angel, chase, &breach.burns)]
}

fn failures(sweep: &Sweep, invariant: Invariant) -> u64 {
    sweep.breach(invariant).map_or(0, |breach| breach.failures)
}

impl Page for Sweep {
    fn document(&self, _precision: Precision) -> Document {
        let (window, [width, height]) = (self.window, self.window.size);
        let turns = counted(window.depth as u64, "turn");
        let answer = match self.breaches[..] {
            [] => text![
                Span::Strong("K1 to K3 hold".into()),
                format!(
                    " in all {} games of {turns} in a {width}x{height} window.",
                    grouped(self.plays)
                )
            ],
            _ => {
                let broken = listed(self.breaches.iter().map(|breach| breach.invariant));
                text![Span::Strong(format!("{broken} can be broken")), format!(" within {turns}.")]
            }
        };
        let figures = vec![
            figure("Angel", name(window.angel)),
            figure(
                "Devil",
                format!(
                    "up to {}, from (0,0) to ({},{})",
                    strength(window.chase()),
                    width - 1,
                    height - 1
                ),
            ),
            figure(
                "Checked",
                format!(
                    "{}, each from a different position or with different burns",
                    counted(self.checked, "turn")
                ),
            ),
        ];
        let row = |invariant: Invariant| {
            let claimed = if window.angel.keeps(invariant, window.chase()) { "yes" } else { "no" };
            let failures = grouped(failures(self, invariant));
            vec![
                format!("{invariant}: {}", meaning(invariant)).into(),
                claimed.into(),
                failures.into(),
            ]
        };
        let table = Table::new(
            "By invariant",
            &["Invariant", "Must hold", "Failures"],
            Invariant::ALL.map(row),
        );
        let mut blocks = vec![Block::Answer(answer), Block::Figures(figures), Block::Table(table)];
        blocks.extend(self.breaches.iter().flat_map(|breach| failure(self, breach)));
        blocks.push(Block::Paragraph(BOUNDED.into()));
        Document {
            title: format!("{} against every devil in a window", name(window.angel)),
            blocks,
        }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let row = |invariant: Invariant| {
            vec![
                invariant.to_string(),
                self.checked.to_string(),
                failures(self, invariant).to_string(),
            ]
        };
        Sheet::new(&["invariant", "checked", "failures"], Invariant::ALL.map(row))
    }
}
