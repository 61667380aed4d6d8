//! Certificates from the tuned solver's tables.

use std::io::Write;

use super::backward::{Cell, Quantity, Solver};
use super::size::{Extra, Plan};
use crate::budget::{Budget, Stopped};
use crate::exact::Fraction;
use crate::rules::chance::ChanceGame;
use crate::rules::orchard::{Action, Orchard, Position};
use crate::solve::WriteError;
use crate::solve::chance::{Statement, write_certificate};
use crate::solve::digits::CHUNK_BYTES;
use crate::solve::reduce::fraction;

/// Roughly what a certificate costs.
#[derive(Clone, Copy, Debug)]
pub struct CertificateSize {
    /// The positions listed.
    pub positions: f64,
    /// The size of the file.
    pub bytes: f64,
    /// The time to check it, on one core of a fast processor. Writing it takes about as long.
    pub seconds: f64,
}

/// Estimates the certificate that [`certify`] would write.
///
/// # Errors
/// [`Stopped`] if the game is past the solver's limits.
pub fn certificate_size(orchard: &Orchard) -> Result<CertificateSize, Stopped> {
    Ok(size(&Plan::of(orchard.variant())?))
}

fn size(plan: &Plan) -> CertificateSize {
    let picks = if plan.variant.has_basket() { plan.layers() } else { 0.0 };
    let positions = plan.states() * (1.0 + picks) + plan.positions;
    let trees = plan.variant.fruit.len() as f64;
    // Reducing takes about a third of a fraction's bits, and more when there are many trees.
    let step = plan.scale.bits(256) as f64 / 256.0;
    let per_fruit = step.min(3.0 * f64::from(plan.variant.die.sides().ilog2() + 1));
    let bits =
        0.35 * (plan.variant.total_fruit() as f64 * per_fruit + f64::from(plan.ravens()) * step);
    let bytes = positions * (80.0 + 3.0 * trees + 0.6 * bits);
    let moves = trees * (3e-7 + trees * 2e-9);
    let seconds = positions * (1e-6 + moves + bits * 5e-9 + bits * bits * 2e-12);
    CertificateSize { positions, bytes, seconds }
}

/// Writes a certificate of the chance of winning, for [`check`](crate::check::check). It lists
/// every position that play can reach, so it costs far more than solving: see [`certificate_size`].
///
/// # Errors
/// If writing fails, or the certificate is too large for the budget.
pub fn certify(orchard: &Orchard, out: impl Write, budget: &Budget) -> Result<(), WriteError> {
    let variant = orchard.variant();
    let plan = Plan::of(variant)?;
    let size = size(&plan);
    let cells = variant.total_fruit() as f64 * f64::from(plan.ravens());
    let tables = (plan.states() + cells * 8.0) * plan.layers() * plan.chunks(0.5, 0.5);
    let visited = size.positions * (4 * size_of::<Position>() + 4 * variant.fruit.len()) as f64;
    let extra = Extra { bytes: tables * CHUNK_BYTES as f64 + visited, seconds: size.seconds };
    let solver = Solver::new(plan, Quantity::Win, extra, budget)?;

    let mut cells = vec![Vec::new(); solver.lattice.grades.len()];
    solver.run(budget, |cell| cells[cell.fruit].push(cell.clone()))?;
    let tables = Tables { orchard, solver, cells };
    write_certificate(orchard, orchard.query(), out, budget, |position| tables.statement(position))
}

struct Tables<'a> {
    orchard: &'a Orchard,
    solver: Solver<'a>,
    /// By fruit left, and then by raven steps left.
    cells: Vec<Vec<Cell>>,
}

impl Tables<'_> {
    /// Each fruit takes two ranks: rolling steps down to choosing, and choosing to less fruit.
    fn statement(&self, position: &Position) -> Statement<Action> {
        let won = self.orchard.is_won(position);
        if won || position.raven == 0 {
            return Statement { value: Fraction::new(u8::from(won), 1), action: None, rank: 0 };
        }
        let lattice = &self.solver.lattice;
        let (fruit, row) = lattice.locate(&mut position.fruit.clone());
        let raven = position.raven.min(self.solver.ravens);
        let cell = |fruit: usize| &self.cells[fruit][raven as usize - 1];
        let rank = 2 * fruit as u64;
        let Some(left) = (position.picks as usize).min(fruit).checked_sub(1) else {
            let value = cell(fruit).chance(0, row);
            return Statement { value, action: Some(Action::Roll), rank };
        };
        let (grade, below) = (&lattice.grades[fruit], cell(fruit - 1));
        let (value, action) = match below.picks[left].edge(grade, row) {
            Some(edge) => {
                let tree = lattice.tree(edge, &position.fruit);
                (below.chance(left, edge.to as usize), Action::Take(tree))
            }
            None => {
                let after = &below.layers(Quantity::Win)[left];
                let sum = grade.edges(row).iter().map(|e| after.get(e.to as usize) * e.trees).sum();
                let all = below.certain() * position.trees_with_fruit().count();
                (fraction(&sum, &all), Action::TakeAtRandom)
            }
        };
        Statement { value, action: Some(action), rank: rank - 1 }
    }
}
