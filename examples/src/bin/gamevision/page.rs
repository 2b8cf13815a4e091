//! A picture to read, as a page of a file or as all of it, and what a hole in it means for its boards.

use std::num::NonZero;
use std::ops::RangeInclusive;

use gamevision_core::game::Board;
use gamevision_core::geometry::Rect;
use gamevision_core::image::RgbImage;
use gamevision_core::picture::Pages;

use crate::failure::Failure;

/// A printed board is at least a fifth of its page wide: four centimetres, on A4.
pub(crate) const BOARDS_ACROSS: u32 = 5;

/// Clues, or a lost row, lie within an eighth of a board's side from it.
const MARGINS_ACROSS: u32 = 8;

pub(crate) struct Page {
    pub(crate) picture: RgbImage,
    /// The parts that could not be drawn.
    pub(crate) lost: Vec<Rect>,
}

impl Page {
    pub(crate) fn whole(picture: RgbImage) -> Self {
        Self { picture, lost: Vec::new() }
    }

    pub(crate) fn has_lost_part_of(&self, board: &Board) -> bool {
        let Some(board) = board.bounds() else { return !self.lost.is_empty() };
        let board = board.grown((shorter_side(board) / MARGINS_ACROSS) as i32);
        self.lost.iter().any(|part| !part.intersection(board).is_empty())
    }

    /// Whether one lost part has room for a board, as a logo or a banner has not.
    pub(crate) fn may_have_lost_a_board(&self) -> bool {
        self.lost.iter().any(|&part| shorter_side(part) >= self.smallest_board())
    }

    /// Whether they have room for one together, as the strips of a scan or a grid's letters do.
    pub(crate) fn may_have_lost_a_board_in_pieces(&self) -> bool {
        let area: u64 = self.lost.iter().map(|part| part.area()).sum();
        area > u64::from(self.smallest_board()).pow(2)
    }

    fn smallest_board(&self) -> u32 {
        self.picture.width().min(self.picture.height()) / BOARDS_ACROSS
    }
}

/// The failure of a page that has lost a board, or a part of one.
pub(crate) fn loss() -> Failure {
    let message = "the page is damaged where a board may be: a picture there is cut off or can't be \
                   decoded, or its letters are in a font that the file lacks";
    Failure::new("damaged", message)
}

/// The pages to read, counted from one: all `count` of them, or `only` one.
pub(crate) fn numbers(
    count: usize,
    only: Option<NonZero<usize>>,
) -> Result<RangeInclusive<usize>, Failure> {
    match only.map(NonZero::get) {
        Some(wanted) if wanted > count => {
            Err(Failure::new("no_page", format!("there is no page {wanted}: the last is {count}")))
        }
        Some(wanted) => Ok(wanted..=wanted),
        None if count > Pages::MAX => {
            let limit = Pages::MAX;
            let message = format!(
                "too many pages: {count}, where the limit is {limit}; choose one with --page"
            );
            Err(Failure::new("too_large", message))
        }
        None => Ok(1..=count),
    }
}

fn shorter_side(rectangle: Rect) -> u32 {
    rectangle.width().min(rectangle.height())
}
