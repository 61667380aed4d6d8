//! `ludex angel prove`

use clap::Args;
use ludex::report::angel::ProofPage;
use ludex::solve::angel::{Scope, prove};

use super::chase::positive;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
A certificate covers the linear step and the counterexamples. The searches are rerun, not certified.

Examples:
  ludex angel prove
  ludex angel prove --printed
  ludex angel prove --depth 15 --certificate angel.jsonl")]
pub struct Prove {
    /// Take inequality [3] as the article prints it, which is backwards
    #[arg(long)]
    printed: bool,

    /// The turns of the real game to search
    #[arg(long, value_name = "T", default_value_t = Scope::default().depth)]
    #[arg(allow_negative_numbers = true, value_parser = positive)]
    depth: usize,

    /// The turns of each control to search
    #[arg(long, value_name = "T", default_value_t = Scope::default().control_depth)]
    #[arg(allow_negative_numbers = true, value_parser = positive)]
    control_depth: usize,

    /// The squares of the largest polyomino; at least 4 are tried
    #[arg(long, value_name = "S", default_value_t = Scope::default().size)]
    #[arg(allow_negative_numbers = true, value_parser = positive)]
    size: usize,

    /// The turns of Kloster's angel in its window
    #[arg(long, value_name = "T", default_value_t = Scope::default().window_depth)]
    #[arg(allow_negative_numbers = true, value_parser = positive)]
    window_depth: usize,
}

impl Run for Prove {
    fn keys(&self) -> &'static [&'static str] {
        &["contradiction"]
    }

    fn certifies(&self) -> bool {
        true
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some("the depth")
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let &Self { printed, depth, control_depth, size, window_depth } = self;
        let scope = Scope { depth, control_depth, size, window_depth };
        let mut page = ProofPage::new(prove(printed, scope, &session.budget)?);
        if let Some(file) = session.certificate() {
            file.write(|out| page.proof.certify(out))?;
            page.certificate = file.name();
        }
        session.show(&page, page.complaint())
    }
}
