//! Writes labelled examples for a network to standard output, without end. `xtask/train` reads them.
//!
//! Pictures come from `scenes`, and go through the reader's own cropping code. An example is the
//! network's input, a byte a value, and then its targets as little-endian `f32`, in the order of
//! its heads in `xtask/train/models.py`, for each place. A target that is NaN teaches nothing.

mod card_detector;
mod cards;
mod cells;
mod collage;
mod games;
mod lines;
mod text_detector;
mod tiles;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad, Vector};
use gamevision_core::ndarray::Array3;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::library::{self, Library, Part};
use gamevision_scenes::set::Silhouettes;

/// Writes labelled examples for a network to standard output.
#[derive(Parser)]
struct Arguments {
    /// Without one, prints the Debian packages that hold the fonts and sprites
    model: Option<Model>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Draw with the fonts and sprites that are held out of training
    #[arg(long)]
    held_out: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    TextDetector,
    Lines,
    Cells,
    Tiles,
    CardDetector,
    Cards,
    Games,
}

/// What scenes are drawn with.
struct Sources {
    library: Library,
    silhouettes: Silhouettes,
}

struct Example {
    input: Array3<u8>,
    targets: Vec<f32>,
}

const UNTAUGHT: f32 = f32::NAN;

fn main() -> Result<()> {
    let Arguments { model, seed, held_out } = Arguments::parse();
    let Some(model) = model else {
        println!("{}", library::packages().join(" "));
        return Ok(());
    };
    let library = Library::load(if held_out { Part::HeldOut } else { Part::Training })?;
    let sources = &Sources { silhouettes: Silhouettes::new(&library), library };
    let (rng, mut out) = (&mut Rng::with_seed(seed), BufWriter::new(io::stdout().lock()));
    loop {
        let examples = match model {
            Model::TextDetector => text_detector::examples(sources, rng),
            Model::Lines => lines::examples(&sources.library, rng)?,
            Model::Cells => cells::examples(&sources.library, rng)?,
            Model::Tiles => tiles::examples(&sources.library, rng)?,
            Model::CardDetector => card_detector::examples(sources, rng),
            Model::Cards => cards::examples(sources, rng)?,
            Model::Games => games::examples(&sources.library, rng)?,
        };
        for Example { input, targets } in examples {
            out.write_all(&input.into_raw_vec_and_offset().0)?;
            targets.iter().try_for_each(|target| out.write_all(&target.to_le_bytes()))?;
        }
    }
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
