//! The integration tests, in one program so that they are linked once.

mod angel;
mod angel_boards;
mod angel_certificates;
#[cfg(feature = "cli")]
mod angel_cli;
mod angel_play;
mod bridge;
#[cfg(feature = "cli")]
mod bridge_cli;
mod bridge_solver;
mod burn_files;
mod certificates;
mod chance;
#[cfg(feature = "cli")]
mod cli;
mod deal_files;
mod exact;
mod forging;
mod grundy;
mod grundy_certificates;
#[cfg(feature = "cli")]
mod grundy_cli;
mod impartial;
mod layers;
mod limits;
mod loopy;
mod mancala;
mod mancala_certificates;
#[cfg(feature = "cli")]
mod mancala_cli;
#[cfg(feature = "cli")]
mod manual;
mod orchard;
mod plain_bridge;
mod plain_mancala;
mod plain_orchard;
mod rendering;
mod reports;
mod rule_files;
mod value_files;

use proptest::test_runner::{Config, RngSeed};

/// A property test's settings: the same `cases` on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// Compares `text` with the file for `name` in `snapshots/`.
fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(project().join("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

fn project() -> &'static std::path::Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}
