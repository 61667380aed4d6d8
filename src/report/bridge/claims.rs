//! The article's statements and questions, each held to the figures.

use itertools::{Itertools, iproduct};

use super::article::{Study, worth};
use crate::exact::Fraction;
use crate::report::Block;
use crate::report::document::{published_claims, verdict};
use crate::report::numbers::listed;
use crate::rules::bridge::Seat;
use crate::solve::bridge::Simulation;

/// The procedures that the article says there are, and those that it lists.
const ANNOUNCED: usize = 8;
const LISTED: usize = 14;

/// A gap between two estimates counts if it is this many times their errors together.
const CLEAR: f64 = 3.0;

pub(super) fn claims(study: &Study) -> Vec<Block> {
    let [random, rules, _, perfect] = &study.levels;
    let slots = iproduct!(Seat::ALL, Seat::ALL).count();
    let is_finer = |level: &Simulation| {
        let gain = &*level.statistics.pooled_variance - &*level.statistics.fit.residual_variance;
        Fraction::from(gain).approximate() > CLEAR * level.standard_errors.pooled_variance
    };
    let variances = |level: &Simulation| {
        let [points, values] =
            [&level.statistics.pooled_variance, &level.statistics.fit.residual_variance];
        format!(
            "from {} to {} with {}",
            points.decimal(2),
            values.decimal(2),
            level.players.ns.name
        )
    };
    let ace_error =
        |level: &Simulation| level.standard_errors.scaled.iter().flatten().last().copied();
    let ace_gap = worth(perfect, 0).approximate() - worth(random, 0).approximate();
    let levels = study.handicap.policies.len();
    let [alike, against] = [0, levels].map(|index| &study.handicap.pairings[index]);
    let gain = against.statistics.mean.approximate() - alike.statistics.mean.approximate();
    let verdicts = vec![
        verdict(
            &format!("A procedure for each seat and each leader makes {ANNOUNCED} procedures."),
            slots == ANNOUNCED,
            format!(
                "There are {slots}, of which the article names {LISTED}. A rule file can set each."
            ),
        ),
        verdict(
            "Its three rules play better than chance.",
            gain > CLEAR * (against.standard_errors.mean + alike.standard_errors.mean),
            format!("Against random defenders they gain {gain:.2} tricks a deal."),
        ),
        verdict(
            "For weak players there is a finer count than 4-3-2-1.",
            is_finer(random) && is_finer(rules),
            format!(
                "The fitted values cut the variance {}.",
                listed([random, rules].map(variances))
            ),
        ),
        verdict(
            "The count should depend on the players' skill.",
            ace_gap > CLEAR * [random, perfect].into_iter().flat_map(ace_error).sum::<f64>(),
            format!(
                "An ace is worth {}.",
                study
                    .levels
                    .iter()
                    .map(|level| format!(
                        "{} with {}",
                        worth(level, 0).decimal(1),
                        level.players.ns.name
                    ))
                    .join(", ")
            ),
        ),
    ];
    published_claims(
        "The article gives no results. These are its statements and hopes, restated.",
        verdicts,
    )
}
