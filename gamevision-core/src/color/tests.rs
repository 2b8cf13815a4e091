//! The vector routines against the functions of one colour.

use ndarray::{Array2, Array3, ArrayView1, Axis, aview1};
use proptest::prelude::*;

use super::*;
use crate::testing::{self, Layout, assert_writes, on_every_backend};
use crate::{Error, mask};

fn each<T>(rgb: &Array3<u8>, map: impl Fn([u8; 3]) -> T) -> Array2<T> {
    rgb.map_axis(Axis(2), |pixel: ArrayView1<'_, u8>| map([pixel[0], pixel[1], pixel[2]]))
}

fn converted(rgb: &Array3<u8>, convert: fn([u8; 3]) -> [u8; 3]) -> Array3<u8> {
    let pixels = each(rgb, convert);
    Array3::from_shape_fn(rgb.dim(), |(y, x, channel)| pixels[(y, x)][channel])
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn conversions_match_their_twins(rgb in testing::rgb(80), layout in testing::layout()) {
        assert_writes(&each(&rgb, gray_of), layout, |out| gray_into(rgb.view(), out));
        assert_writes(&converted(&rgb, hsv_of), layout, |out| hsv_into(rgb.view(), out));
        assert_writes(&converted(&rgb, from_hsv_of), layout, |out| from_hsv_into(rgb.view(), out));
        assert_writes(&converted(&rgb, lab_of), layout, |out| lab_into(rgb.view(), out));
        let least = each(&rgb, |[red, green, blue]| red.min(green).min(blue));
        assert_writes(&least, layout, |out| darkest_into(rgb.view(), out));
    }

    #[test]
    fn a_colour_comes_back_from_hsv_within_a_step_of_hue(color: [u8; 3]) {
        let back = from_hsv_of(hsv_of(color));
        assert!((0..3).all(|channel| back[channel].abs_diff(color[channel]) <= 5), "{back:?}");
    }

    #[test]
    fn a_step_of_kmeans_matches_its_twin(rgb in testing::rgb(50), start: [[u8; 3]; 5]) {
        prop_assume!(!rgb.is_empty());
        let gap = |a: [u8; 3], b: [u8; 3]| (0..3).map(|c| u32::from(a[c].abs_diff(b[c])).pow(2)).sum::<u32>();
        let labels = each(&rgb, |pixel| (0..5).min_by_key(|&at| gap(pixel, start[at])).unwrap() as u8);
        on_every_backend(|| {
            let found = KMeans::starting_from(&start).with_iterations(1).find(rgb.view()).unwrap();
            assert_eq!(found.labels(), labels);
            for (label, center) in (0..).zip(found.centers()) {
                let members = labels.mapv(|other| u8::from(other == label));
                let mean = mask::mean_and_deviation_rgb(rgb.view(), members.view()).unwrap();
                let mean = mean.map_or(start[usize::from(label)].map(f64::from), |(mean, _)| mean);
                assert_eq!(*center, mean.map(|channel| channel as f32));
                assert_eq!(found.sizes()[usize::from(label)], mask::count(members.view()));
            }
        });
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
    assert_writes(&converted(&rgb, hsv_of), Layout::Standard, |out| hsv_into(rgb.view(), out));
}

#[test]
fn known_colours() {
    assert_eq!([[255; 3], [0, 255, 0], [0, 0, 255]].map(gray_of), [255, 150, 29]);
    assert_eq!(hsv_of([0, 0, 255]), [120, 255, 255]);
    assert_eq!(hsv_of([200, 100, 110]), [177, 127, 200]);
    assert_eq!(hsv_of([70; 3]), [0, 0, 70]);
    let labs = [[0, 128, 128], [255, 128, 128], [136, 208, 195], [82, 207, 20]];
    assert_eq!([[0; 3], [255; 3], [255, 0, 0], [0, 0, 255]].map(lab_of), labs);
}

#[test]
fn kmeans_finds_a_rare_colour_and_leaves_spare_clusters_empty() {
    let stripes =
        Array3::from_shape_fn((90, 100, 3), |(y, x, c)| [x / 99, y / 45, 0][c] as u8 * 200);
    let mut sizes = KMeans::new(5).find(stripes.view()).unwrap().sizes().to_vec();
    sizes.sort();
    assert_eq!(sizes, [0, 45, 45, 4455, 4455]);
    for odd in [KMeans::new(0), KMeans::new(257), KMeans::new(2).with_iterations(0)] {
        assert!(odd.find(stripes.view()).is_err(), "{odd:?}");
    }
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
