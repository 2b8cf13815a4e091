//! Tents and Trees boards, drawn from plain data in a chosen or a random look.
//!
//! ```
//! use gamevision_scenes::tents::{Board, Look, render};
//!
//! let scene = render(&Board::planted(6, 7, 1), &Look::phone());
//! assert_eq!(scene.cell_at(scene.centers[2][3]), Some((2, 3)));
//! ```

pub mod art;
mod board;
mod look;
mod page;
mod render;
mod sprites;

pub use board::Board;
pub use look::{Art, Cells, Done, Grass, Look, Page, Palette, Plate, Tent, Tree};
pub use render::{Scene, render};

/// The board and the look that a seed stands for: any size, fresh or played, with or without
/// hidden clues.
pub fn random(seed: u64) -> (Board, Look) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let rows = if rng.u8(..5) == 0 { rng.usize(13..=30) } else { rng.usize(4..=12) };
    let columns =
        if rng.u8(..4) == 0 { (rows + rng.usize(..=6)).saturating_sub(3).max(4) } else { rows };
    let mut board = Board::planted(rows, columns, rng.u64(..));
    if rng.bool() {
        board = board.played((1.2 * rng.f32()).min(1.0), rng.usize(..2), rng.u64(..));
    }
    if rng.u8(..4) == 0 {
        board = board.hiding(0.2 + 0.3 * rng.f32(), rng.u64(..));
    }
    let mut look = Look::random(rng.u64(..));
    look.pitch = look.pitch.min(1100.0 / rows.max(columns) as f32);
    (board, look)
}
