//! Shapes against their definitions. That each pixel is OpenCV's is for the parity check.

use ndarray::{Array2, array};
use proptest::prelude::*;

use super::*;
use crate::contours::{self, Retrieval};
use crate::geometry::Point;
use crate::testing::{self, Layout};

fn drawn(layout: Layout, draw: impl FnOnce(&mut MaskCanvas<'_>)) -> Array2<u8> {
    let mut mask = layout.filled(ndarray::Ix2(30, 40), 0);
    draw(&mut MaskCanvas::new(mask.view_mut()));
    mask
}

fn vertex() -> impl Strategy<Value = Vertex> {
    (0..40, 0..30).prop_map(|(x, y)| Vertex::new(x, y))
}

fn depth(polygon: &[Vertex], (y, x): (usize, usize)) -> f64 {
    contours::signed_distance(polygon, Point::new(x as f32, y as f32))
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn contours_fill_to_their_mask(mask in testing::mask(50)) {
        let found = contours::find(mask.view(), Retrieval::List).unwrap();
        let polygons: Vec<_> = found.iter().map(|contour| contour.points()).collect();
        let mut filled = Array2::zeros(mask.dim());
        MaskCanvas::new(filled.view_mut()).fill_all(&polygons, 1);
        assert_eq!(filled, mask.mapv(|set| u8::from(set != 0)));
    }

    #[test]
    fn a_polygon_is_its_inside_and_its_outline(
        corners in proptest::collection::vec(vertex(), 1..7),
        layout in testing::layout(),
    ) {
        let outline = drawn(layout, |canvas| canvas.outline(&corners, 1, 1));
        for (at, &set) in drawn(layout, |canvas| canvas.fill(&corners, 1)).indexed_iter() {
            assert_eq!(set != 0, outline[at] != 0 || depth(&corners, at) > 0.0, "{at:?}");
            assert!(outline[at] == 0 || depth(&corners, at).abs() <= 0.5);
        }
    }

    #[test]
    fn a_thick_line_is_what_lies_near_it(ends in [vertex(), vertex()], radius in 1..6_u16) {
        let mask = drawn(Layout::Cropped, |canvas| canvas.polyline(&ends, 2 * radius, 1));
        for (at, &set) in mask.indexed_iter() {
            let excess = depth(&ends, at).abs() - f64::from(radius);
            assert!(excess.abs() < 1.25 || (set != 0) == (excess < 0.0), "{at:?}");
        }
    }

    #[test]
    fn far_points_overflow_nothing(corners: [[i32; 2]; 3], thickness: u16, near in vertex()) {
        let mut corners = corners.map(Vertex::from).to_vec();
        corners.extend([Vertex::new(i32::MIN, i32::MAX), near]);
        let mut empty = Array2::zeros((0, 3));
        MaskCanvas::new(empty.view_mut()).fill(&corners, 1);
        let filled = drawn(Layout::Standard, |canvas| canvas.fill(&corners, 1));
        let stroked = drawn(Layout::Standard, |canvas| canvas.outline(&corners, thickness, 1));
        let at = (near.y as usize, near.x as usize);
        assert_eq!((filled[at], stroked[at]), (1, 1));
    }
}

#[test]
fn a_disc_and_a_line() {
    let mut mask = Array2::zeros((3, 8));
    let mut canvas = MaskCanvas::new(mask.view_mut());
    canvas.disc(Vertex::new(0, 0), 2, 7);
    canvas.line(Vertex::new(7, 0), Vertex::new(3, 2), 1, 1);
    let expected =
        array![[7, 7, 7, 0, 0, 0, 0, 1], [7, 7, 0, 0, 0, 1, 1, 0], [7, 0, 0, 1, 1, 0, 0, 0]];
    assert_eq!(mask, expected);
}
