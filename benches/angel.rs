//! The angel benchmark: `cargo bench --bench angel -- --help`. Answers are compared as well as
//! times.

mod harness;

use std::fmt;
use std::path::{Path, PathBuf};

use clap::Parser;
use harness::{commands, compare, ludex, run, time};
use ludex::budget::Budget;
use ludex::rules::angel::{Arena, Chase, Pace, Piece, Player};
use ludex::rules::loopy::Outcome;
use ludex::solve::angel::solve;
use ludex::solve::loopy::{self, Goal};
use serde_json::Value;

/// Times the runner's search against a peer, each `angel` command, and finite boards against the
/// plain rules.
#[derive(Parser)]
struct Arguments {
    /// A search to compare with. It is run as `PROGRAM DEPTH POWER MOST_STEPS BURNS HEAD_START`,
    /// and prints JSON with `rows` like the `turns` of `ludex angel search`, and `violations` like
    /// its `failures`
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The depth, power, pace, burns and head start of a search.
struct Case(u32, u32, Pace, u32, u32);

/// The arguments after `ludex angel search`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(depth, power, pace, burns, head_start) = self;
        write!(f, "--depth {depth} --pace {pace}")?;
        let flags = [("power", power, 2), ("burns", burns, 1), ("head-start", head_start, 0)];
        let mut given = flags.into_iter().filter(|(_, value, default)| value != default);
        given.try_for_each(|(flag, value, _)| write!(f, " --{flag} {value}"))
    }
}

const REAL_GAME: [Case; 4] = [
    Case(10, 2, Pace::Far, 1, 0),
    Case(11, 2, Pace::Capped, 1, 0),
    Case(15, 2, Pace::Steady, 1, 0),
    Case(11, 2, Pace::Far, 1, 0),
];

const CONTROLS: [Case; 10] = [
    Case(9, 3, Pace::Far, 1, 0),
    Case(13, 1, Pace::Far, 1, 0),
    Case(8, 2, Pace::Far, 1, 3),
    Case(13, 2, Pace::Steady, 1, 3),
    Case(7, 2, Pace::Capped, 2, 0),
    Case(5, 2, Pace::Far, 3, 0),
    Case(11, 2, Pace::Steady, 2, 0),
    Case(10, 2, Pace::Steady, 3, 0),
    Case(21, 1, Pace::Steady, 1, 0),
    Case(2, 3, Pace::Far, 8, 0),
];

const COMMANDS: [&str; 12] = [
    "angel prove --certificate FILE",
    "check FILE",
    "angel search --depth 16",
    "angel search --depth 19 --pace steady",
    "angel play",
    "angel play --devil random --turns 1000",
    "angel play --devil every --turns 5",
    "angel solve --piece duke --board 45x45",
    "angel solve --piece king --board 9x9 --burns 2",
    "angel solve --piece angel2 --board 21x21",
    "angel solve --piece king --board 19x19 --certificate FILE",
    "check FILE",
];

/// A piece, the side of its board, and the burns.
struct Board(Piece, u32, u32);

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--piece {} --board {1}x{1} --burns {2}", self.0, self.1, self.2)
    }
}

const BOARDS: [Board; 3] =
    [Board(Piece::Duke, 6, 1), Board(Piece::Duke, 5, 2), Board(Piece::Angel(1), 5, 2)];

fn main() {
    let Arguments { baseline, bench } = Arguments::parse();
    if !bench {
        return;
    }
    if let Some(program) = baseline {
        for cases in [&REAL_GAME[..], &CONTROLS] {
            compare("Baseline", "all cores", cases, |case| against(&program, case));
        }
    }
    // A child process starts out with its parent's peak memory, so these come before library calls.
    commands(COMMANDS);
    compare("Plain rules", "all cores", &BOARDS, against_plain);
}

fn against(program: &Path, case: &Case) -> (f64, f64) {
    let &Case(depth, power, pace, burns, head_start) = case;
    let most_steps = Chase { power, pace, burns, head_start }.most_steps().min(999) as u32;
    let ours = ludex(&format!("angel search {case} --format json"));
    let theirs =
        run(program, &[depth, power, most_steps, burns, head_start].map(|n| n.to_string()));
    let [found, mut known]: [Value; 2] =
        [&ours, &theirs].map(|run| serde_json::from_str(&run.output).expect("it prints JSON"));
    for row in known["rows"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        row.remove("turn");
    }
    assert_eq!(found["turns"], known["rows"], "{case}");
    for (name, failures) in found["failures"].as_object().expect("it has failures") {
        assert_eq!(*failures, known["violations"][name], "{case}: {name}");
    }
    (ours.seconds, theirs.seconds)
}

/// Both through the library. The general engine is asked only about the devil's first move.
fn against_plain(&Board(piece, side, burns): &Board) -> (f64, f64) {
    let (arena, budget) =
        (Arena::new(piece, [side; 2], burns).expect("it is valid"), Budget::default());
    let (ours, winner) = time(|| solve(&arena, &budget).solution.devil_first);
    let start = arena.start(Player::Devil);
    let (theirs, outcome) = time(|| {
        loopy::solve(&arena, &start, Goal::default(), &budget)
            .ok()
            .and_then(|it| it.solution.outcome)
    });
    assert_eq!(winner.map(|winner| winner == Player::Devil), outcome.map(|it| it == Outcome::Win));
    (ours, theirs)
}
