//! The layers import in one direction, and the trusted base is as small as the manual says.

use std::fs;
use std::path::Path;

use crate::project;

/// Each layer may import only those after it.
const LAYERS: [&str; 7] = ["report", "input", "solve", "check", "rules", "exact", "budget"];
const TRUSTED: [&str; 3] = ["check", "rules", "exact"];

fn sources(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).into_iter().collect(),
    }
}

/// The lines of a layer that are neither blank nor comments.
fn code(layer: &str) -> Vec<String> {
    let text = sources(&project().join("src").join(layer)).join("\n");
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    lines.map(str::to_owned).collect()
}

#[test]
fn imports_point_down() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let code = code(layer);
        assert!(!code.is_empty(), "{layer} has no code");
        for line in code {
            let names = |above: &&str| {
                line.contains(&format!("crate::{above}"))
                    || line.contains(&format!("super::{above}"))
            };
            // A braced or starred import from the root could hide any layer.
            let hides = line.contains("crate::{") || line.contains("crate::*");
            assert!(!hides && !LAYERS[..index].iter().any(names), "{layer} has `{line}`");
        }
    }
}

#[test]
fn the_trusted_base_is_safe_and_of_the_stated_size() {
    let code: Vec<String> = TRUSTED.into_iter().flat_map(code).collect();
    assert!(code.iter().all(|line| !line.contains("unsafe")));
    let stated = format!("about {} lines", (code.len() + 50) / 100 * 100);
    let manual = fs::read_to_string(project().join("docs/certificates.md")).unwrap();
    assert!(manual.contains(&stated), "docs/certificates.md should say {stated:?}");
}
