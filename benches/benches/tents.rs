//! The Tents solver, explainer and generator, on puzzles that the generator makes.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use gamevision_tents::{Difficulty, Generator};

/// Each benchmark goes round this many puzzles, so that the processor can't learn one by heart.
const SEEDS: u64 = 16;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("tents");
    for (side, difficulty) in
        [(8, Difficulty::Easy), (15, Difficulty::Medium), (20, Difficulty::Expert)]
    {
        let generate = |seed| {
            let generator = Generator::new(side, side).with_difficulty(difficulty).with_seed(seed);
            generator.generate().expect("the board has room for this difficulty")
        };
        let id = |work| BenchmarkId::new(work, format!("{side}x{side} {difficulty}"));
        let puzzles: Vec<_> = (0..SEEDS).map(generate).collect();
        let mut seeds = (0..SEEDS).cycle();
        let mut seed = || black_box(seeds.next().unwrap_or_default());
        group.bench_function(id("solve"), |run| run.iter(|| puzzles[seed() as usize].solve()));
        group.bench_function(id("explain"), |run| run.iter(|| puzzles[seed() as usize].explain()));
        group.bench_function(id("generate"), |run| run.iter(|| generate(seed())));
    }
    group.finish();
    criterion.final_summary();
}
