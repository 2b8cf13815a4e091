//! Trains core's glyph classifier on glyphs rendered from open fonts, and measures it on others.
//!
//! ```sh
//! sudo apt-get install $(cargo run --release -p xtask --bin train-glyphs -- --packages)
//! cargo run --release -p xtask --bin train-glyphs
//! ```

mod adam;
mod camera;
mod chance;
mod evaluation;
mod examples;
mod fonts;
mod layer;
mod network;
mod outline;
mod subjects;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use gamevision_core::ocr::Glyph;
use gamevision_core::pixels;
use ndarray::Array2;

use crate::examples::Example;
use crate::fonts::Fonts;
use crate::network::Network;

const MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../gamevision-core/data/glyphs.model");
const BATCH: usize = 96;
const PEAK_RATE: f32 = 2.5e-3;
const WARM_UP_STEPS: f32 = 200.0;
const TRIALS_PER_FAMILY: usize = 8000;

/// Trains the embedded glyph classifier.
#[derive(Parser)]
struct Arguments {
    /// How many glyphs to learn from.
    #[arg(long, default_value_t = 4_800_000)]
    examples: usize,
    /// The seed of every random choice.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the model.
    #[arg(long, default_value = MODEL)]
    out: PathBuf,
    /// Only write a picture of some training glyphs.
    #[arg(long, value_name = "PNG")]
    sheet: Option<PathBuf>,
    /// Only print the Debian packages that hold the fonts.
    #[arg(long)]
    packages: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if arguments.packages {
        println!("{}", fonts::packages().join(" "));
        return Ok(());
    }
    let fonts = Fonts::load()?;
    let mut rng = Rng::with_seed(arguments.seed);
    if let Some(path) = &arguments.sheet {
        return write_sheet(&fonts, path, &mut rng);
    }
    println!("{} families to learn from, {} left out", fonts.training.len(), fonts.left_out.len());
    let mut test_rng = rng.fork();
    let mut network = train(&fonts, arguments.examples / BATCH, &mut rng);
    calibrate_and_report(&mut network, &fonts, &mut test_rng);
    std::fs::write(&arguments.out, network.to_bytes())
        .with_context(|| arguments.out.display().to_string())
}

fn glyph_side() -> usize {
    Glyph::from_ink(Array2::zeros((0, 0)).view()).pixels().nrows()
}

fn train(fonts: &Fonts, steps: usize, rng: &mut Rng) -> Network {
    let mut network = Network::new(glyph_side(), rng);
    let report_every = steps.div_ceil(20);
    let mut loss = 0.0;
    for step in 1..=steps {
        let rate = PEAK_RATE * (step as f32 / WARM_UP_STEPS).min(1.0 - step as f32 / steps as f32);
        loss += network.learn(&examples::draw(BATCH, &fonts.training, &fonts.icons, rng), rate);
        if step % report_every == 0 {
            println!("step {step} of {steps}: loss {:.4}", loss / report_every as f32);
            loss = 0.0;
        }
    }
    network
}

fn calibrate_and_report(network: &mut Network, fonts: &Fonts, rng: &mut Rng) {
    let sample = examples::draw(2 * TRIALS_PER_FAMILY, &fonts.left_out, &fonts.icons, rng);
    let sharpness = evaluation::best_sharpness(&evaluation::trials(network, &sample));
    network.sharpen(sharpness);
    println!(
        "scores scaled by {sharpness}; on fresh glyphs of the families left out, degraded as in training:"
    );
    let mut all = Vec::new();
    for family in fonts.left_out.chunks(1) {
        let trials = evaluation::trials(
            network,
            &examples::draw(TRIALS_PER_FAMILY, family, &fonts.icons, rng),
        );
        println!("{:<24} {}", family[0].name, evaluation::accuracies(&trials));
        all.extend(trials);
    }
    println!("{:<24} {}", "all", evaluation::accuracies(&all));
    evaluation::print_reliability(&all);
}

/// Writes a square of glyphs, sorted by class.
fn write_sheet(fonts: &Fonts, path: &Path, rng: &mut Rng) -> Result<()> {
    const ACROSS: usize = 48;
    let mut shown: Vec<Example> =
        examples::draw(ACROSS * ACROSS, &fonts.training, &fonts.icons, rng);
    shown.sort_by_key(|example| example.class);
    let side = glyph_side();
    let mut sheet = Array2::zeros((ACROSS * side, ACROSS * side));
    for (mut place, example) in sheet.exact_chunks_mut((side, side)).into_iter().zip(&shown) {
        place.assign(&example.glyph.pixels());
    }
    pixels::into_gray_image(sheet).save(path).with_context(|| path.display().to_string())
}
