//! Every primitive on a generated screenshot, in both forms, on each instruction set.
//!
//! `cargo bench -p gamevision-benches --bench primitives -- AVX2/canny` picks some by name.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use gamevision_benches::primitives::{Pictures, Workload};
use gamevision_core::edges::{self, Norm};
use gamevision_core::simd::InstructionSet;
use gamevision_core::threshold::{self, Polarity};
use gamevision_core::{Result, color, pixels};
use gamevision_scenes::tents::{self, Board, Look};

fn main() -> Result<()> {
    let pictures: &_ = Box::leak(Box::new(screenshot()?));
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(10)
        .configure_from_args();
    for set in InstructionSet::available() {
        let mut group = criterion.benchmark_group(set.name());
        group.throughput(Throughput::Elements(pictures.gray.len() as u64));
        for workload in Workload::all() {
            for (form, mut call) in workload.calls(pictures)? {
                group.bench_function(BenchmarkId::new(&workload.name, form), |bencher| {
                    set.run(|| bencher.iter(|| call().expect("the workload suits the picture")));
                });
            }
        }
    }
    criterion.final_summary();
    Ok(())
}

fn screenshot() -> Result<Pictures> {
    let picture = tents::render(&Board::planted(12, 12, 1), &Look::phone()).picture;
    let rgb = pixels::rgb_view(&picture).to_owned();
    let gray = color::gray(rgb.view())?;
    let (mask, _) = threshold::otsu(gray.view(), Polarity::Bright);
    let edges = edges::canny(gray.view(), 50.0, 150.0, Norm::L1)?;
    Ok(Pictures { rgb, gray, mask, edges })
}
