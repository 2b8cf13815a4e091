//! The SET solver, on tables from a game's usual twelve cards to the whole deck.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use gamevision_set::{Card, Puzzle};

fn table(size: usize) -> Puzzle {
    let mut deck: Vec<Card> = Card::deck().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut deck);
    Puzzle::new(deck.into_iter().take(size)).expect("a deck's cards all differ")
}

fn solver(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("set");
    for size in [12, 21, 81] {
        let table = table(size);
        group.bench_function(BenchmarkId::new("all sets", size), |bencher| {
            bencher.iter(|| black_box(&table).solve());
        });
        group.bench_function(BenchmarkId::new("disjoint sets", size), |bencher| {
            bencher.iter(|| black_box(&table).disjoint_sets());
        });
    }
    group.finish();
}

criterion_group!(benches, solver);
criterion_main!(benches);
