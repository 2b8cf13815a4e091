//! What Copy gives in Simon Tatham's Tents: a ruled table, with the clues to the right and below.
//!
//! It is plain text but for two marks: a tent is `//\`, and grass is blank.

use gamevision_core::text::lines;

const RULE: &str = "+---+---+";
const TENT: &str = r"//\";
const GRASS: &str = "   ";

/// The same table in plain text's marks, if `source` is one. Everything keeps its line and column.
pub(super) fn as_plain(source: &str) -> Option<String> {
    // In a table with neither dots nor tents, the blanks are empty cells.
    let has_marks = |row: &str| row.contains("| . |") || row.contains(TENT);
    if !source.contains(RULE) || !lines(source).any(|(_, line)| is_row(line) && has_marks(line)) {
        return None;
    }
    let plain = |line: &str| match line.split_once('|').filter(|_| is_row(line)) {
        Some((margin, row)) => {
            format!("{margin}|{}", row.split('|').map(mark).collect::<Vec<_>>().join("|"))
        }
        None => line.to_owned(),
    };
    Some(source.split_inclusive(['\n', '\r']).map(plain).collect())
}

fn mark(cell: &str) -> &str {
    match cell {
        TENT => " A ",
        GRASS => " - ",
        other => other,
    }
}

/// Whether the line is cells between bars, and then one clue.
fn is_row(line: &str) -> bool {
    let inside = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    inside.and_then(|inside| inside.rsplit_once('|')).is_some_and(|(cells, clue)| {
        clue.trim().parse::<u8>().is_ok()
            && cells.split('|').all(|cell| matches!(cell, TENT | GRASS | " . " | " T "))
    })
}
