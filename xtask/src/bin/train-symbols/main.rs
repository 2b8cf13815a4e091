//! Trains the network that reads SET's symbols, on generated pictures alone.

#[path = "../../../../gamevision-set/src/vision/detect/mod.rs"]
#[allow(dead_code, reason = "the reader uses the rest")]
mod detect;
mod examples;
mod fit;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;

use crate::detect::network::{MAGIC, Network, QUANTUM};

/// Trains the network that reads SET's symbols, on generated pictures alone.
#[derive(Parser)]
struct Arguments {
    /// Where to write the weights
    #[arg(long, default_value = "gamevision-set/data/symbols.bin")]
    out: PathBuf,
    /// How many tables to draw
    #[arg(long, default_value_t = 4000)]
    tables: u64,
    /// How many times to go through their patches
    #[arg(long, default_value_t = 10)]
    epochs: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rng = &mut Rng::with_seed(arguments.seed);
    let mut examples = Vec::new();
    for _ in 0..arguments.tables {
        examples.extend(examples::from_one_table(rng)?);
    }
    let symbols = examples.iter().filter(|example| example.truth.is_some()).count();
    println!("{} patches, of which {symbols} show a symbol", examples.len());
    let network = fit::fit(&mut examples, arguments.epochs, rng);
    std::fs::write(&arguments.out, to_bytes(&network))
        .with_context(|| arguments.out.display().to_string())
}

fn to_bytes(network: &Network) -> Vec<u8> {
    let values = network.layers.iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases));
    let values = values.flat_map(|value| ((value / QUANTUM).round() as i16).to_le_bytes());
    MAGIC.iter().copied().chain(values).collect()
}
