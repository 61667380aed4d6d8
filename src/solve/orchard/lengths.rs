//! How long a game lasts: exact means, the distribution, and the fruit left on the way.

use num_bigint::BigUint;
use num_traits::Zero;
use serde::Serialize;

use super::backward::{Quantity, Solver};
use super::rolling::Measure;
use super::size::{Extra, UNASKED_SECONDS};
use super::ties::respecting_ties;
use super::timeline::{Standing, Timeline};
use super::timeline_cost::Cost;
use crate::budget::{Budget, Estimate, Stopped};
use crate::exact::Fraction;
use crate::rules::orchard::{Orchard, Variant};
use crate::solve::reduce::fraction;

/// How far the lists go unless more rolls are asked for. With a die of 256 faces or more, whose
/// fractions grow quickly, they stop sooner.
pub const MAX_ROLLS_UNASKED: u32 = 2000;

/// The most fruit on a tree for which [`Lengths::fruit_left`] is worked out.
pub const MAX_FRUIT_CHARTED: u32 = 12;

/// What [`lengths`] finds. Every roll counts, wasted or not, and lists start at roll 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lengths {
    /// The chance of winning.
    pub win: Fraction,
    /// The mean number of rolls.
    pub rolls: Fraction,
    /// The mean over won games, if there are any.
    pub rolls_given_win: Option<Fraction>,
    /// The mean over lost games, if there are any.
    pub rolls_given_loss: Option<Fraction>,
    /// The fewest rolls within which half of all games end. `None` if that is beyond the lists,
    /// in a game so long that following it further would be slow.
    pub median: Option<u32>,
    /// The same for 95% of games.
    pub percentile_95: Option<u32>,
    /// The chance of winning on exactly each roll.
    pub win_at: Vec<Fraction>,
    /// The chance of losing on exactly each roll.
    pub loss_at: Vec<Fraction>,
    /// The chance that the game is still going on after each roll.
    pub playing_after: Vec<Fraction>,
    /// The chance that the game outlasts the lists.
    pub beyond: Fraction,
    /// The mean fruit on a tree after each roll. The tree is drawn at random from those that start
    /// with fruit, and a finished game stays as it ended.
    pub mean_fruit_left: Vec<Fraction>,
    /// After each roll, the chances that such a tree holds 0, 1, 2... fruit. `None` if a tree
    /// starts with more than [`MAX_FRUIT_CHARTED`].
    pub fruit_left: Option<Vec<Vec<Fraction>>>,
    /// What cut the distribution short, if anything did. All that is given is still exact.
    pub undecided: Option<Stopped>,
    /// The game that was solved.
    pub rules: Variant,
}

/// The length of a game, with its distribution up to roll `to`. Without `to`, the lists go on until
/// 99.9% of games are over, or to roll [`MAX_ROLLS_UNASKED`].
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::rules::orchard::{Orchard, Variant};
///
/// let orchard = Orchard::new(Variant::first())?;
/// let lengths = ludex::solve::orchard::lengths(&orchard, Some(20), &Budget::default())?;
/// assert_eq!(lengths.rolls.decimal(2), "20.88");
/// assert_eq!(lengths.loss_at[5].to_string(), "1/7776");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Stopped`] if the budget does not reach to the means, or plainly not to roll `to`. Running
/// out later is reported in [`Lengths::undecided`].
pub fn lengths(orchard: &Orchard, to: Option<u32>, budget: &Budget) -> Result<Lengths, Stopped> {
    let rules = orchard.variant();
    let most = rules.fruit.iter().copied().max().filter(|&most| most <= MAX_FRUIT_CHARTED);
    let mut measures = vec![Measure::Fruit];
    measures.extend((1..=most.unwrap_or(0)).map(Measure::Holding));

    let unasked = MAX_ROLLS_UNASKED * 8 / (rules.die.sides().ilog2() + 1).max(8);

    let (solver, (start, policy, cost)) = respecting_ties(rules, |plan| {
        let cost = Cost::of(&plan, measures.len() + 2, to.unwrap_or(unasked));
        budget.admit(&cost.estimate(to.unwrap_or(0)))?;
        let extra = Extra { bytes: plan.policy_bytes(), seconds: 0.0 };
        let solver = Solver::new(plan, Quantity::RollsWon, extra, budget)?;
        let (start, policy) = solver.run_recording(budget)?;
        Ok((solver, (start, policy, cost)))
    })?;

    let (all, won) = (start.certain(), start.get(Quantity::Win, 0));
    let (rolls, rolls_won) = (start.get(Quantity::Rolls, 0), start.get(Quantity::RollsWon, 0));
    let mean =
        |rolls: &BigUint, games: &BigUint| fraction(rolls, &(games * solver.scale.step.value()));
    let mut lengths = Lengths {
        win: start.chance(0, 0),
        rolls: mean(&rolls, &all),
        rolls_given_win: (!won.is_zero()).then(|| mean(&rolls_won, &won)),
        rolls_given_loss: (won < all).then(|| mean(&(&rolls - &rolls_won), &(&all - &won))),
        median: None,
        percentile_95: None,
        win_at: Vec::new(),
        loss_at: Vec::new(),
        playing_after: Vec::new(),
        beyond: Fraction::new(1, 1),
        mean_fruit_left: Vec::new(),
        fruit_left: most.map(|_| Vec::new()),
        undecided: None,
        rules: rules.clone(),
    };
    let cost = if policy.watches_raven() { cost.watching() } else { cost };
    let followed = lengths.follow(|| Timeline::new(&solver, &policy, &measures), to, &cost, budget);
    match followed {
        Err(Stopped::Cancelled) => Err(Stopped::Cancelled),
        followed => Ok(Lengths { undecided: followed.err(), ..lengths }),
    }
}

impl Lengths {
    /// This result, if nothing cut it short.
    ///
    /// # Errors
    /// What [`undecided`](Self::undecided) holds.
    pub fn complete(mut self) -> Result<Self, Stopped> {
        self.undecided.take().map_or(Ok(self), Err)
    }

    /// Fills in the lists, and then the percentiles if they are within reach.
    fn follow<'a>(
        &mut self,
        start: impl FnOnce() -> Timeline<'a>,
        to: Option<u32>,
        cost: &Cost,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        // Both percentiles are below twenty times the mean, and usually below twice.
        let mean = self.rolls.approximate() as u32;
        let in_reach = mean <= MAX_ROLLS_UNASKED
            || cost.estimate(mean.saturating_mul(2)).seconds <= UNASKED_SECONDS;
        budget.admit(&cost.estimate(to.unwrap_or(mean.min(cost.listed))))?;
        let mut timeline = start();
        let trees = self.rules.fruit.iter().filter(|&&fruit| fruit > 0).count();
        let (mut won_before, mut lost_before) = (BigUint::ZERO, BigUint::ZERO);
        for roll in 0.. {
            let Standing { all, won, lost, further } = &timeline.standing();
            let over = won + lost;
            let has_ended = |per_mille: u32| &over * 1000u32 >= all * per_mille;
            self.median = self.median.or(has_ended(500).then_some(roll));
            self.percentile_95 = self.percentile_95.or(has_ended(950).then_some(roll));

            if let [fruit, holding @ ..] = further.as_slice() {
                let all_trees = all * trees;
                self.win_at.push(fraction(&(won - won_before), all));
                self.loss_at.push(fraction(&(lost - lost_before), all));
                self.beyond = fraction(&(all - &over), all);
                self.playing_after.push(self.beyond.clone());
                self.mean_fruit_left.push(fraction(fruit, &all_trees));
                if let Some(fruit_left) = &mut self.fruit_left {
                    let bare = &all_trees - holding.iter().sum::<BigUint>();
                    let counts = [&bare].into_iter().chain(holding);
                    fruit_left.push(counts.map(|count| fraction(count, &all_trees)).collect());
                }
            }
            let lists_are_done = roll >= cost.listed || to.is_none() && has_ended(999);
            if lists_are_done && (has_ended(950) || !in_reach) {
                break;
            }
            if roll == cost.listed {
                budget.admit(&cost.estimate(mean))?;
                timeline.keep_only_endings();
            }
            let sides = self.rules.die.sides();
            (won_before, lost_before) = (won * sides, lost * sides);
            let Estimate { job, bytes, .. } = cost.estimate(roll + 1);
            budget.hold(bytes, || job)?;
            budget.advance("following the rolls", roll.into(), None)?;
            timeline.roll(budget)?;
        }
        Ok(())
    }
}
