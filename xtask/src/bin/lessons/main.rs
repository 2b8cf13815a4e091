//! Writes labelled examples for a network to standard output. `xtask/train` reads them.
//!
//! Pictures come from `scenes`, and go through the reader's own cropping code. An example is the
//! network's input, a byte a value, and then its targets as little-endian `f32`, in the order of
//! its heads in `xtask/train/models.py`. A target that is NaN teaches nothing.

mod cells;
mod games;
mod glyphs;
mod symbols;
mod tiles;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad, Vector};
use gamevision_core::ocr::training::Form;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::library::{self, Library, Part};
use gamevision_scenes::scripts;

/// Writes labelled examples for a network to standard output.
#[derive(Parser)]
struct Arguments {
    /// Without one, prints the Debian packages that hold the fonts and sprites
    model: Option<Model>,
    #[arg(long, default_value_t = 1000)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw with the fonts and sprites that are held out of training
    #[arg(long)]
    held_out: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    Glyphs,
    Cells,
    Tiles,
    Symbols,
    Games,
}

struct Example {
    input: Vec<i8>,
    targets: Vec<f32>,
}

const UNTAUGHT: f32 = f32::NAN;

fn main() -> Result<()> {
    let Arguments { model, count, seed, held_out } = Arguments::parse();
    let Some(model) = model else {
        println!("{}", library::packages().join(" "));
        return Ok(());
    };
    let library = Library::load(if held_out { Part::HeldOut } else { Part::Training })?;
    let (rng, mut out) = (&mut Rng::with_seed(seed), BufWriter::new(io::stdout().lock()));
    let mut left = count;
    while left > 0 {
        let examples = match model {
            Model::Glyphs => glyphs::examples(&library, rng),
            Model::Cells => cells::examples(&library, rng)?,
            Model::Tiles => tiles::examples(&library, rng)?,
            Model::Symbols => symbols::examples(rng)?,
            Model::Games => games::examples(&library, rng)?,
        };
        for Example { input, targets } in examples.iter().take(left) {
            out.write_all(&input.iter().map(|&value| value as u8).collect::<Vec<_>>())?;
            targets.iter().try_for_each(|target| out.write_all(&target.to_le_bytes()))?;
        }
        left = left.saturating_sub(examples.len());
    }
    Ok(out.flush()?)
}

/// The targets for a character's shape and its accent.
fn form(character: char) -> [f32; 2] {
    if scripts::is_foreign(character) {
        return [form(char::REPLACEMENT_CHARACTER)[0], UNTAUGHT];
    }
    let Form { shape, accent } = Form::of(character).expect("scenes draw what the readers know");
    [shape as f32, accent as f32]
}

/// A square as an imperfect lattice gives it: a little turned, stretched and sheared.
fn askew(center: Point, side: f32, rng: &mut Rng) -> Quad {
    let mut axis = || [rng.around(0.12).exp(), rng.around(0.1)].map(|part| part * side / 2.0);
    let [across, down] = [Vector::from(axis()), Vector::from(axis()).yx()];
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    Quad::new(corners.map(|(x, y)| center + across * x + down * y))
}

/// The same area, with another corner first.
fn turned(quad: Quad, quarters: usize) -> Quad {
    let mut corners = quad.corners();
    corners.rotate_left(quarters);
    Quad::new(corners)
}
