//! Generated boards in looks that nothing was tuned on, from the picture to the groups.

use gamevision_scenes::degrade::{photographed, subsampled};
use gamevision_scenes::queens::{self, Look};
use gamevision_scenes::tiled::{Board, Style, Theme};
use ndarray::{Array3, array};

use super::*;
use crate::geometry::Point;
use crate::grid::{Lattice, find_ruled};
use crate::pixels::rgb_view;
use crate::{Cell, Error, color};

fn lattice_of(board: &Board) -> Lattice {
    Lattice::from_fn(board.rows, board.columns, |at| board.corner(at.row, at.column).into())
        .unwrap()
}

fn compressed(board: Board) -> Board {
    Board { picture: subsampled(&board.picture, 80), ..board }
}

#[track_caller]
fn assert_right(board: &Board, found: &Partition, what: impl std::fmt::Debug) {
    let labels = Vec::from_iter(found.labels().iter().copied());
    assert!(!board.judge(&labels).contains(&false), "{what:?}\n{}", found.labels());
}

/// Flat cells of 20 pixels in one row.
fn strip(levels: &[u8]) -> (Array3<u8>, Lattice) {
    let corner = |at: Cell| Point::new(20.0 * at.column as f32 - 0.5, 20.0 * at.row as f32 - 0.5);
    let picture = Array3::from_shape_fn((20, 20 * levels.len(), 3), |(_, x, _)| levels[x / 20]);
    (picture, Lattice::from_fn(1, levels.len(), corner).unwrap())
}

/// The first cell of each kind but the second, which stays unknown.
fn legend_of(board: &Board) -> Legend {
    let (lattice, mut legend) = (lattice_of(board), Legend::new());
    let first = |(kind, name)| {
        Some((lattice.cells().nth(board.groups.iter().position(|&other| other == kind)?)?, name))
    };
    let labels = NAMES.into_iter().enumerate().filter(|&(kind, _)| kind != 1).filter_map(first);
    legend.learn(rgb_view(&board.picture), &lattice, &Vec::from_iter(labels)).unwrap();
    legend
}

const NAMES: [&str; 11] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"];

/// Over 300 such boards, 98% are right: the floor leaves room for the two in thirty that chance gives.
#[test]
fn kinds_are_found_in_looks_that_were_left_out() {
    let is_right = |&(theme, seed): &(Theme, u64)| {
        let board = compressed(Style::new(theme, seed).board(41.3, seed));
        let kinds = find_kinds(rgb_view(&board.picture), &lattice_of(&board)).unwrap();
        !board.judge(&Vec::from_iter(kinds.labels().iter().copied())).contains(&false)
    };
    let wrong = Vec::from_iter(
        Theme::LEFT_OUT.into_iter().cycle().zip(1000..1030).filter(|it| !is_right(it)),
    );
    assert!(wrong.len() <= 2, "{wrong:?}");
}

#[test]
fn open_and_closed_blanks_are_two_kinds_in_a_photo_too() {
    for seed in 1000..1004 {
        let board = Style::new(Theme::Mines, seed).board(44.0, seed);
        let photo = photographed(&board.picture, seed);
        let gray = color::gray(rgb_view(&photo)).unwrap();
        let lattice = find_ruled(gray.view()).next().unwrap().into_lattice();
        assert_eq!((lattice.rows(), lattice.columns()), (board.rows, board.columns));
        assert_right(&board, &find_kinds(rgb_view(&photo), &lattice).unwrap(), seed);
    }
}

#[test]
fn a_close_call_has_a_low_confidence_and_spares_the_other_cells() {
    let (picture, lattice) = strip(&[100, 40, 100, 105, 100, 40]);
    let kinds = find_kinds(picture.view(), &lattice).unwrap();
    assert_eq!(
        kinds.confidences().mapv(|sure| sure > 0.8),
        array![[true, true, true, false, true, true]]
    );
    assert_eq!(Vec::from_iter(kinds.cells(1)), [Cell::new(0, 1), Cell::new(0, 5)]);
}

#[test]
fn a_saved_legend_names_another_board_of_another_size_even_if_it_is_dimmed() {
    for (theme, seed) in Theme::LEFT_OUT.into_iter().chain([Theme::Mines]).cycle().zip(1000..1008) {
        let style = Style::new(theme, seed);
        let legend = Legend::from_bytes(&legend_of(&style.board(52.0, seed)).to_bytes()).unwrap();
        let mut board = compressed(style.board(37.5, !seed));
        board.picture.iter_mut().for_each(|level| *level -= *level / 4 * u8::from(seed >= 1004));
        let cells = legend.read(rgb_view(&board.picture), &lattice_of(&board)).unwrap();
        let expected = board
            .groups
            .iter()
            .map(|&kind| Some(NAMES[kind]).filter(|name| legend.names().contains(name)));
        assert_eq!(
            Vec::from_iter(cells.iter().map(Named::name)),
            Vec::from_iter(expected),
            "{theme:?} {seed}"
        );
    }
}

#[test]
fn a_legend_knows_nothing_of_another_game() {
    let board = Style::new(Theme::Pipes, 1).board(30.0, 1);
    for legend in [Legend::new(), legend_of(&Style::new(Theme::Signs, 2).board(30.0, 2))] {
        let cells = legend.read(rgb_view(&board.picture), &lattice_of(&board)).unwrap();
        assert!(cells.iter().all(|cell| cell.name().is_none()));
    }
}

#[test]
fn bad_labels_are_refused_and_teach_nothing() {
    let ((picture, lattice), mut legend) = (strip(&[10, 200, 200]), Legend::new());
    let long = "x".repeat(256);
    for (cell, name, cause) in [
        (Cell::new(1, 0), "b", "not on the board"),
        (Cell::new(0, 2), "b", "looks just like \"a\""),
        (Cell::new(0, 0), &long, "bytes in a name"),
    ] {
        let refusal =
            legend.learn(picture.view(), &lattice, &[(Cell::new(0, 1), "a"), (cell, name)]);
        assert!(refusal.unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!(legend, Legend::new());
    }
}

/// A wall at level 90 and a floor at 200, laid out as the format's first version says.
fn version_1() -> Vec<u8> {
    let examples = [&b"\x04\0\0\0wall"[..], &[90; 1728], "\x04\0\0\0sól".as_bytes(), &[200; 1728]];
    [&b"GVLEGEND\x01\0\0\0\x02\0\0\0"[..], &examples.concat()].concat()
}

#[test]
fn a_legend_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.legend");
    assert!(Legend::open(&path).unwrap_err().to_string().contains("maze.legend"));
    std::fs::write(&path, version_1()).unwrap();
    let (legend, (picture, lattice)) = (Legend::open(&path).unwrap(), strip(&[200, 90, 20]));
    let cells = legend.read(picture.view(), &lattice).unwrap();
    assert_eq!(cells.map(Named::name), array![[Some("sól"), Some("wall"), None]]);
    assert_eq!(legend.to_bytes(), version_1());
}

#[test]
fn each_fault_of_a_legends_file_is_named() {
    let whole = version_1();
    for length in (1..whole.len()).step_by(7) {
        assert!(matches!(Legend::from_bytes(&whole[..length]), Err(Error::Truncated { .. })));
    }
    for (at, value, cause) in [
        (0, b'x', "doesn't start"),
        (8, 2, "upgrade"),
        (12, 1, "more follows"),
        (15, 9, "cut off"),
        (20, 255, "not text"),
    ] {
        let mut bytes = whole.clone();
        bytes[at] = value;
        assert!(Legend::from_bytes(&bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn regions_are_found_in_looks_that_were_left_out() {
    for (look, seed) in Look::LEFT_OUT.into_iter().cycle().zip(1000..1012) {
        let board = compressed(queens::board(look, 5 + seed as usize % 7, 43.7, seed));
        let find = if look.has_walls() { find_regions_by_walls } else { find_regions_by_color };
        assert_right(
            &board,
            &find(rgb_view(&board.picture), &lattice_of(&board)).unwrap(),
            (look, seed),
        );
    }
}

#[test]
fn a_colour_that_lies_in_two_places_is_two_regions_and_one_kind() {
    let (picture, lattice) = strip(&[50, 50, 200, 50]);
    assert_eq!(
        find_regions_by_color(picture.view(), &lattice).unwrap().labels(),
        array![[0, 0, 1, 2]]
    );
    assert_eq!(find_kinds(picture.view(), &lattice).unwrap().labels(), array![[0, 0, 1, 0]]);
}

#[test]
fn odd_boards_are_one_group_or_refused() {
    let ((picture, one), (_, outside), (_, long)) = (strip(&[7]), strip(&[0; 3]), strip(&[0; 2]));
    let huge = Lattice::from_fn(65, 64, |at| long.center(at)).unwrap();
    let flat = Lattice::from_fn(2, 2, |_| Point::origin()).unwrap();
    for find in [find_kinds, find_regions_by_color, find_regions_by_walls] {
        for lattice in [&one, &outside] {
            assert_eq!(find(picture.view(), lattice).unwrap().count(), 1);
        }
        assert!(matches!(find(picture.view(), &huge), Err(Error::TooLarge { .. })));
        assert!(find(picture.view(), &flat).is_err());
        assert!(find(Array3::zeros((20, 60, 4)).view(), &outside).is_err());
    }
}
