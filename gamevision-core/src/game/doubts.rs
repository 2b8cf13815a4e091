//! Doubts as a report has them, so that they outlast being saved, corrected and solved again.
//!
//! Each carries a checksum of what was read at its place. Once that differs, the user has mended it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Puzzle;
use crate::{Doubt, DoubtKind, Error, Result, text};

/// A [`Doubt`] of any game. In JSON it is that doubt with a `checksum`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedDoubt {
    kind: DoubtKind,
    place: Value,
    #[serde(default)]
    alternatives: Vec<String>,
    message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<u32>,
}

impl ReportedDoubt {
    /// The doubts of the reading that gave `puzzle`.
    pub(super) fn of_reading(doubts: &[Doubt<impl Serialize>], puzzle: &impl Puzzle) -> Vec<Self> {
        let reported = |doubt: &Doubt<_>| {
            let place = serde_json::to_value(doubt.place()).unwrap_or_default();
            Self {
                kind: doubt.kind(),
                alternatives: doubt.alternatives().to_vec(),
                message: doubt.message().to_owned(),
                checksum: Some(checksum(puzzle, &place)),
                place,
            }
        };
        doubts.iter().map(reported).collect()
    }

    /// The doubts in the text that gave `puzzle`, but for those whose place has been changed. Only
    /// a report has any.
    pub(super) fn of_text(source: &str, puzzle: &impl Puzzle) -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        struct Report {
            doubts: Option<Vec<ReportedDoubt>>,
        }

        if !text::has_json_key(source, "doubts") {
            return Ok(Vec::new());
        }
        // A title or a code fence may stand around it.
        let lines = text::lines(source).map(|(_, line)| line.trim_start());
        let lines = lines.skip_while(|line| !line.starts_with('{'));
        let json: String =
            lines.filter(|it| !text::is_comment(it) && !text::is_markup(it)).collect();
        let Report { doubts } = serde_json::from_str(&json).map_err(|cause| Error::Damaged {
            format: "JSON",
            reason: format!("in its `doubts`, {cause}"),
        })?;
        let mut doubts = doubts.unwrap_or_default();
        doubts.retain(|it| it.checksum.is_none_or(|read| read == checksum(puzzle, &it.place)));
        Ok(doubts)
    }

    /// Why it is in doubt.
    pub fn kind(&self) -> DoubtKind {
        self.kind
    }
}

impl fmt::Display for ReportedDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// FNV-1a, since the standard library's hashes may change from one release to the next.
fn checksum(puzzle: &impl Puzzle, place: &Value) -> u32 {
    let read = puzzle.text_at(&place.to_string()).unwrap_or_else(|| puzzle.to_string());
    read.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
