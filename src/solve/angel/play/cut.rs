//! What Kloster's angel evades next, as a minimum cut.
//!
//! Kloster takes the best *connected* enlargement. This variant drops that condition, and takes the
//! enlargement that adds least to the path's length less two for each burnt square, then the one
//! with most burnt squares, then the smallest. A side is worth U, which is more than there are
//! burnt squares, and a burnt square 2U + 1. Then the cost of an enlargement is, but for a
//! constant, that of the cut with it on the source's side.
//!
//! Across a run of like rows, an enlargement is no worse for copying its best row to all the
//! others. So the smallest best one treats them alike, and like columns too. Each run is merged,
//! and a node is a *block* of squares. Distance then costs nothing.
//!
//! The last update left nothing worth evading, so the rows south of all new burns hold nothing that
//! pays by itself. They can do no more for an enlargement than save it its southern sides. If it
//! keeps clear of them even when offered that saving, they can be left out.

use std::ops::Range;

use itertools::Itertools;
use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Bfs, EdgeRef};

use super::Evader;
use crate::budget::{Budget, Stopped};
use crate::rules::angel::Square;

/// What a block takes in the two graphs.
const BLOCK_BYTES: f64 = 600.0;

/// The squares of the best enlargement, in order. South of the row `changed`, nothing may have been
/// burnt since the best was last taken.
pub(super) fn best_enlargement(
    evader: &Evader,
    changed: i32,
    budget: &Budget,
) -> Result<Vec<Square>, Stopped> {
    let burnt = evader.burnt().iter().filter(|square| square.0 >= 0);
    let Some((south, north)) = burnt.clone().map(|square| square.1).minmax().into_option() else {
        return Ok(Vec::new());
    };
    let east = burnt.map(|square| square.0).fold(0, i32::max);
    let [xs, ys] = evader.lines();
    let [columns, rows] = [xs.range(0..=east + 1), ys.range(south..=north + 1)]
        .map(|lines| lines.tuple_windows().map(|(&low, &high)| low..high).collect_vec());
    let mut unchanged = rows.partition_point(|run| run.end <= changed).min(rows.len() - 1);
    let mut margin = 1;
    loop {
        (unchanged, margin) = (unchanged.saturating_sub(margin), 4 * margin);
        let (rows, is_cropped) = (&rows[unchanged..], unchanged > 0);
        let squares = cut(evader, &columns, rows, is_cropped, budget)?;
        if !is_cropped || squares.iter().all(|square| square.1 > rows[0].start) {
            return Ok(squares);
        }
    }
}

/// The best enlargement in these runs of columns and rows. If they are cropped, what lies to their
/// south is taken to be evaded for nothing.
fn cut(
    evader: &Evader,
    columns: &[Range<i32>],
    rows: &[Range<i32>],
    is_cropped: bool,
    budget: &Budget,
) -> Result<Vec<Square>, Stopped> {
    let count = columns.len() * rows.len();
    budget.hold(count as f64 * BLOCK_BYTES, || format!("a cut through {count} blocks"))?;
    budget.check()?;

    let blocks = columns.iter().cartesian_product(rows).collect_vec();
    let (source, sink, side_cost) = (count, count + 1, evader.burnt().len() as u64 + 1);
    let block_at = |Square(x, y): Square| {
        let place = |runs: &[Range<i32>], at| {
            Some(runs.partition_point(|run| run.end <= at))
                .filter(|&place| runs.get(place).is_some_and(|run| run.contains(&at)))
        };
        Some(place(columns, x)? * rows.len() + place(rows, y)?)
    };
    let mut network = DiGraph::<(), u64>::new();
    let nodes = (0..=sink).map(|_| network.add_node(())).collect_vec();
    for (block, (xs, ys)) in blocks.iter().enumerate() {
        let (first, last) = (Square(xs.start, ys.start), Square(xs.end - 1, ys.end - 1));
        if evader.is_evaded(first) {
            continue;
        }
        if evader.burnt().contains(&first) {
            network.add_edge(nodes[source], nodes[block], 2 * side_cost + 1);
        }
        let ([north, east, ..], [.., south, west]) =
            (Evader::sides_of(last), Evader::sides_of(first));
        for (side, length) in
            [(north, xs.len()), (east, ys.len()), (south, xs.len()), (west, ys.len())]
        {
            let (from, to) = match (evader.is_evaded(side.square), evader.is_past(side)) {
                (true, false) => (source, block),
                (true, true) => (block, sink),
                (false, _) if is_cropped && side.square.1 < rows[0].start => (source, block),
                (false, _) => (block, block_at(side.square).unwrap_or(sink)),
            };
            network.add_edge(nodes[from], nodes[to], side_cost * length as u64);
        }
    }

    // The smallest source side is what the source still reaches after a greatest flow.
    let (_, flows) = dinics(&network, nodes[source], nodes[sink]);
    let mut residual = DiGraph::<(), ()>::with_capacity(nodes.len(), flows.len());
    nodes.iter().for_each(|_| _ = residual.add_node(()));
    for (arc, flow) in network.edge_references().zip(flows) {
        let forward = (flow < *arc.weight()).then_some((arc.source(), arc.target()));
        residual.extend_with_edges(
            forward.into_iter().chain((flow > 0).then_some((arc.target(), arc.source()))),
        );
    }
    let mut reached = Bfs::new(&residual, nodes[source]);
    let reached = std::iter::from_fn(|| reached.next(&residual)).map(NodeIndex::index);
    let squares = |&(xs, ys): &(&Range<i32>, &Range<i32>)| xs.clone().cartesian_product(ys.clone());
    let squares = reached.filter_map(|node| blocks.get(node)).flat_map(squares);
    Ok(squares.map(|(x, y)| Square(x, y)).sorted().collect())
}
