//! The steps of the proof, each with how far it was verified. Only the claims are typed in here.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

use super::{difference, strength};
use crate::report::document::judged;
use crate::report::numbers::{counted, grouped, listed};
use crate::report::{Standing, Verdict};
use crate::rules::angel::{Count, Inequality, Square, State};
use crate::solve::angel::{Angel, Linear, Proof, Search, Sweep};

/// The burns that wall in the start.
const CELL: [Square; 5] = [Square(0, 1), Square(1, 1), Square(1, 0), Square(1, -1), Square(0, -1)];

pub(super) fn steps(proof: &Proof) -> Vec<Verdict> {
    let cited = |claim, finding| judged(claim, Standing::Cited, finding);
    let reductions = [
        cited(
            "The angel never needs a square that it could have reached on an earlier turn.",
            "This is the article's intelligent angel. The solver of finite boards uses it too.",
        ),
        cited(
            "So if any devil wins, a nice devil does: one that never burns such a square.",
            "This is Máthé's reduction. Every search of the runner takes it for granted.",
        ),
        drops_below(),
        cited(
            "If a nice devil wins, the runner is turned back: it heads south on row 0.",
            "A trapped runner comes back to its start, and cannot do so otherwise. Ludex stops \
             each play there.",
        ),
        cone(proof),
        real_game(&proof.real_game),
    ];
    let conclusion = cited(
        "So no nice devil ever turns the runner back, and the angel of power 2 escapes.",
        "This needs the corrected inequalities on plays of every length, which no search can show. \
         It is Máthé's theorem.",
    );
    let counts = Inequality::ALL.map(|inequality| counting(proof, inequality));
    reductions
        .into_iter()
        .chain(counts)
        .chain([linear(&proof.linear), conclusion, kloster(proof)])
        .collect()
}

fn bounded(tested: bool, failures: bool) -> Standing {
    match (tested, failures) {
        (_, true) => Standing::Wrong,
        (true, false) => Standing::Checked,
        (false, false) => Standing::NotExercised,
    }
}

fn drops_below() -> Verdict {
    let tour = State::START.tour(|square| square.0 < 0 || CELL.contains(&square)).collect_vec();
    let lowest = tour.iter().map(|state| state.square.1).min().unwrap_or(0);
    judged(
        "A runner that is trapped has to drop below row 0.",
        if lowest < 0 { Standing::Cited } else { Standing::FalseAsPrinted },
        format!(
            "With {} burnt, it loops in {} and gets no lower than row {lowest}.",
            listed(CELL),
            counted(tour.len() as u64, "step")
        ),
    )
}

fn turns<'a>(searches: impl IntoIterator<Item = &'a Search>) -> String {
    counted(searches.into_iter().map(|search| search.depth as u64).min().unwrap_or(0), "turn")
}

fn cone(proof: &Proof) -> Verdict {
    let cones = proof.real_game.iter().chain(&proof.controls).map(Search::cone);
    let steps: u128 = cones.clone().map(|cone| cone.tested).sum();
    let failures: u64 = cones.map(|cone| cone.failures).sum();
    let result =
        if failures == 0 { "holds on all".to_owned() } else { format!("fails on {failures} of") };
    judged(
        "The runner keeps to a cone: after m steps round u burnt squares, the side that it touches \
         ends at (X, Y) with Y - X - 1 ≥ m - 2u.",
        bounded(steps > 0, failures > 0),
        format!(
            "It {result} {} steps, in {} of the real game and {} of the controls.",
            grouped(steps),
            turns(&proof.real_game),
            turns(&proof.controls)
        ),
    )
}

fn real_game(paces: &[Search]) -> Verdict {
    let walks = paces.iter().filter_map(|search| search.turns.last());
    let walks: u128 = walks.map(|turn| turn.walks).sum();
    let turned_back: u64 = paces.iter().map(Search::turned_back).sum();
    let finding = match turned_back {
        0 => format!(
            "All {} walks of {} go on, at three paces. So in the real game [0] to [3] are not \
             exercised. Controls with a stronger devil or a weaker runner have to test them.",
            grouped(walks),
            turns(paces)
        ),
        _ => format!("Within {}, {turned_back} walks are turned back.", turns(paces)),
    };
    let claim = "In the real game the runner is never turned back.";
    judged(claim, bounded(walks > 0, turned_back > 0), finding)
}

fn counting(proof: &Proof, inequality: Inequality) -> Verdict {
    let meaning = match inequality {
        Inequality::Burnt => "the devil burns one square a turn",
        Inequality::Painted => "the runner paints two sides a turn, and more to close its tour",
        Inequality::PaintedAtPower => "the same for any power k, and sharper",
        Inequality::Sides => "a side that two squares share is not painted",
        Inequality::Joined => "the body is in one piece",
        Inequality::JoinedAsPrinted => "the article has it this way round",
    };
    let claim = format!("{inequality}, {}: {meaning}.", inequality.statement());
    let is_misprint = inequality == Inequality::JoinedAsPrinted;
    let exercising = proof.controls.iter().filter(|control| control.turned_back() > 0);
    let (claimed, unclaimed): (Vec<&Search>, Vec<_>) =
        exercising.partition(|control| is_misprint || control.finding(inequality).must_hold);
    let games = |controls: &[&Search]| listed(controls.iter().map(|game| difference(game.chase)));
    let failures = |control: &&Search| control.finding(inequality).failures;

    // Each kind of case that tests it: the failures, and all the cases in words.
    let on_plays = (!claimed.is_empty()).then(|| {
        let plays: u64 = claimed.iter().map(|control| control.turned_back()).sum();
        let (plays, turns) = (counted(plays, "turned-back play"), turns(&proof.controls));
        (
            claimed.iter().map(failures).sum(),
            format!("{plays} of up to {turns} ({})", games(&claimed)),
        )
    });
    let on_shapes = proof.shapes.finding(inequality).map(|found| {
        let (total, size) = (grouped(proof.shapes.total()), proof.shapes.polyominoes.len());
        (found.failures, format!("{total} polyominoes of up to {size} squares"))
    });
    let cases = on_plays.into_iter().chain(on_shapes).collect_vec();
    let fails = cases.iter().any(|&(failures, _)| failures > 0);
    let share = |(failures, all): &(u64, String)| match fails {
        true => format!("{} of the {all}", grouped(*failures)),
        false => format!("the {all}"),
    };
    let mut finding = match (cases.iter().map(share).join(", and "), fails) {
        (shares, true) => format!("It fails on {shares}."),
        (shares, false) if !cases.is_empty() => format!("It holds on {shares}."),
        _ => format!(
            "No control that it is claimed for turns the runner back in {}.",
            turns(&proof.controls)
        ),
    };
    let broken = unclaimed.into_iter().filter(|control| failures(control) > 0).collect_vec();
    if !broken.is_empty() {
        finding += &format!(" It fails where it is not claimed ({}).", games(&broken));
    }
    let standing = if is_misprint && fails {
        Standing::FalseAsPrinted
    } else {
        bounded(!cases.is_empty(), fails)
    };
    judged(&claim, standing, finding)
}

pub(super) fn linear(step: &Linear) -> Verdict {
    let system = Inequality::system(step.printed);
    let claim = format!("{} cannot all hold.", listed(system));
    let Some(multipliers) = &step.multipliers else {
        let values = Count::LETTERS.iter().zip(step.solution.iter().flatten());
        let values = listed(values.map(|(letter, value)| format!("{letter} = {value}")));
        return judged(&claim, Standing::FalseAsPrinted, format!("All four hold for {values}."));
    };
    let terms = multipliers.iter().zip(system);
    let constant: BigRational = terms
        .clone()
        .map(|(times, inequality)| &**times * BigInt::from(inequality.form(2).constant))
        .sum();
    let sum = terms.map(|(times, inequality)| format!("{times}×{inequality}")).join(" + ");
    let finding = format!(
        "With each written as something ≥ 0, {sum} is {constant} ≥ 0. Elimination found these \
         multipliers in exact arithmetic, and the checker verified them."
    );
    judged(&claim, Standing::Proved, finding)
}

fn kloster(proof: &Proof) -> Verdict {
    let (real, controls) = proof.windows.split_first().expect("the proof has its windows");
    let [width, height] = real.window.size;
    let games = format!(
        "{} of {} in a {width}x{height} window",
        grouped(real.plays) + " games",
        counted(real.window.depth as u64, "turn")
    );
    let broken = |sweep: &Sweep| listed(sweep.breaches.iter().map(|breach| breach.invariant));
    let controls = controls.iter().map(|control| {
        let who = match control.window.angel {
            Angel::Kloster => strength(control.window.chase()),
            Angel::ShortSighted => "evading only what touches the wall".to_owned(),
            _ => "evading every burn".to_owned(),
        };
        format!(
            "{who} ({})",
            if control.breaches.is_empty() { "none".to_owned() } else { broken(control) }
        )
    });
    let finding = match real.breaches[..] {
        [] => {
            format!("They hold throughout all {games}. Controls break them: {}.", listed(controls))
        }
        _ => format!("Among the {games}, some break {}.", broken(real)),
    };
    let claim = "Kloster's angel needs no nice devil. In its cut variant, its path grows by at \
        most two sides for each burnt square evaded (K1), leads north over free squares (K2), \
                 and keeps it in the cone (K3).";
    judged(claim, bounded(real.checked > 0, !real.breaches.is_empty()), finding)
}
