//! Writes a labelled folder of Tents boards in seeded random looks, for `accuracy` to score.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use gamevision_scenes::tents::{self, Board, Cells, Look};
use serde_json::{Value, json};

/// Writes a labelled folder of Tents boards in seeded random looks, for `accuracy` to score.
#[derive(Parser)]
struct Arguments {
    /// Gets the pictures and `images.jsonl`
    folder: PathBuf,
    /// The first seed. The reader was tuned on those below 10,000
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// How many pictures
    #[arg(long, default_value_t = 300)]
    count: usize,
}

fn main() -> Result<()> {
    let Arguments { folder, seed, count } = Arguments::parse();
    fs::create_dir_all(&folder)?;
    let mut manifest = String::new();
    for seed in (seed..=u64::MAX).take(count) {
        let (board, look) = tents::random(seed);
        let file = format!("look-{seed:04}.png");
        tents::render(&board, &look).picture.save(folder.join(&file))?;
        writeln!(manifest, "{}", entry(&file, &board, &look))?;
    }
    Ok(fs::write(folder.join("images.jsonl"), manifest)?)
}

fn entry(file: &str, board: &Board, look: &Look) -> Value {
    let marks = board.row_strings();
    let grid: Vec<_> = marks.iter().map(|row| row.replace(['A', '-'], ".")).collect();
    let is_played = marks != grid;
    let mut tags = vec![
        format!("page-{:?}", look.page),
        format!("plate-{:?}", look.plate),
        format!("tree-{:?}", look.tree),
    ];
    tags.extend(is_played.then(|| "played".to_owned()));
    tags.extend(board.row_clues.contains(&None).then(|| "hidden-clues".to_owned()));
    json!({
        "file": file,
        "style": if let Cells::Tiles { .. } = look.cells { "tiles" } else { "ruled" },
        "tags": tags.iter().map(|tag| tag.to_lowercase()).collect::<Vec<_>>(),
        "truth": {
            "rows": board.row_clues,
            "cols": board.column_clues,
            "grid": grid,
            "marks": is_played.then_some(marks),
        },
    })
}
