//! Writes a labelled folder of SET tables with seeded random decks, for `accuracy` to score.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use gamevision_scenes::set::{self, Look};
use serde_json::json;

/// Writes a labelled folder of SET tables with seeded random decks, for `accuracy` to score.
#[derive(Parser)]
struct Arguments {
    /// Gets the pictures and `images.jsonl`
    folder: PathBuf,
    #[arg(long, value_enum, default_value_t = Decks::HeldOut)]
    decks: Decks,
    /// The first seed. The tests use those below 10,000
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// How many tables of twelve cards
    #[arg(long, default_value_t = 200)]
    count: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Decks {
    /// Screens whose three shapes, three inks and middle fill were left out of training
    HeldOut,
    /// Screens with other artwork, of the kinds that were trained on
    Invented,
    /// Screens with the standard symbols
    Drawn,
    /// Photos of the standard deck
    Printed,
    /// The same, with reflections that wash out from half of the contrast to all
    Glare,
    /// The same, with 1.1 to 1.6 times the light that makes paper white
    Overexposed,
}

fn main() -> Result<()> {
    let Arguments { folder, decks, seed, count } = Arguments::parse();
    fs::create_dir_all(&folder)?;
    let mut manifest = String::new();
    for seed in (seed..=u64::MAX).take(count) {
        let (look, tag) = match decks {
            Decks::HeldOut => (Look::held_out(seed), "nonstandard"),
            Decks::Invented => (Look::invented(seed), "nonstandard"),
            Decks::Drawn => (Look::screen(seed), "standard"),
            Decks::Printed => (Look::photo(seed), "standard"),
            Decks::Glare => (Look::glaring(seed), "standard"),
            Decks::Overexposed => (Look::overexposed(seed), "standard"),
        };
        let (cards, file) = (set::deal(12, seed), format!("table-{seed:04}.png"));
        set::render(&cards, &look).picture.save(folder.join(&file))?;
        let cards: Vec<String> = cards.iter().map(ToString::to_string).collect();
        let style = format!("{:?}", look.deck.fills[1].texture).to_lowercase();
        let entry = json!({"file": file, "style": style, "tags": [tag], "truth": {"cards": cards}});
        writeln!(manifest, "{entry}")?;
    }
    Ok(fs::write(folder.join("images.jsonl"), manifest)?)
}
