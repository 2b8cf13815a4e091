//! Times the network runtime on each instruction set.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use gamevision_core::ndarray::Array3;
use gamevision_core::network::Network;
use gamevision_core::simd::InstructionSet;

/// Runs are repeated for this long, and the fastest counts.
const TURN: Duration = Duration::from_millis(300);

/// Prints a network's milliseconds, and its billions of multiplications a second.
#[derive(Parser)]
struct Arguments {
    /// A `.model` file
    model: PathBuf,
    width: usize,
    height: usize,
    channels: usize,
}

fn main() -> Result<()> {
    let Arguments { model, width, height, channels } = Arguments::parse();
    let network = Network::from_bytes(&std::fs::read(model)?)?;
    let mut rng = fastrand::Rng::with_seed(1);
    let input = Array3::from_shape_simple_fn((height, width, channels), || rng.u8(..));
    for set in InstructionSet::available() {
        let (turn, mut best) = (Instant::now(), Duration::MAX);
        while turn.elapsed() < TURN {
            let start = Instant::now();
            black_box(set.run(|| network.run(input.view()))?);
            best = best.min(start.elapsed());
        }
        let rate = network.multiplications(width, height) as f64 / best.as_secs_f64() / 1e9;
        println!("{set}\t{:.4}\t{rate:.1}", 1e3 * best.as_secs_f64());
    }
    Ok(())
}
