//! Numbers the components of a mask's runs, by union-find over runs that touch from row to row.

use super::{Connectivity, Runs};

/// Writes each run's component into `labels`, counting from 0 in the order of first pixels, and
/// returns the number of components.
pub(super) fn label_runs(runs: &Runs, connectivity: Connectivity, labels: &mut Vec<u32>) -> usize {
    link_runs(runs, connectivity, labels);
    // A parent comes before its children, so it has its label by the time that they ask.
    let mut count = 0;
    for run in 0..labels.len() {
        let parent = labels[run] as usize;
        labels[run] = count;
        labels[run] = labels[parent];
        count += u32::from(parent == run);
    }
    count as usize
}

/// Gives each run an earlier run of its component as its parent. A first run is its own.
fn link_runs(runs: &Runs, connectivity: Connectivity, parents: &mut Vec<u32>) {
    let all = runs.all();
    let reach = u32::from(connectivity == Connectivity::Eight);
    parents.clear();
    parents.extend(0..all.len() as u32);
    let mut above = 0..0;
    for row in runs.rows() {
        let (mut upper, mut lower) = (above.start, row.start);
        while upper < above.end && lower < row.end {
            let ([upper_start, upper_end], [start, end]) = (all[upper], all[lower]);
            if (upper_start < end + reach) & (start < upper_end + reach) {
                if parents[lower] as usize == lower {
                    parents[lower] = parents[upper];
                } else {
                    unite(parents, upper as u32, lower as u32);
                }
            }
            upper += usize::from(upper_end <= end);
            lower += usize::from(end <= upper_end);
        }
        above = row;
    }
}

/// Rem's algorithm: climbs both trees at once, splicing the later into the earlier on the way.
fn unite(parents: &mut [u32], mut one: u32, mut other: u32) {
    loop {
        let (one_parent, other_parent) = (parents[one as usize], parents[other as usize]);
        if one_parent == other_parent {
            return;
        }
        if one_parent < other_parent {
            std::mem::swap(&mut one, &mut other);
        }
        let later = one_parent.max(other_parent);
        parents[one as usize] = one_parent.min(other_parent);
        if one == later {
            return;
        }
        one = later;
    }
}
