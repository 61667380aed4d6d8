//! Certificates about Conway's angel.

pub mod arena;
pub mod proof;

use serde::{Deserialize, Serialize};

/// These games have one question each.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoQuery {}
