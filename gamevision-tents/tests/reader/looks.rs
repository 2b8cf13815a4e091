//! Boards are read whatever their look, size and state.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Point, Vector};
use gamevision_scenes::fonts::Face;
use gamevision_scenes::sprite::Sprite;
use gamevision_scenes::tents::{
    self, Art, Board, Cells, Done, Look, Page, Plate, Tent, Tree, render,
};
use gamevision_scenes::{degrade, wear};
use gamevision_tents::image::{RgbImage, imageops};
use gamevision_tents::{Doubt, DoubtKind, Reader, Stages};

use crate::{assert_reads, puzzle_of, unique};

fn small_phone() -> Look {
    Look { page: Page::Captioned, pitch: 44.0, ..Look::phone() }
}

#[test]
fn random_looks_are_read_and_never_silently_wrong() {
    let (mut reader, mut right) = (Reader::new(), 0);
    for seed in 0..40 {
        let (board, look) = tents::random(seed);
        let Ok(reading) = reader.read(&render(&board, &look).picture) else { continue };
        let is_right = reading.puzzle().without_marks() == puzzle_of(&board).without_marks();
        assert!(is_right || !reading.doubts().is_empty(), "seed {seed}");
        right += usize::from(is_right);
    }
    assert!(right >= 38, "{right} of 40");
}

#[test]
fn clues_may_stand_on_any_side_and_on_anything() {
    let board = unique(5, 7, 0.0);
    for plate in [Plate::None, Plate::Disc, Plate::Cell] {
        for sides @ (clues_right, clues_below) in [(false, false), (true, true), (true, false)] {
            let look =
                Look { clues_right, clues_below, plate, clue_distance: 0.5, ..Look::printable() };
            assert_reads(&render(&board, &look).picture, &board, (plate, sides));
        }
    }
}

#[test]
fn sizes_from_3_to_50_are_read_down_to_small_cells() {
    for (rows, columns, pitch) in [(3, 3, 240.0), (4, 13, 16.0), (24, 21, 30.0), (50, 50, 22.0)] {
        let board = Board::planted(rows, columns, 3);
        let look = Look { pitch, clue_height: 0.45, clue_distance: 0.55, ..Look::printable() };
        assert_reads(&render(&board, &look).picture, &board, (rows, columns));
    }
}

#[test]
fn marks_are_read_from_a_fresh_board_to_a_finished_one() {
    for look in [small_phone(), Look::printable()] {
        for (part, mistakes) in [(0.0, 0), (0.0, 1), (0.3, 0), (0.7, 2), (1.0, 0), (1.0, 1)] {
            let board = unique(8, 8, 0.0).played(part, mistakes, 5);
            assert_reads(&render(&board, &look).picture, &board, (look.tree, part, mistakes));
        }
    }
}

#[test]
fn hidden_dimmed_and_ticked_clues_are_told_apart_among_tall_trees() {
    let board = unique(9, 9, 0.3).played(0.8, 0, 1);
    let look = Look { done: Done::Ticked, tree: Tree::Poplar, ..small_phone() };
    assert_reads(&render(&board, &look).picture, &board, "ticked");
}

#[test]
fn photos_and_recompressed_copies_are_read() {
    let board = unique(7, 7, 0.0).played(0.4, 0, 1);
    let no_border = Look {
        cells: Cells::Ruled { width: 0.02, dashed: true, border: 0.0 },
        ..Look::printable()
    };
    for look in [small_phone(), no_border] {
        let picture = render(&board, &look).picture;
        assert_reads(&degrade::photographed(&picture, 1), &board, (look.cells, "photographed"));
        assert_reads(&degrade::slanted(&picture, -14.0, 0.25), &board, (look.cells, "slanted"));
        assert_reads(
            &degrade::recompressed(&degrade::scaled(&picture, 0.7), 60),
            &board,
            look.cells,
        );
    }
}

#[test]
fn a_board_may_lie_on_its_side_or_its_head() {
    let board = unique(6, 8, 0.0).played(0.4, 0, 1);
    for look in [small_phone(), Look::printable()] {
        let mut picture = render(&board, &look).picture;
        for quarters in 1..4 {
            picture = imageops::rotate90(&picture);
            assert_reads(&picture, &board, (look.tree, quarters));
        }
    }
}

#[test]
fn a_board_may_be_seen_in_a_mirror() {
    let board = unique(6, 8, 0.0).played(0.4, 0, 1);
    for look in [small_phone(), Look::printable()] {
        assert_reads(&imageops::flip_horizontal(&render(&board, &look).picture), &board, look.tree);
    }
}

#[test]
fn all_the_clues_of_a_side_may_be_hidden() {
    for side in 0..2 {
        let hiding = |seed| {
            let mut board = Board::planted(6, 6, seed);
            [&mut board.row_clues, &mut board.column_clues][side].fill(None);
            board
        };
        let board = (0..).map(hiding).find(|board| puzzle_of(board).solve().is_unique()).unwrap();
        let reading = gamevision_tents::read(&render(&board, &small_phone()).picture).unwrap();
        assert_eq!(reading.puzzle(), &puzzle_of(&board));
        // A blank panel over them would look the same.
        assert!(reading.doubts().iter().map(Doubt::kind).eq([DoubtKind::Unreadable]));
    }
}

#[test]
fn pictures_that_are_no_trees_or_tents_are_told_apart_by_the_rules() {
    let icon = |sign| vec![Sprite::sign(Face::Sans, sign)];
    let board = unique(7, 7, 0.0).played(0.5, 0, 1);
    for [trees, tents] in [['☎', '☂'], ['☂', '☎']].map(|pair| pair.map(icon)) {
        let (marks, ink) = (Vec::new(), [150, 40, 30]);
        let art = Art {
            trees,
            tents,
            marks,
            ink,
            size: [0.7; 3],
            overhang: 0.0,
            link: None,
            warning: None,
        };
        assert_reads(
            &render(&board, &Look { art: Some(art), ..small_phone() }).picture,
            &board,
            "icons",
        );
    }
}

#[test]
fn tents_that_touch_are_plain_under_a_warning_sign() {
    let mut board = unique(7, 7, 0.0);
    let cells = [[2, 0], [2, 1], [3, 4], [4, 5]];
    cells.iter().for_each(|&[row, column]| board.grid[row][column] = 'A');
    for pitch in (30..42_u8).map(f32::from) {
        let mut look = Look { pitch, tent: Tent::Triangle, lawn: true, ..Look::printable() };
        (look.palette.canvas, look.palette.grass) = ([255, 0, 0], [178, 255, 128]);
        let mut scene = render(&board, &look);
        let mut canvas = Canvas::new(&mut scene.picture);
        for pair in cells.as_chunks::<2>().0 {
            let [a, b] = pair.map(|[row, column]| Point::from(scene.centers[row][column]));
            let at = |x, y| a.lerp(&b, 0.5) + pitch * Vector::new(x, y);
            let diamond = [at(0.0, -0.4), at(0.4, 0.0), at(0.0, 0.4), at(-0.4, 0.0)];
            canvas.fill(&diamond, Color::rgb(255, 0, 0));
            canvas.outline(&diamond, 1.0, Color::rgb(0, 0, 0));
            let bar = [at(-0.05, -0.2), at(0.05, -0.2), at(0.05, 0.2), at(-0.05, 0.2)];
            canvas.fill(&bar, Color::rgb(255, 255, 255));
        }
        assert_reads(&scene.picture, &board, pitch);
    }
}

#[test]
fn a_dithered_board_that_is_cropped_tight_is_read() {
    let board = unique(6, 6, 0.0);
    let mut look = Look { pitch: 80.0, face: Face::SansBold, ..Look::printable() };
    (look.palette.page, look.palette.empty, look.palette.line) = ([215; 3], [175; 3], [70; 3]);
    look.cells = Cells::Ruled { width: 0.025, dashed: false, border: 0.0 };
    for seed in 0..4 {
        let mut picture = render(&board, &look).picture;
        wear::dither(&mut picture, &mut fastrand::Rng::with_seed(seed));
        let reading = gamevision_tents::read(&picture).unwrap();
        assert_eq!(reading.puzzle().without_marks(), puzzle_of(&board), "{seed}");
    }
}

#[test]
fn a_board_is_found_beside_a_larger_grid() {
    let board = unique(5, 5, 0.0);
    let ruled = |at: u32| at.is_multiple_of(40);
    let shade = |x, y| if x <= 480 && (ruled(x) || ruled(y)) { 0 } else { 255 };
    let mut page = RgbImage::from_fn(960, 481, |x, y| [shade(x, y); 3].into());
    imageops::replace(&mut page, &render(&board, &Look::printable()).picture, 570, 60);
    assert_reads(&page, &board, "beside a table");
}

#[test]
fn a_board_is_found_on_squared_paper() {
    let board = unique(6, 6, 0.0);
    let look = Look { page: Page::Captioned, pitch: 30.0, clue_distance: 0.5, ..Look::printable() };
    let mut scene = render(&board, &look);
    let corner = scene.centers[0][0].map(|at| (at + 15.0) as u32 % 30);
    for (x, y, pixel) in scene.picture.enumerate_pixels_mut() {
        if x % 30 == corner[0] || y % 30 == corner[1] {
            pixel.0 = pixel.0.map(|level| level.min(150));
        }
    }
    assert_reads(&scene.picture, &board, "squared paper");
}

#[test]
fn the_crates_own_pictures_are_read_back() {
    for board in [unique(5, 8, 0.0), unique(9, 9, 0.3).played(0.6, 1, 1), Board::planted(22, 22, 1)]
    {
        assert_reads(&puzzle_of(&board).render(), &board, (board.rows(), board.columns()));
    }
}

#[test]
fn the_layout_is_where_the_cells_were_drawn_and_stages_change_nothing() {
    let scene = render(&unique(6, 5, 0.0), &Look::phone());
    let mut shown = 0;
    let reading = Reader::new()
        .read_with_stages(&scene.picture, &mut Stages::new(|_, _| shown += 1))
        .unwrap();
    assert!(shown > 0);
    assert_eq!(reading, gamevision_tents::read(&scene.picture).unwrap());
    for cell in reading.layout().cells() {
        let (center, [x, y]) =
            (reading.layout().center(cell), scene.centers[cell.row][cell.column]);
        assert!((center.x - x).hypot(center.y - y) < 2.0, "{cell}");
    }
}
