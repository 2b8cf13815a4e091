//! The vector routines against the functions of one colour.

use ndarray::{Array2, Array3, ArrayView1, Axis, aview1};
use proptest::prelude::*;

use super::*;
use crate::Error;
use crate::testing::{self, Layout, assert_writes};

fn each<T>(rgb: &Array3<u8>, map: impl Fn([u8; 3]) -> T) -> Array2<T> {
    rgb.map_axis(Axis(2), |pixel: ArrayView1<'_, u8>| map([pixel[0], pixel[1], pixel[2]]))
}

fn plain_hsv(rgb: &Array3<u8>) -> Array3<u8> {
    let pixels = each(rgb, hsv_of);
    Array3::from_shape_fn(rgb.dim(), |(y, x, channel)| pixels[(y, x)][channel])
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn conversions_match_their_twins(rgb in testing::rgb(80), layout in testing::layout()) {
        assert_writes(&each(&rgb, gray_of), layout, |out| gray_into(rgb.view(), out));
        assert_writes(&plain_hsv(&rgb), layout, |out| hsv_into(rgb.view(), out));
    }

    #[test]
    fn ranges_match_their_twin(
        rgb in testing::rgb(80),
        low in [0..140_u8, 0..140, 0..140],
        high in [115..=255_u8, 115..=255, 115..=255],
        layout in testing::layout(),
    ) {
        let is_inside = |pixel: [u8; 3]| (0..3).all(|c| (low[c]..=high[c]).contains(&pixel[c]));
        let expected = each(&rgb, |pixel| 255 * u8::from(is_inside(pixel)));
        assert_writes(&expected, layout, |out| in_range_into(rgb.view(), low, high, out));
    }
}

#[test]
fn every_value_and_chroma_is_divided_exactly() {
    let rgb = Array3::from_shape_fn((256, 256, 3), |(y, x, c)| [y, x, (x + y) / 2][c] as u8);
    assert_writes(&plain_hsv(&rgb), Layout::Standard, |out| hsv_into(rgb.view(), out));
}

#[test]
fn known_colours() {
    assert_eq!([[255; 3], [0, 255, 0], [0, 0, 255]].map(gray_of), [255, 150, 29]);
    assert_eq!(hsv_of([0, 0, 255]), [120, 255, 255]);
    assert_eq!(hsv_of([200, 100, 110]), [177, 127, 200]);
    assert_eq!(hsv_of([70; 3]), [0, 0, 70]);
}

#[test]
fn one_colour_broadcast_is_a_picture() {
    let color = aview1(&[255, 0, 0]);
    assert_eq!(gray(color.broadcast((2, 40, 3)).unwrap()).unwrap(), Array2::from_elem((2, 40), 76));
}

#[test]
fn wrong_shapes_are_refused() {
    let (rgba, rgb) = (Array3::zeros((2, 2, 4)), Array3::zeros((2, 2, 3)));
    assert!(matches!(gray(rgba.view()), Err(Error::ShapeMismatch { name: "rgb", .. })));
    assert!(hsv(rgba.view()).is_err());
    assert!(in_range(rgba.view(), [0; 3], [9; 3]).is_err());
    let refusal = gray_into(rgb.view(), Array2::zeros((2, 3)).view_mut());
    assert!(matches!(refusal, Err(Error::ShapeMismatch { name: "out", .. })));
}
