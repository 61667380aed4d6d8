//! Round numbers for an axis.

use super::Unit;

/// An axis from 0, with ticks at multiples of 1, 2 or 5 times a power of ten.
pub(super) struct Axis {
    multiple: u32,
    power: i32,
    /// The ticks above 0 that it takes to reach the greatest value.
    pub ticks: u32,
}

impl Axis {
    /// An axis that reaches `top` in at most `most` ticks, none finer than `10^finest`.
    pub fn reaching(top: f64, most: u32, finest: i32) -> Self {
        let top = if top > 0.0 && top.is_finite() { top } else { 1.0 };
        let steps = (finest..).flat_map(|power| [1, 2, 5].map(|multiple| (multiple, power)));
        let mut axes = steps.map(|(multiple, power)| Self { multiple, power, ticks: most });
        let axis = axes.find(|axis| axis.top() >= top).expect("the steps grow without end");
        let ticks = (1..most).find(|&tick| axis.value(tick) >= top).unwrap_or(most);
        Self { ticks, ..axis }
    }

    pub fn top(&self) -> f64 {
        self.value(self.ticks)
    }

    pub fn value(&self, tick: u32) -> f64 {
        self.shifted(tick, 0)
    }

    pub fn label(&self, tick: u32, unit: Unit) -> String {
        match unit {
            Unit::Probability => format!("{}%", self.shifted(tick, 2)),
            Unit::Number => self.value(tick).to_string(),
        }
    }

    /// A tick times `10^shift`. Parsing rounds correctly everywhere, which `powi` does not promise.
    fn shifted(&self, tick: u32, shift: i32) -> f64 {
        format!("{}e{}", tick * self.multiple, self.power + shift).parse().unwrap_or(f64::MAX)
    }
}

/// The finest power of ten that a value axis uses.
pub(super) const FINEST: i32 = -7;
