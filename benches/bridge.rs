//! The bridge benchmark: `cargo bench --bench bridge -- --help`. Answers are compared as well as
//! times.

mod harness;

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use harness::{commands, compare, ludex, run, time};
use itertools::Itertools;
use ludex::budget::Budget;
use ludex::input::playbook::{self, BUILT_IN, built_in};
use ludex::rules::bridge::{Deal, Deck, Play, Seat, View};
use ludex::solve::bridge::{Players, Sample, simulate, simulate_each};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

/// Times the double-dummy solver and the sampler against peers, and each `bridge` command.
#[derive(Parser)]
struct Arguments {
    /// A Python that has `endplay`, to compare with DDS
    #[arg(long, value_name = "PYTHON")]
    dds: Option<PathBuf>,

    /// Another solver to compare with. It takes the arguments of `benches/dds.py`, and prints as
    /// that does
    #[arg(long, value_name = "PROGRAM")]
    solver: Option<PathBuf>,

    /// A sampler to compare with. It is run as `PROGRAM SUITS RANKS POLICY 1 DEALS SEED`, where
    /// POLICY is 0 for random, 1 for rules, 2 for rules-fixed, and 4 for rules against random
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,

    /// The seed of the deals to solve
    #[arg(long, default_value = "2027")]
    seed: u64,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Some deals, and the flags to solve them with.
struct Batch(u64, &'static [&'static str]);

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, if self.1.is_empty() { "deals at no trumps" } else { "tables" })
    }
}

const BATCHES: [Batch; 2] = [Batch(1000, &[]), Batch(100, &["--table"])];

/// The flags of a simulation, and the baseline's number for its policies.
const SAMPLES: [(&str, u8); 4] =
    [("--policy random", 0), ("--policy rules", 1), ("--policy rules-fixed", 2), ("--ns rules", 4)];
const SAMPLED_DEALS: u64 = 4_000_000;

const COMMANDS: [&str; 13] = [
    "bridge points",
    "bridge simulate --policy rules",
    "bridge simulate --policy examples/policies/rules.rules",
    "bridge simulate --policy examples/policies/club.rules",
    "bridge simulate --policy benches/long.rules",
    "bridge simulate --deck 8x8 --policy club",
    "bridge simulate --each FILE",
    "bridge simulate --ns double-dummy --ew club --deals 200",
    "bridge exact --deck 2x6",
    "bridge exact --deck 2x6 --policy club",
    "bridge exact --deck 2x6 --policy double-dummy",
    "bridge exact --deck 2x6 --ns double-dummy",
    "bridge exact --deck 4x4 --policy rules",
];

fn main() {
    let Arguments { dds, solver, baseline, seed, .. } = Arguments::parse();
    commands(COMMANDS);
    if let Some(python) = dds {
        against_solver("DDS", &python, &["benches/dds.py"], seed);
    }
    if let Some(program) = solver {
        against_solver("Peer", &program, &[], seed);
    }
    if let Some(program) = baseline {
        against_sampler(&program);
    }
    against_plain_rules();
}

fn deals(count: u64, seed: u64) -> Vec<Deal> {
    let (players, mut deals) = (Players::alike(built_in("random").unwrap()), Vec::new());
    let take = |played: ludex::solve::bridge::Played| {
        deals.push(played.deal);
        Ok(())
    };
    let sample = Sample { deals: count, seed };
    simulate_each(Deck::STANDARD, &players, sample, &Budget::default(), take).unwrap();
    deals
}

fn against_solver(name: &str, program: &Path, script: &[&str], seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("deals.txt").display().to_string();
    compare(name, "one thread", &BATCHES, |&Batch(count, flags)| {
        fs::write(&file, deals(count, seed).iter().join("\n")).unwrap();
        let line = ["bridge solve --threads 1 --format csv --file", &file];
        let ours = ludex(&line.iter().chain(flags).join(" "));
        let theirs = run(program, &[script, &[&file], flags].concat()).output;
        let (seconds, answers) = theirs.split_once('\n').expect("the peer prints its time first");
        // The table follows the tricks, which are the fifth column.
        let answer = |row: &str| row.split(',').skip(4 + flags.len()).join(" ");
        assert_eq!(
            ours.output.lines().skip(1).map(answer).collect_vec(),
            answers.lines().collect_vec()
        );
        (ours.seconds, seconds.parse().unwrap())
    });
}

fn against_sampler(program: &Path) {
    for (threads, flag) in [("one thread", " --threads 1"), ("all cores", "")] {
        compare("Baseline", threads, &SAMPLES.map(|(flags, _)| flags), |flags| {
            let (_, policy) = SAMPLES.iter().find(|(known, _)| known == flags).unwrap();
            let line =
                format!("bridge simulate --deals {SAMPLED_DEALS} --format json {flags}{flag}");
            let arguments = format!("4 13 {policy} 1 {SAMPLED_DEALS} 1");
            let (ours, theirs) = (ludex(&line), run(program, &arguments.split(' ').collect_vec()));
            let found: Value = serde_json::from_str(&ours.output).unwrap();
            // The baseline prints the deals by points and tricks, 17 numbers of tricks to a row.
            let (counts, _): (Vec<u64>, Value) = serde_json::from_str(&theirs.output).unwrap();
            let tricks: u64 = (0..).zip(counts).map(|(cell, count)| cell % 17 * count).sum();
            let gap = tricks as f64 / SAMPLED_DEALS as f64 - found["mean"].as_f64().unwrap();
            assert!(gap.abs() < 6.0 * found["standard_errors"]["mean"].as_f64().unwrap());
            (ours.seconds, theirs.seconds)
        });
    }
}

fn against_plain_rules() {
    let (deals, pool) =
        (deals(2000, 1), rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    compare("Plain rules", "one thread", &BUILT_IN.map(|(name, _)| name), |name| {
        let text = BUILT_IN.iter().find(|(known, _)| known == name).unwrap().1;
        let (playbook, mut random) =
            (playbook::read(text).unwrap().playbook, Xoshiro256PlusPlus::seed_from_u64(1));
        let mut play_out = |deal: &Deal| {
            let mut play = Play::new(deal, None, Seat::West);
            for _ in 0..4 * deal.tricks() {
                let cards = View::of(&play).choices(&playbook);
                play.play(cards[random.random_range(0..cards.len())]).unwrap();
            }
            play.north_south_tricks()
        };
        let (plain, tricks) = time(|| deals.iter().map(&mut play_out).sum::<usize>());
        let (players, sample) =
            (Players::alike(built_in(name).unwrap()), Sample { deals: 2000, seed: 1 });
        let (ours, found) = pool.install(|| {
            time(|| simulate(Deck::STANDARD, &players, sample, &Budget::default()).unwrap())
        });
        let gap = tricks as f64 / 2000.0 - found.statistics.mean.approximate();
        assert!(gap.abs() < 6.0 * found.standard_errors.mean);
        (ours, plain)
    });
}
