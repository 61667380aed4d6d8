//! The report on Conway's angel. Every result in it is computed.

use itertools::Itertools;

use super::boards::Boards;
use super::pictures::picture;
use super::proof::{LETTERS, misprint, table};
use super::steps::{linear, steps};
use super::{BOUNDED, search, sweep};
use crate::budget::{Budget, Stopped};
use crate::report::document::{command, heading, judged};
use crate::report::numbers::{counted, grouped, listed};
use crate::report::{Block, Chart, Document, Plot, Series, Span, Standing, Unit, Verdict, text};
use crate::rules::angel::{Chase, Inequality, Piece};
use crate::solve::angel::{
    Angel, Devil, Game, Habit, Linear, Proof, Scope, Search, Unplayed, prove,
};

/// The report on the angel problem.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn article(budget: &Budget) -> Result<Document, Stopped> {
    let proof =
        prove(false, Scope { depth: 11, control_depth: 8, size: 8, window_depth: 3 }, budget)?;
    let boards = Boards::solve(budget)?;
    let blocks = [
        introduction(&proof),
        runner(&proof, budget)?,
        counting(&proof),
        kloster(&proof, budget)?,
        boards.section(),
        claims(&proof, &boards),
    ];
    Ok(Document { title: "Conway's angel: checking the proof".to_owned(), blocks: blocks.concat() })
}

fn introduction(proof: &Proof) -> Vec<Block> {
    let far = &proof.real_game[0];
    let result = match proof.linear.contradiction && !proof.is_refuted() {
        true => "passes every bounded check",
        false => "fails a check",
    };
    vec![
        Block::Answer(text![
            "With one inequality turned round, the counting proof that the angel of power 2 \
             escapes ",
            Span::Strong(result.to_owned()),
            format!(
                ". Within {}, the real devil turns the runner back on ",
                counted(far.depth as u64, "turn")
            ),
            format!(
                "{} of its walks. {BOUNDED}",
                if far.turned_back() == 0 { "none".to_owned() } else { grouped(far.turned_back()) }
            )
        ]),
        Block::Paragraph(text![
            "On an endless board, a devil burns one square a turn. An angel of power k then flies \
             to any unburnt square up to k king's moves away. John Conway asked whether any angel \
             can escape for ever, and in 2006 András Máthé and Oddvar Kloster each showed that \
             power 2 is enough. A French article, \"L'Ange contre le Démon\", gives a short proof \
             and credits it to Kloster. Its runner and its counting are in fact Máthé's. Both \
             men's angels are tested here."
        ]),
    ]
}

/// A game against the trapping devil.
fn trapped(angel: Angel, turns: usize, budget: &Budget) -> Result<Game, Stopped> {
    let mut game = Game::new(angel, Chase::default()).expect("it is the real game");
    let mut devil = Devil::new(Habit::Trapping, 1);
    while game.turns().len() < turns && !game.is_over() {
        match game.play(&devil.burns(&game), budget) {
            Err(Unplayed::Stopped(stopped)) => return Err(stopped),
            played => played.expect("the devil's burns are legal"),
        }
    }
    Ok(game)
}

fn runner(proof: &Proof, budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let lowest = |search: &Search| Series {
        name: format!("{} pace", search.chase.pace),
        values: [0]
            .into_iter()
            .chain(search.turns.iter().map(|turn| turn.min_y))
            .map_into()
            .collect(),
    };
    let walks = proof.real_game.iter().map(|search| {
        let walks = search.turns.last().map_or(0, |turn| turn.walks);
        format!("{} at the {} pace", grouped(walks), search.chase.pace)
    });
    Ok(vec![
        heading("The runner"),
        Block::Paragraph(text![
            "Máthé's runner treats the half-plane x < 0 and every burnt square as a wall, and \
             keeps its left hand on it. It slips between squares that meet only at a corner, \
             which is why they are drawn as octagons, each with the turn that burnt it. It has to \
             beat only a nice devil: one that never burns a square which the runner could have \
             reached before. At the far pace it goes as far as an angel could; the capped pace \
             allows four steps a turn, and the steady pace two."
        ]),
        Block::Squares(picture("runner", &trapped(Angel::Runner, 9, budget)?)),
        command("ludex angel play --angel runner --turns 9"),
        Block::Paragraph(text![format!(
            "To trap the runner, the devil has to turn it back, so that it heads south on row 0. \
             The search follows every walk that any nice devil can force. After {} there are {}. \
             The chart shows the lowest row among them.",
            counted(proof.real_game[0].depth as u64, "turn"),
            listed(walks)
        )]),
        Block::Chart(Chart {
            name: "lowest",
            title: "The lowest row that the runner can be held to".to_owned(),
            across: "turn".to_owned(),
            unit: Unit::Number,
            plot: Plot::Lines(proof.real_game.iter().map(lowest).collect()),
        }),
        Block::Paragraph(text![
            "The runner need not climb fast, but it keeps to a cone. After m steps round u burnt \
             squares, the front end (X, Y) of the side that it touches has Y - X - 1 ≥ m - 2u. In \
             the real game m is at least 2u when a turn ends, so the runner is above the diagonal."
        ]),
    ])
}

fn counting(proof: &Proof) -> Vec<Block> {
    let control = &proof.controls[0];
    let system = Inequality::system(false).map(|each| format!("{each}  {}", each.statement()));
    let before = [
        heading("The count"),
        Block::Paragraph(text![
            LETTERS,
            " The proof says that these four inequalities would all hold, and that they cannot."
        ]),
        Block::Listing(system.join("\n")),
        Block::Paragraph(text![
            "The real devil never turns the runner back, so the real game tests them on nothing. \
             It takes a control: a stronger devil, or a weaker runner. Each control has to break \
             the inequality that speaks of what was changed. This play has two burns a turn."
        ]),
    ];
    let after = [
        Block::Table(table(proof)),
        Block::Paragraph(text![
            "The article prints [3] the wrong way round. A body in one piece has at least s - 1 \
             shared sides, and has more as soon as it has a cycle."
        ]),
    ];
    let closed = search::failure("closed", control.chase, control.finding(Inequality::Burnt));
    let commands = command("ludex angel prove\nludex angel prove --printed");
    before.into_iter().chain(closed).chain(after).chain(misprint(proof)).chain([commands]).collect()
}

fn kloster(proof: &Proof, budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let control = &proof.windows[1];
    let blocks = [
        heading("Kloster's angel"),
        Block::Paragraph(text![
            "Kloster's angel needs no nice devil. It evades a growing set of squares, and moves \
             two sides a turn along the edge of that set. It takes in more whenever that \
             lengthens the path by no more than two for each burnt square. This one is a variant: \
             it chooses by a minimum cut, and so may evade an island that Kloster's rule would \
             join on."
        ]),
        Block::Squares(picture("kloster", &trapped(Angel::Kloster, 9, budget)?)),
        command("ludex angel play --turns 9"),
        Block::Paragraph(text![
            "Three things are checked every turn. K1: the path's extra length, less twice the \
             burnt squares evaded, has not risen. K2: the path leads north, and from its second \
             side on has only free squares on its right. K3: the angel keeps to the same cone as \
             the runner. A devil with two burns a turn can break K2."
        ]),
    ];
    Ok(blocks
        .into_iter()
        .chain(control.breaches.iter().flat_map(|breach| sweep::failure(control, breach)))
        .collect())
}

fn claims(proof: &Proof, boards: &Boards) -> Vec<Block> {
    let remark = |claim: &str, source: &str, piece: Piece| -> Verdict {
        let escapes = boards.escapes(piece);
        let finding = format!(
            "{source} Here it escapes from square boards of side {escapes}, whoever \
             starts."
        );
        judged(claim, Standing::Cited, finding)
    };
    let remarks = [
        remark(
            "The angel of power 1, the king, is caught.",
            "Berlekamp catches it on a 32x33 board, which is beyond this solver.",
            Piece::Angel(1),
        ),
        remark(
            "A knight is thought to be caught, but that is not proved.",
            "Small boards cannot settle it.",
            Piece::Knight,
        ),
        judged(
            "Kloster's proof covers an angel with fewer moves than that of power 2.",
            Standing::Cited,
            "His angel moves only two sides along its path. No weaker angel is searched here.",
        ),
        judged(
            "If an angel escapes, so does one of greater power.",
            Standing::Cited,
            "It can make the same moves.",
        ),
    ];
    let mut verdicts = steps(proof);
    let corrected = verdicts.iter().position(|verdict| *verdict == linear(&proof.linear));
    verdicts.insert(corrected.unwrap_or(verdicts.len()), linear(&Linear::new(true)));
    vec![
        heading("The published claims"),
        Block::Paragraph(text![
            "These are the article's steps and remarks, restated, with the corrections that they \
             need. Only a claim marked proved is proved here. One marked checked held in every \
             case up to the bound given, and one marked cited was not computed."
        ]),
        Block::Verdicts(verdicts.into_iter().chain(remarks).collect()),
    ]
}
