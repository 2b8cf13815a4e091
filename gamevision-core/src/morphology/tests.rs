//! Each operation against a twin that visits the element's every pixel.

use ndarray::{Zip, array};
use proptest::prelude::*;

use super::*;
use crate::components::Connectivity;
use crate::testing::{self, assert_writes, on_every_backend, per_pixel, window};

fn plain(gray: &Array2<u8>, mask: &Array2<u8>, neutral: u8, pick: fn(u8, u8) -> u8) -> Array2<u8> {
    per_pixel(gray.dim(), |y, x| {
        let steps = window(mask.ncols(), mask.nrows()).zip(mask).filter(|&(_, &set)| set != 0);
        let values =
            steps.filter_map(|((dy, dx), _)| gray.get(((y + dy) as usize, (x + dx) as usize)));
        values.copied().fold(neutral, pick)
    })
}

fn plain_reconstruction(marker: &Array2<u8>, mask: &Array2<u8>, by: Connectivity) -> Array2<u8> {
    let step =
        if by == Connectivity::Four { Element::cross(3, 3) } else { Element::rectangle(3, 3) };
    let step = step.unwrap();
    let under_mask =
        |levels: &Array2<u8>| Zip::from(levels).and(mask).map_collect(|a, b| *a.min(b));
    let mut levels = under_mask(marker);
    loop {
        let next = under_mask(&dilate(levels.view(), &step));
        if std::mem::replace(&mut levels, next) == levels {
            return levels;
        }
    }
}

fn element() -> impl Strategy<Value = Element> {
    let sized = |make: fn(usize, usize) -> Result<Element>, width, height| {
        (testing::side(width), testing::side(height))
            .prop_map(move |(w, h)| make(w + 1, h + 1).unwrap())
    };
    prop_oneof![
        sized(Element::rectangle, 70, 3),
        sized(Element::rectangle, 3, 130),
        sized(Element::rectangle, 20, 20),
        sized(Element::cross, 9, 9),
        sized(Element::ellipse, 12, 40),
        testing::mask(8).prop_filter_map("is blank", |mask| Element::from_mask(mask.view()).ok()),
    ]
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn erosion_and_dilation_match_their_twins(
        gray in testing::gray(140),
        element in element(),
        layout in testing::layout(),
    ) {
        let mask = element.to_mask();
        assert_writes(&plain(&gray, &mask, 255, u8::min), layout, |out| {
            erode_into(gray.view(), &element, out)
        });
        assert_writes(&plain(&gray, &mask, 0, u8::max), layout, |out| {
            dilate_into(gray.view(), &element, out)
        });
    }

    #[test]
    fn the_other_operations_are_made_of_those(gray in testing::gray(20), element in element()) {
        let less = |a: &Array2<u8>, b: &Array2<u8>| {
            Zip::from(a).and(b).map_collect(|a, &b| a.saturating_sub(b))
        };
        let (eroded, dilated) = (erode(gray.view(), &element), dilate(gray.view(), &element));
        let (opened, closed) = (dilate(eroded.view(), &element), erode(dilated.view(), &element));
        on_every_backend(|| {
            assert_eq!(open(gray.view(), &element), opened);
            assert_eq!(close(gray.view(), &element), closed);
            assert_eq!(gradient(gray.view(), &element), less(&dilated, &eroded));
            assert_eq!(top_hat(gray.view(), &element), less(&gray, &opened));
            assert_eq!(black_hat(gray.view(), &element), less(&closed, &gray));
        });
    }

    #[test]
    fn reconstruction_matches_its_twin(
        mask in testing::gray(70),
        spacing in 1..400_usize,
        by in prop_oneof![Just(Connectivity::Four), Just(Connectivity::Eight)],
        layout in testing::layout(),
    ) {
        let (height, width) = mask.dim();
        let seed = |y: usize, x: usize| if (y * width + x).is_multiple_of(spacing) { y * x + 99 } else { 0 };
        let marker = Array2::from_shape_fn(mask.dim(), |(y, x)| seed(y, x) as u8);
        assert_writes(&plain_reconstruction(&marker, &mask, by), layout, |out| {
            reconstruct_into(marker.view(), mask.view(), by, out)
        });
        let is_rim = |(y, x)| y == 0 || x == 0 || y + 1 == height || x + 1 == width;
        let rim = Array2::from_shape_fn(mask.dim(), |at| 255 * u8::from(is_rim(at)));
        let expected = &mask - &plain_reconstruction(&rim, &mask, by);
        assert_writes(&expected, layout, |out| clear_border_into(mask.view(), by, out));
    }

    #[test]
    fn an_element_keeps_its_mask(mask in testing::mask(12)) {
        let expected =
            mask.iter().any(|&set| set != 0).then(|| mask.mapv(|set| 255 * u8::from(set != 0)));
        assert_eq!(Element::from_mask(mask.view()).ok().map(|element| element.to_mask()), expected);
    }
}

/// Grey levels take the other way through, so they are the twin of a mask's bits.
#[test]
fn a_mask_of_many_strips_gives_what_grey_does_even_if_it_turns_grey() {
    let mut rng = fastrand::Rng::with_seed(1);
    let elements = [Element::rectangle(4, 3), Element::ellipse(9, 7), Element::rectangle(140, 2)];
    for (element, width) in elements.into_iter().flatten().zip([1024, 1000, 1085]) {
        let blocks = Array2::from_shape_simple_fn((50, 200), || 255 * u8::from(rng.u8(..) < 150));
        let mut mask =
            Array2::from_shape_fn((400, width), |(y, x)| blocks[(y / 8, x / (y % 40 + 6))]);
        mask[(330, 500)] = 100;
        for operation in [erode, dilate, open, close, gradient, top_hat, black_hat] {
            let expected = operation((&mask / 5).view(), &element) * 5;
            on_every_backend(|| assert!(operation(mask.view(), &element) == expected));
        }
    }
}

#[test]
fn shapes_are_opencvs() {
    let bits = |element: Result<Element>| element.unwrap().to_mask() / 255;
    let ellipse =
        array![[0, 0, 1, 0, 0], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [0, 0, 1, 0, 0]];
    assert_eq!(bits(Element::ellipse(5, 5)), ellipse);
    assert_eq!(bits(Element::cross(4, 2)), array![[0, 0, 1, 0], [1, 1, 1, 1]]);
}

#[test]
fn a_hill_is_measured_from_the_band_that_it_stands_on() {
    let ink = array![[0, 0, 0, 0, 0], [0, 0, 9, 0, 0], [4, 4, 9, 4, 4], [0, 0, 0, 0, 7]];
    let hill = array![[0, 0, 0, 0, 0], [0, 0, 5, 0, 0], [0, 0, 5, 0, 0], [0, 0, 0, 0, 0]];
    assert_eq!(clear_border(ink.view(), Connectivity::Four), hill);
}

#[test]
fn an_element_may_dwarf_the_picture() {
    let huge = Element::rectangle(Element::MAX_SIDE, Element::MAX_SIDE).unwrap();
    assert_eq!(dilate(array![[1, 2], [9, 3]].view(), &huge), array![[9, 9], [9, 9]]);
}

#[test]
fn senseless_arguments_are_refused() {
    assert!(Element::rectangle(0, 3).is_err());
    assert!(Element::ellipse(3, usize::MAX).is_err());
    let (element, mut out) = (Element::cross(3, 3).unwrap(), Array2::zeros((2, 2)));
    assert!(top_hat_into(array![[1]].view(), &element, out.view_mut()).is_err());
}
