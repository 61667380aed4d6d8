//! The commands in the README and the manual work, and print what is shown.

use std::fs;

use tempfile::tempdir;

use crate::cli::run;
use crate::project;

/// In a `console` block, each `$ ludex` line is run. The lines after it must begin its output.
#[test]
fn console_examples_are_true() {
    let pages = fs::read_dir(project().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages.chain([project().join("README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempdir().unwrap());
        let blocks =
            text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("$ ludex ").skip(1)) {
            let (arguments, shown) = example.split_once('\n').unwrap();
            let output = run(folder.path(), arguments);
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(
                printed.starts_with(shown.trim_end()),
                "{}: ludex {arguments}\n{printed}",
                page.display()
            );
            let status = if shown.starts_with("undecided") { 3 } else { 0 };
            assert_eq!(output.status.code(), Some(status), "ludex {arguments}");
            examples += 1;
        }
    }
    assert!(examples > 0);
}
