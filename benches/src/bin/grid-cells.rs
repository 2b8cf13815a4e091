//! Scores the sorting of cells into kinds, their naming, and regions, on generated boards.

use anyhow::Result;
use clap::Parser;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Vector};
use gamevision_core::grid::{self, Lattice, Legend, Partition};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::{Cell, pixels};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::queens::{self, Look};
use gamevision_scenes::tiled::{Board, Style, Theme};
use gamevision_scenes::{degrade, wear};

/// Under this confidence a cell is in doubt.
const SURE: f32 = 0.8;

#[derive(Parser)]
struct Arguments {
    /// Boards of each look in each state.
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// The first seed.
    #[arg(long, default_value_t = 1000)]
    seed: u64,
    /// Take the looks that were tuned on, not those that were left out.
    #[arg(long)]
    tuned: bool,
}

/// What has happened to a picture.
#[derive(Clone, Copy, Debug)]
enum State {
    Clean,
    Jpeg,
    Worn,
}

/// For each cell, whether it is right, and its confidence.
type Cells = Vec<(bool, f32)>;

fn main() -> Result<()> {
    let Arguments { count, seed, tuned } = Arguments::parse();
    println!("boards right, silently wrong and needlessly doubted, when clean, JPEG and worn");
    let row = |name: String, score: &dyn Fn(State, u64) -> Result<Cells>| -> Result<()> {
        print!("{name:16}");
        for state in [State::Clean, State::Jpeg, State::Worn] {
            let mut tally = [0; 3];
            for seed in seed..seed + count {
                let cells = score(state, seed)?;
                let (is_right, is_sure) =
                    (cells.iter().all(|cell| cell.0), cells.iter().all(|cell| cell.1 >= SURE));
                let outcomes = [is_right, !is_right && is_sure, is_right && !is_sure];
                tally.iter_mut().zip(outcomes).for_each(|(sum, is_so)| *sum += u32::from(is_so));
            }
            print!("{:8}{:4}{:4}", tally[0], tally[1], tally[2]);
        }
        println!();
        Ok(())
    };
    let (themes, looks): (&[_], &[_]) =
        if tuned { (&Theme::TUNED, &Look::TUNED) } else { (&Theme::LEFT_OUT, &Look::LEFT_OUT) };
    for &theme in themes {
        row(format!("kinds, {theme:?}"), &|state, seed| {
            sorted(Style::new(theme, seed).board(pitch(seed), seed), state, seed, grid::find_kinds)
        })?;
        row(format!("names, {theme:?}"), &|state, seed| {
            named(&Style::new(theme, seed), state, seed)
        })?;
    }
    for &look in looks {
        let board = |seed| queens::board(look, 5 + seed as usize % 8, pitch(seed), seed);
        if look.has_colors() {
            row(format!("colours, {look:?}"), &|state, seed| {
                sorted(board(seed), state, seed, grid::find_regions_by_color)
            })?;
        }
        if look.has_walls() {
            row(format!("walls, {look:?}"), &|state, seed| {
                sorted(board(seed), state, seed, grid::find_regions_by_walls)
            })?;
        }
    }
    Ok(())
}

fn pitch(seed: u64) -> f32 {
    Rng::with_seed(!seed).scale(24.0..80.0)
}

/// The board in that state, and its lattice as a finder gives it: out by up to a fiftieth of a cell.
fn seen(mut board: Board, state: State, seed: u64) -> Result<(Board, Lattice)> {
    let rng = &mut Rng::with_seed(seed);
    board.picture = match state {
        State::Clean => board.picture,
        State::Jpeg => degrade::subsampled(&board.picture, rng.u8(60..90)),
        State::Worn => wear::worn(board.picture, 0.5 * board.pitch, 100.0, rng),
    };
    let [first, last] =
        [(); 2].map(|()| Vector::new(rng.around(0.02), rng.around(0.02)) * board.pitch);
    let corner = |Cell { row, column }| {
        let share = (row + column) as f32 / (board.rows + board.columns) as f32;
        Point::from(board.corner(row, column)) + first.lerp(&last, share)
    };
    let lattice = Lattice::from_fn(board.rows, board.columns, corner)?;
    Ok((board, lattice))
}

fn sorted(
    board: Board,
    state: State,
    seed: u64,
    sort: fn(ArrayView3<'_, u8>, &Lattice) -> gamevision_core::Result<Partition>,
) -> Result<Cells> {
    let (board, lattice) = seen(board, state, seed)?;
    let found = sort(pixels::rgb_view(&board.picture), &lattice)?;
    let are_right = board.judge(&Vec::from_iter(found.labels().iter().copied()));
    Ok(are_right.into_iter().zip(found.confidences().iter().copied()).collect())
}

/// Learns one cell of each kind but one from a clean board, and reads another board of another size.
fn named(style: &Style, state: State, seed: u64) -> Result<Cells> {
    let (lesson, lattice) = seen(style.board(pitch(seed), seed), State::Clean, seed)?;
    let names: Vec<_> = (0..20).map(|kind: usize| kind.to_string()).collect();
    let first = |kind| lattice.cells().zip(&lesson.groups).find(|&(_, &other)| other == kind);
    let taught: Vec<_> = (0..names.len()).filter(|&kind| kind != 3).filter_map(first).collect();
    let mut legend = Legend::new();
    let labels: Vec<_> = taught.iter().map(|&(cell, &kind)| (cell, names[kind].as_str())).collect();
    if legend.learn(pixels::rgb_view(&lesson.picture), &lattice, &labels).is_err() {
        return Ok(vec![(false, 0.0)]);
    }
    let (board, lattice) = seen(style.board(pitch(!seed), !seed), state, !seed)?;
    let cells = legend.read(pixels::rgb_view(&board.picture), &lattice)?;
    let truth =
        |kind: usize| Some(names[kind].as_str()).filter(|name| legend.names().contains(name));
    Ok(cells
        .iter()
        .zip(&board.groups)
        .map(|(cell, &kind)| {
            // To call a known kind unknown is wrong, but not silently.
            let is_right = cell.name() == truth(kind);
            (is_right, if is_right || cell.name().is_some() { cell.confidence() } else { 0.0 })
        })
        .collect())
}
