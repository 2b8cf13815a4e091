//! Contours against Suzuki and Abe's border following, pixel by pixel.

use ndarray::{Array2, array, s};
use proptest::prelude::*;

use super::*;
use crate::testing::{self, on_every_backend};

pub(crate) fn polygon(points: &[[i32; 2]]) -> Vec<Vertex> {
    points.iter().copied().map(Vertex::from).collect()
}

pub(super) fn points() -> impl Strategy<Value = Vec<Vertex>> {
    proptest::collection::vec([-15..15, -15..15].prop_map(Vertex::from), 0..30)
}

#[derive(Debug)]
struct Border {
    pixels: Vec<Vertex>,
    is_hole: bool,
    parent: Option<usize>,
}

/// Anticlockwise on the screen, from the east.
const STEPS: [[i32; 2]; 8] = [[1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1]];

fn follow(marks: &mut Array2<i32>, start: Vertex, is_hole: bool, number: i32) -> Vec<Vertex> {
    let index = |at: Vertex| ((at.y + 1) as usize, (at.x + 1) as usize);
    let step = |at: Vertex, way: usize| at + Vertex::from(STEPS[way % 8]).coords;
    let outside = if is_hole { 8 } else { 12 };
    let mut clockwise = (0..8).map(|turn| (outside - turn) % 8);
    let Some(mut back) = clockwise.find(|&way| marks[index(step(start, way))] != 0) else {
        marks[index(start)] = -number;
        return vec![start];
    };
    let (last, mut at, mut pixels) = (step(start, back), start, Vec::new());
    loop {
        let way = (back + 1..).find(|&way| marks[index(step(at, way))] != 0).unwrap();
        let passed_east = way > 8;
        if passed_east || marks[index(at)] == 1 {
            marks[index(at)] = if passed_east { -number } else { number };
        }
        pixels.push(at);
        if at == last && step(at, way) == start {
            return pixels;
        }
        (at, back) = (step(at, way), (way + 4) % 8);
    }
}

/// In the order met.
fn borders(mask: &Array2<u8>) -> Vec<Border> {
    let mut marks = Array2::zeros((mask.nrows() + 2, mask.ncols() + 2));
    marks
        .slice_mut(s![1..=mask.nrows(), 1..=mask.ncols()])
        .assign(&mask.mapv(|pixel| i32::from(pixel != 0)));
    let mut borders: Vec<Border> = Vec::new();
    let border_of = |mark: i32| (mark.unsigned_abs() as usize).checked_sub(2);
    for y in 1..=mask.nrows() {
        let mut last = None;
        for x in 1..=mask.ncols() {
            let is_outer = marks[(y, x)] == 1 && marks[(y, x - 1)] == 0;
            if is_outer || (marks[(y, x)] >= 1 && marks[(y, x + 1)] == 0) {
                let is_hole = !is_outer;
                let parent = border_of(marks[(y, x)]).or(last).and_then(|last| {
                    if borders[last].is_hole == is_hole { borders[last].parent } else { Some(last) }
                });
                let start = Vertex::new(x as i32 - 1, y as i32 - 1);
                let pixels = follow(&mut marks, start, is_hole, borders.len() as i32 + 2);
                borders.push(Border { pixels, is_hole, parent });
            }
            last = border_of(marks[(y, x)]).or(last);
        }
    }
    borders
}

fn assert_same(contour: Contour<'_>, border: &Border) {
    let pixels: Vec<_> = contour.pixels().collect();
    assert_eq!((contour.is_hole(), pixels.len()), (border.is_hole, border.pixels.len()));
    assert!(border.pixels.repeat(2).windows(pixels.len()).any(|turned| turned == pixels));
}

fn assert_same_trees(contours: Vec<Contour<'_>>, borders: &[Border], parent: Option<usize>) {
    let siblings = (0..borders.len()).rev().filter(|&index| borders[index].parent == parent);
    assert_eq!(contours.len(), siblings.clone().count());
    for (contour, index) in contours.into_iter().zip(siblings) {
        assert_same(contour, &borders[index]);
        assert!(contour.children().all(|child| child.parent().unwrap().index() == contour.index()));
        assert_same_trees(contour.children().collect(), borders, Some(index));
    }
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn contours_are_the_followed_borders(earlier in testing::mask(20), mask in testing::mask(70)) {
        let mut borders = borders(&mask);
        let mut found = find(earlier.view(), Retrieval::Tree).unwrap();
        on_every_backend(|| {
            find_into(mask.view(), Retrieval::Tree, &mut found).unwrap();
            let roots = found.iter().filter(|contour| contour.parent().is_none());
            assert_same_trees(roots.collect(), &borders, None);
        });
        for retrieval in [Retrieval::List, Retrieval::External] {
            borders.retain(|border| retrieval == Retrieval::List || border.parent.is_none());
            find_into(mask.view(), retrieval, &mut found).unwrap();
            assert_eq!(found.len(), borders.len());
            for (contour, border) in found.iter().zip(borders.iter().rev()) {
                assert_same(contour, border);
                assert!(contour.parent().is_none() && contour.children().count() == 0);
            }
        }
    }
}

#[test]
fn blobs_at_the_edge_have_one_contour() {
    let cases = [
        (Array2::from_elem((3, 4), 255), polygon(&[[0, 0], [0, 2], [3, 2], [3, 0]])),
        (array![[255]], polygon(&[[0, 0]])),
        (array![[0, 0, 0], [0, 9, 0], [0, 0, 0]], polygon(&[[1, 1]])),
        (array![[0, 0, 0], [1, 1, 0], [1, 1, 0]], polygon(&[[0, 1], [0, 2], [1, 2], [1, 1]])),
    ];
    for (mask, corners) in cases {
        let found = find(mask.view(), Retrieval::Tree).unwrap();
        assert_eq!(found.iter().map(Contour::points).collect::<Vec<_>>(), [corners]);
    }
}

#[test]
fn rings_nest_to_any_depth() {
    let ring = |(y, x): (usize, usize)| u8::from(y.abs_diff(200).max(x.abs_diff(200)) % 2 == 0);
    let found = find(Array2::from_shape_fn((401, 401), ring).view(), Retrieval::Tree).unwrap();
    let innermost = found.iter().next_back();
    assert_eq!(std::iter::successors(innermost, |contour| contour.parent()).count(), 201);
}

#[test]
fn a_hundred_thousand_dots_are_all_found() {
    let dots = Array2::from_shape_fn((500, 800), |(y, x)| u8::from(y % 2 == 0 && x % 2 == 0));
    assert_eq!(find(dots.view(), Retrieval::Tree).unwrap().len(), 100_000);
}
