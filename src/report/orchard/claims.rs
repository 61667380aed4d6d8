//! The published article's claims. Only what it says is typed in here; each verdict is computed.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::article::{Findings, game};
use super::closed_forms::{self, Bounds};
use super::minutes;
use super::odds::fullest_tree;
use crate::budget::{Budget, Stopped};
use crate::exact::{Figure, Fraction};
use crate::report::numbers::{exact, grouped, listed};
use crate::report::{Span, Standing, Text, Verdict, text};
use crate::rules::chance::{ChanceGame, Query};
use crate::rules::orchard::{Action, Die, Face, Orchard, Position, Strategy, Variant};
use crate::solve::chance;
use crate::solve::orchard::{Lengths, SweepRow, lengths};

/// Formulas are compared with the solver on every roll up to this one.
const HORIZON: usize = 50;

pub(super) fn verdicts(findings: &Findings, budget: &Budget) -> Result<Vec<Verdict>, Stopped> {
    // The article's program always takes from the fullest tree.
    let first = Variant { strategy: Strategy::Fullest, ..Variant::first() };
    let follow = |variant| lengths(&game(variant), Some(HORIZON as u32), budget)?.complete();
    let no_basket = Variant { basket: 0, ..first.clone() };
    let no_raven = Die { raven: 0, blank: 1, ..Die::fair(4) };
    let no_picking = Die { colour: vec![0; 4], blank: 4, ..Die::fair(4) };
    let full = follow(first)?;
    let harvest_alone = follow(Variant { die: no_raven, ..no_basket.clone() })?;
    let raven_alone = follow(Variant { die: no_picking, ..no_basket.clone() })?;
    let race = follow(no_basket)?;
    let sums =
        |bounds| (0..=HORIZON).map(|roll| closed_forms::harvests(roll, bounds)).collect_vec();
    let (first_sums, second_sums) = (sums(Bounds::First), sums(Bounds::Second));
    let harvests = first_sums.iter().map(|sum| sum.value.clone()).collect_vec();

    let minutes = minutes(&full.rolls, &Fraction::new(30, 1));
    let idle_terms =
        |sums: &[closed_forms::TripleSum]| match sums.iter().map(|sum| sum.idle_terms).sum() {
            0 => " Its bounds are tight.".to_owned(),
            idle => {
                format!(" Its bounds are loose, but the {} extra terms are all 0.", grouped(idle))
            }
        };
    Ok(vec![
        headline(&full.win),
        mean("A won game lasts {} rolls on average.", 22, full.rolls_given_win.as_ref()),
        mean("A lost game lasts {} rolls on average.", 18, full.rolls_given_loss.as_ref()),
        mean("A game lasts {} rolls on average.", 20, Some(&full.rolls)),
        mean("At 30 seconds a roll, a game takes the {} minutes on the box.", 10, Some(&minutes)),
        mean(
            "With nobody picking, the raven needs {} rolls on average.",
            30,
            Some(&raven_alone.rolls),
        ),
        endless_play(&game(Variant::first()), budget)?,
        table([(37, &harvest_alone), (30, &race), (22, &full)]),
        formula(
            text![
                "Alone, the raven arrives on roll N with probability ",
                code("F(N) = C(N-1, 4) 5^(N-5) / 6^N"),
                "."
            ],
            (0..=HORIZON).map(closed_forms::raven_arrivals),
            &raven_alone.loss_at,
            String::new(),
        ),
        formula(
            text![
                "With neither raven nor basket, the chance ",
                code("W(N)"),
                " of winning on roll N is a triple sum over the rolls of three colours."
            ],
            harvests.iter().cloned(),
            &harvest_alone.win_at,
            idle_terms(&first_sums),
        ),
        formula(
            "That sum can be rewritten with its indices starting from 0.".into(),
            second_sums.iter().map(|sum| sum.value.clone()),
            &harvest_alone.win_at,
            idle_terms(&second_sums),
        ),
        quickest_harvest(&harvest_alone.win_at[16]),
        one_tree(&harvest_alone, &full),
        normalisation(&harvests, &full),
        monotony(&findings.sweep.sweep.rows),
        best_basket(findings),
    ])
}

fn code(formula: &str) -> Span {
    Span::Code(formula.to_owned())
}

fn headline(win: &Fraction) -> Verdict {
    let claimed: Figure = "63%".parse().expect("this is a percentage");
    Verdict {
        claim: format!("The players win {claimed} of games.").into(),
        standing: Standing::of(claimed.describes(win)),
        finding: format!("They win {}.", win.percent(2)).into(),
    }
}

/// A mean stated as a whole number, which goes at the `{}` of `claim`.
fn mean(claim: &str, claimed: u32, actual: Option<&Fraction>) -> Verdict {
    let claimed = claimed.to_string();
    let finding = match actual {
        None => "There is no such game.".to_owned(),
        Some(mean) if mean.is_integer() => format!("The mean is exactly {mean}."),
        Some(mean) => {
            format!("The mean is {}, which rounds to {}.", mean.decimal(2), mean.decimal(0))
        }
    };
    let holds = actual.is_some_and(|mean| mean.decimal(0) == claimed);
    Verdict {
        claim: claim.replace("{}", &claimed).into(),
        standing: Standing::of(holds),
        finding: finding.into(),
    }
}

/// The claimed mean length of a win with neither raven nor basket, with the raven, and with both.
fn table(rows: [(u32, &Lengths); 3]) -> Verdict {
    let mean =
        |lengths: &Lengths, places| lengths.rolls_given_win.as_ref().map(|m| m.decimal(places));
    let [neither, raven, both] = rows.map(|(claimed, _)| claimed);
    let claim = format!(
        "A win takes {neither} rolls on average with neither raven nor basket, {raven} with the \
         raven alone, and {both} with both."
    );
    let means = listed(rows.iter().filter_map(|(_, lengths)| mean(lengths, 2)));
    Verdict {
        claim: claim.into(),
        standing: Standing::of(
            rows.iter().all(|(claimed, lengths)| mean(lengths, 0) == Some(claimed.to_string())),
        ),
        finding: format!("The means are {means}.").into(),
    }
}

/// Compares a formula's counts of sequences with the solver's chances, roll by roll.
fn formula(
    claim: Text,
    counts: impl Iterator<Item = BigInt>,
    solved: &[Fraction],
    remark: String,
) -> Verdict {
    let chances =
        counts.enumerate().map(|(roll, count)| Fraction::new(count, closed_forms::sequences(roll)));
    let mismatch = chances.zip_eq(solved).position(|(formula, solved)| formula != *solved);
    let finding = match mismatch {
        None => format!("It equals the solver's fraction for every N up to {HORIZON}.{remark}"),
        Some(roll) => format!("It differs from the solver's fraction at N = {roll}."),
    };
    Verdict { claim, standing: Standing::of(mismatch.is_none()), finding: finding.into() }
}

/// The orchard with any ending counted as a win.
struct Ending<'a>(&'a Orchard);

impl ChanceGame for Ending<'_> {
    type Position = Position;
    type Action = Action;

    const NAME: &'static str = "orchard-ending";

    fn start(&self) -> Position {
        self.0.start()
    }

    fn is_won(&self, position: &Position) -> bool {
        self.0.is_won(position) || position.raven == 0
    }

    fn actions(&self, position: &Position) -> Vec<Action> {
        self.0.actions(position)
    }

    fn outcomes(&self, position: &Position, action: &Action) -> Vec<(u64, Position)> {
        self.0.outcomes(position, action)
    }
}

fn endless_play(orchard: &Orchard, budget: &Budget) -> Result<Verdict, Stopped> {
    let ending = Ending(orchard);
    let same_colour = std::iter::successors(Some(orchard.start()), |position| {
        let mut next = position.clone();
        orchard.roll(&mut next, Face::Colour(0));
        (!ending.is_won(&next)).then_some(next)
    });
    let stall = same_colour.tuple_windows().position(|(before, after)| before == after);
    let ends = chance::solve(&ending, Query::Pmin, budget)?.win().clone();
    let possible = match stall {
        Some(rolls) => format!("After {rolls} rolls of one colour, more of it changes nothing."),
        None => "Rolling one colour over and over ends the game.".to_owned(),
    };
    Ok(Verdict {
        claim: "A game can go on for ever, but that has probability 0.".into(),
        standing: Standing::of(stall.is_some() && ends.is_one()),
        finding: format!("{possible} Under any strategy, the game ends with probability {ends}.")
            .into(),
    })
}

fn quickest_harvest(solved: &Fraction) -> Verdict {
    let claimed = "2.24e-5";
    Verdict {
        claim: text![code("W(16) = 4 · 15! / (4!^3 · 3! · 6^16)"), format!(", about {claimed}.")],
        standing: Standing::of(
            closed_forms::quickest_harvest() == *solved && solved.scientific(3) == claimed,
        ),
        finding: text![
            "The solver gives ",
            exact(solved),
            format!(", or {}.", solved.scientific(4))
        ],
    }
}

fn one_tree(harvest_alone: &Lengths, full: &Lengths) -> Verdict {
    let (matrix, roll) = (closed_forms::one_tree(HORIZON), 20);
    let holds = harvest_alone.fruit_left.as_ref() == Some(&matrix);
    let agreement = if holds { "match" } else { "do not match" };
    let mut finding = format!("Its powers {agreement} the solver up to roll {HORIZON}.");
    if let Some(real) = full.fruit_left.as_ref().filter(|&real| *real != matrix) {
        let [real, matrix] = [real, &matrix].map(|chances| chances[roll][0].percent(2));
        finding += &format!(
            " It does not describe the full game, where a tree is bare after {roll} rolls with \
             probability {real}, not {matrix}."
        );
    }
    let claim = "The fruit on one tree follows a transition matrix with 5/6 to stay and 1/6 to \
                 drop, which leaves out the raven and the basket.";
    Verdict { claim: claim.into(), standing: Standing::of(holds), finding: finding.into() }
}

fn normalisation(harvests: &[BigInt], full: &Lengths) -> Verdict {
    let divisors = closed_forms::surviving_sequences(harvests);
    let mut mismatch = None;
    for (roll, divisor) in divisors.iter().take_while(|divisor| divisor.is_positive()).enumerate() {
        let loss = ("loss", closed_forms::raven_arrivals(roll), &full.loss_at[roll]);
        let win = ("win", harvests[roll].clone(), &full.win_at[roll]);
        for (ending, count, solved) in [loss, win] {
            let formula = Fraction::new(count, divisor.clone());
            if mismatch.is_none() && formula != *solved {
                let gives = format!("For a {ending} on roll {roll} it gives {formula}");
                mismatch = Some(format!("{gives}; the true chance is {solved}."));
            }
        }
    }
    let collapse = divisors.iter().position(|divisor| !divisor.is_positive());
    let collapse = collapse
        .map(|roll| format!("By roll {roll} its count of sequences is no longer positive."));
    let flaws = mismatch.into_iter().chain(collapse).collect_vec();
    let claim = "For the full game, divide the counts behind F and W by the sequences of rolls in \
                 which no game has yet ended. (Its author takes this back in a footnote.)";
    let finding = match flaws.is_empty() {
        true => format!("It matches the solver up to roll {HORIZON}."),
        false => flaws.join(" "),
    };
    Verdict {
        claim: claim.into(),
        standing: Standing::of(flaws.is_empty()),
        finding: finding.into(),
    }
}

fn monotony(rows: &[SweepRow]) -> Verdict {
    let is_easier = |a: &SweepRow, b: &SweepRow| a != b && a.fruit <= b.fruit && a.raven >= b.raven;
    let pairs = rows.iter().cartesian_product(rows).filter(|(a, b)| is_easier(a, b));
    let exceptions = pairs.filter(|(easier, harder)| easier.win <= harder.win).count();
    Verdict {
        claim: "More raven steps help the players, and more fruit hinders them.".into(),
        standing: Standing::of(exceptions == 0),
        finding: format!(
            "Among the {} variants above there are {exceptions} exceptions.",
            rows.len()
        )
        .into(),
    }
}

fn best_basket(Findings { first, weighted, .. }: &Findings) -> Verdict {
    let [fair, weighted] = [first, weighted].map(fullest_tree);
    let finding =
        format!("In First Orchard it is {fair}. With the weighted die above it is {weighted}.");
    Verdict {
        claim: "The best use of the basket is to take from the fullest tree.".into(),
        standing: Standing::of(first.fullest_is_optimal),
        finding: finding.into(),
    }
}
