//! The word search: a small path board, one to cover, line grids of growing size, and a cold start.

use std::hint::black_box;
use std::time::Instant;

use criterion::{BenchmarkId, Criterion, Throughput};
use gamevision_words::{Dictionary, Puzzle, Rules};

/// Each letter about as often as English uses it, so that many walks go deep.
const LETTERS: &str = "EEEEEEEEEEEETTTTTTTTTAAAAAAAAOOOOOOOIIIIIIINNNNNNNSSSSSSHHHHHRRRRRRDDDDLLLL\
                       CCCUUUMMWWFFGGYYPPBVKJXQZ";

fn grid(side: usize, seed: u64) -> Puzzle {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut letter = || &LETTERS[rng.usize(..LETTERS.len())..][..1];
    let rows = (0..side).map(|_| (0..side).map(|_| letter()).collect::<Vec<_>>());
    Puzzle::from_rows(rows).expect("the grid is square and within the limits")
}

fn paths(criterion: &mut Criterion) {
    let boards: Vec<_> = (0..64).map(|seed| grid(4, seed).with_rules(Rules::Path)).collect();
    let mut boards = boards.iter().cycle();
    criterion.bench_function("words/path 4x4", |bencher| {
        bencher.iter(|| boards.next().map(Puzzle::solve));
    });
}

/// Boards of 6 by 8 cells, along whose rows eight words wind to and fro.
fn covers(criterion: &mut Criterion) {
    let board = |seed| {
        let mut words =
            ["GARDEN", "MOON", "ELEPHANT", "TIGER", "KITCHEN", "BRIDGE", "PIANO", "LIBRARY"];
        fastrand::Rng::with_seed(seed).shuffle(&mut words);
        let mut letters = Vec::from_iter(words.concat().chars().map(String::from));
        letters.chunks_mut(6).step_by(2).for_each(<[_]>::reverse);
        Puzzle::from_rows(letters.chunks(6)).expect("the rows are alike").with_rules(Rules::Cover)
    };
    let boards: Vec<_> = (0..16).map(board).collect();
    let mut boards = boards.iter().cycle();
    criterion.bench_function("words/cover 6x8", |bencher| {
        bencher.iter(|| boards.next().map(Puzzle::solve));
    });
}

/// The time is linear in the cells if the throughput doesn't fall.
fn lines(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("words/line");
    group.sample_size(10);
    for side in [100, 300, 1000] {
        let puzzle = grid(side, 0);
        group.throughput(Throughput::Elements((side * side) as u64));
        group.bench_function(BenchmarkId::from_parameter(side), |b| b.iter(|| puzzle.solve()));
    }
    group.finish();
}

fn main() {
    // This happens once in a process, so criterion can't repeat it.
    let start = Instant::now();
    black_box(Dictionary::english().commonness("bark"));
    println!("words/first use of the dictionary: {:?}", start.elapsed());

    let mut criterion = Criterion::default().configure_from_args();
    paths(&mut criterion);
    covers(&mut criterion);
    lines(&mut criterion);
    criterion.final_summary();
}
