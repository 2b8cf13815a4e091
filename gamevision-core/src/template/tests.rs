//! Scores against their definitions by every plan, and searches in drawn screens.

use std::f32::consts::PI;

use fastrand::Rng;
use nalgebra::Matrix2x3;
use ndarray::{Array3, ArrayView3, ArrayViewD, Axis, Zip, s};
use proptest::prelude::*;

use super::plan::Plan;
use super::*;
use crate::geometry::{Point, Rect, Vector};
use crate::resize::{Interpolation, resize};
use crate::testing::{self, on_every_backend};
use crate::warp::{Homography, Sampling, warp};

const MEASURES: [Measure; 6] = [
    Measure::SquaredDifference,
    Measure::SquaredDifferenceNormalized,
    Measure::Correlation,
    Measure::CorrelationNormalized,
    Measure::Coefficient,
    Measure::CoefficientNormalized,
];

/// A score, and the error allowed in it.
fn plain_score(pair: [ArrayView3<'_, u8>; 2], mask: &Array2<u8>, measure: Measure) -> (f64, f64) {
    let is_centered = matches!(measure, Measure::Coefficient | Measure::CoefficientNormalized);
    let [under, template] = pair.map(|pixels| {
        let channels = pixels.axis_iter(Axis(2)).flat_map(|plane| {
            let kept = plane.iter().zip(mask).filter(|(_, kept)| **kept != 0);
            let values: Vec<_> = kept.map(|(&value, _)| f64::from(value)).collect();
            let mean = f64::from(is_centered) * values.iter().sum::<f64>() / values.len() as f64;
            values.into_iter().map(move |value| value - mean)
        });
        channels.collect::<Vec<_>>()
    });
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let (product, squares) = (dot(&under, &template), [&under, &template].map(|of| dot(of, of)));
    let (difference, norm) =
        (squares[0] + squares[1] - 2.0 * product, (squares[0] * squares[1]).sqrt());
    let error = 0.02 * under.len() as f64;
    match measure {
        Measure::SquaredDifference => (difference, error),
        Measure::Correlation | Measure::Coefficient => (product, error),
        Measure::SquaredDifferenceNormalized if norm == 0.0 => (1.0, 0.0),
        Measure::SquaredDifferenceNormalized => ((difference / norm).min(1.0), 1e-4),
        _ if norm == 0.0 => (0.0, 0.0),
        _ => (product / norm, 1e-4),
    }
}

/// Pixels cut from the picture, and a mask that is full or random.
fn cut(picture: ArrayView3<'_, u8>, rng: &mut Rng) -> (Array3<u8>, Array2<u8>) {
    let [ys, xs] = [picture.dim().0, picture.dim().1].map(|side| {
        let length = rng.usize(1..=side.min(12));
        let start = rng.usize(..=side - length);
        start..start + length
    });
    let is_full = rng.bool();
    let mask = Array2::from_shape_fn((ys.len(), xs.len()), |at| {
        u8::from(is_full || at == (0, 0) || rng.bool())
    });
    (picture.slice(s![ys, xs, ..]).to_owned(), mask)
}

fn gray_or_color(pixels: ArrayView3<'_, u8>) -> ArrayViewD<'_, u8> {
    if pixels.dim().2 == 1 { pixels.remove_axis(Axis(2)).into_dyn() } else { pixels.into_dyn() }
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn every_plan_gives_the_defined_scores_and_every_backend_the_same_bits(
        picture in testing::rgb(48),
        channels in prop_oneof![Just(1_usize), Just(3)],
        measure in proptest::sample::select(&MEASURES[..]),
        seed in any::<u64>(),
    ) {
        prop_assume!(!picture.is_empty());
        let (picture, mut rng) = (picture.slice(s![.., .., ..channels]), Rng::with_seed(seed));
        let cuts = [(); 2].map(|()| cut(picture, &mut rng));
        let templates = cuts.each_ref().map(|(pixels, mask)| {
            Template::masked(gray_or_color(pixels.view()), mask.view()).unwrap()
        });
        let planes = planes("picture", gray_or_color(picture)).unwrap();
        let plans = Plan::all([picture.dim().1, picture.dim().0], &templates);
        let by = |plan| {
            let mut outs = templates.each_ref().map(|template| {
                Array2::from_elem(template.positions_in(&planes).unwrap(), f32::NAN)
            });
            let views = outs.iter_mut().map(|out| out.view_mut()).collect();
            scoring::score_by(plan, &planes, &templates, measure, views);
            outs
        };
        for (plan, _) in [plans[0], plans[rng.usize(1..plans.len())]] {
            let outs = by(plan);
            on_every_backend(|| assert_eq!(by(plan), outs));
            for ((pixels, mask), out) in cuts.iter().zip(&outs) {
                for (under, &score) in picture.windows(pixels.dim()).into_iter().zip(out) {
                    let (expected, error) = plain_score([under, pixels.view()], mask, measure);
                    let difference = (f64::from(score) - expected).abs();
                    assert!(difference <= error, "{score} for {expected} by {plan:?}");
                }
            }
        }
    }

    #[test]
    fn scores_go_into_any_layout(picture in testing::gray(20), layout in testing::layout()) {
        prop_assume!(!picture.is_empty());
        let template = Template::new(picture.slice(s![..;3, ..;3])).unwrap();
        let expected = scores(picture.view(), &template, Measure::default()).unwrap();
        let mut out = layout.filled(expected.raw_dim(), f32::NAN);
        scores_into(picture.view(), &template, Measure::default(), out.view_mut()).unwrap();
        assert_eq!(out, expected);
    }
}

/// Blocks of random greys.
fn blocks(width: usize, height: usize, block: usize, seed: u64) -> Array2<u8> {
    let mut rng = Rng::with_seed(seed);
    let shades = Array2::from_shape_simple_fn((height, width), || rng.u8(..));
    Array2::from_shape_fn((height, width), |(y, x)| shades[(y / block, x / block)])
}

#[test]
fn nothing_flat_passes_for_a_match_masked_or_not() {
    let mut picture = blocks(200, 100, 1, 1);
    picture.slice_mut(s![.., 100..]).fill(255);
    let (textured, flat) = (blocks(24, 24, 3, 2), Array2::from_elem((24, 24), 255));
    for mask in [flat.clone(), textured.mapv(|value| value / 128)] {
        let score = |pixels: &Array2<u8>, measure| {
            let template = Template::masked(pixels.view(), mask.view()).unwrap();
            scores(picture.view(), &template, measure).unwrap()
        };
        assert!(score(&flat, Measure::default()).iter().all(|&score| score == 0.0));
        let over_flat = score(&textured, Measure::default()).slice_move(s![.., 100..]);
        assert!(over_flat.iter().all(|&score| score == 0.0));
        for pixels in [&textured, &flat, &Array2::zeros((24, 24))] {
            assert!(MEASURES.iter().all(|&by| score(pixels, by).iter().all(|s| s.is_finite())));
        }
    }
}

#[test]
fn what_cannot_be_matched_is_refused() {
    let (gray, color) = (Array2::<u8>::ones((4, 4)), Array3::<u8>::ones((4, 4, 3)));
    assert!(Template::new(gray.slice(s![..0, ..])).is_err());
    assert!(Template::new(color.slice(s![.., .., ..2])).is_err());
    assert!(Template::masked(gray.view(), gray.slice(s![1.., ..])).is_err());
    assert!(Template::masked(gray.view(), Array2::zeros((4, 4)).view()).is_err());

    let (template, measure) = (Template::new(gray.view()).unwrap(), Measure::default());
    assert!(scores(color.view(), &template, measure).is_err());
    assert!(scores(gray.slice(s![.., 1..]), &template, measure).is_err());
    assert!(
        scores_into(gray.view(), &template, measure, Array2::zeros((2, 1)).view_mut()).is_err()
    );
    for scales in [2.0..=1.0, 0.0..=1.0, 1.0..=f32::NAN] {
        assert!(Search::new(0.8).with_scales(scales).find(gray.view(), &[]).is_err());
    }
    assert!(Search::new(f32::NAN).find(gray.view(), &[]).is_err());
}

fn screen_with(things: &[(&Array2<u8>, Rect)]) -> Array2<u8> {
    let mut screen = blocks(300, 400, 23, 3);
    for &(pixels, area) in things {
        let (width, height) = (area.width() as usize, area.height() as usize);
        let sized = resize(pixels.view(), width, height, Interpolation::Area).unwrap();
        crate::pixels::crop(screen.view_mut(), area).assign(&sized);
    }
    screen
}

#[test]
fn each_copy_of_each_template_is_found_once() {
    let (one, other) = (blocks(30, 20, 4, 4), blocks(16, 40, 4, 5));
    let areas = [Rect::new(0, 0, 30, 20), Rect::new(30, 0, 30, 20), Rect::new(284, 360, 16, 40)];
    let screen = screen_with(&[(&one, areas[0]), (&one, areas[1]), (&other, areas[2])]);
    let too_wide = blocks(301, 9, 4, 6);
    let templates = [&too_wide, &one, &other].map(|pixels| Template::new(pixels.view()).unwrap());
    for search in [Search::new(0.9), Search::new(0.9).with_scales(0.7..=1.4)] {
        let found = search.find(screen.view(), &templates).unwrap();
        let mut found: Vec<_> = found.iter().map(|at| (at.template(), at.bounds())).collect();
        found.sort_by_key(|(_, bounds)| bounds.x());
        assert_eq!(found, [(1, areas[0]), (1, areas[1]), (2, areas[2])]);
        assert_eq!(search.with_limit(2).find(screen.view(), &templates).unwrap().len(), 2);
    }
}

#[test]
fn a_button_is_found_at_any_size_masked_or_not() {
    let button = blocks(90, 36, 6, 7);
    let mut on_another_ground = button.clone();
    on_another_ground.slice_mut(s![..18, ..30]).fill(0);
    let masked = Template::masked(on_another_ground.view(), on_another_ground.view());
    for template in [Template::new(button.view()), masked].map(|one| [one.unwrap()]) {
        for scale in [0.5, 0.67, 0.93, 1.33, 2.0] {
            let [width, height] = template[0].size_at(scale).map(|side| side as u32);
            let area = Rect::new(101, 77, width, height);
            let screen = screen_with(&[(&button, area)]);
            let found = Search::new(0.85).with_scales(0.5..=2.0).find(screen.view(), &template);
            let [found] = found.unwrap()[..] else { panic!("not one match at {scale}") };
            assert!((found.center() - area.center()).norm() < 1.0, "{found:?} at {scale}");
            assert!((found.scale() - scale).abs() < 0.025, "{found:?} at {scale}");
        }
    }
}

/// Draws `sprite` turned and scaled about its middle, with that at `center`.
fn stamp(screen: &mut Array2<u8>, sprite: &Array2<u8>, center: Point, angle: f32, scale: f32) {
    let middle = crate::pixels::bounds(sprite).center();
    let shift = Matrix2x3::new(1.0, 0.0, center.x - middle.x, 0.0, 1.0, center.y - middle.y).cast();
    let map = Homography::rotation(middle, angle, scale)
        .unwrap()
        .then(&Homography::affine(shift).unwrap());
    let placed =
        |pixels: &Array2<u8>| warp(pixels.view(), &map, 300, 400, Sampling::default()).unwrap();
    let (pixels, cover) = (placed(sprite), placed(&Array2::from_elem(sprite.dim(), 255)));
    Zip::from(screen).and(&pixels).and(&cover).for_each(|under, &over, &cover| {
        *under = over.saturating_add((u16::from(*under) * u16::from(255 - cover) / 255) as u8);
    });
}

#[test]
fn a_sprite_is_found_at_any_angle_and_size_masked_or_not() {
    let mut rng = Rng::with_seed(1);
    for round in 0..12 {
        let sprite = blocks(rng.usize(30..90), rng.usize(24..50), 6, round);
        let mask =
            Array2::from_shape_fn(sprite.dim(), |(y, x)| u8::from(round % 2 == 0 || x + y > 15));
        let template = [Template::masked(sprite.view(), mask.view()).unwrap()];
        let (angle, scale) =
            (6.2 * rng.f32() - 3.1, if round % 3 == 0 { 0.8 + 0.4 * rng.f32() } else { 1.0 });
        let (mut screen, center) =
            (screen_with(&[]), Point::new(140.0 + rng.f32(), 170.0 + rng.f32()));
        stamp(&mut screen, &sprite, center, angle, scale);
        let scales = if scale == 1.0 { 1.0..=1.0 } else { 0.8..=1.2 };
        let search = Search::new(0.85).with_angles(-PI..=PI).with_scales(scales).with_limit(3);
        let found = search.with_max_difference(30.0).find(screen.view(), &template).unwrap();
        let [found] = found[..] else { panic!("{found:?} at {angle} in round {round}") };
        assert!((found.center() - center).norm() < 1.3, "{found:?} for {center}");
        assert!((found.angle() - angle).abs() < 0.04, "{found:?} for {angle}");
        assert!((found.scale() - scale).abs() < 0.04, "{found:?} for {scale}");
    }
}

#[test]
fn turned_things_side_by_side_are_two_and_only_the_angles_asked_for_are_found() {
    let (stick, mut screen) = (blocks(120, 16, 4, 3), screen_with(&[]));
    for (x, angle) in [(100.0, 0.8), (126.0, 0.8), (200.0, -1.5)] {
        stamp(&mut screen, &stick, Point::new(x, 200.0), angle, 1.0);
    }
    let template = [Template::new(stick.view()).unwrap()];
    for angles in [0.0..=1.0, 0.8..=0.8] {
        let found = Search::new(0.8).with_angles(angles).find(screen.view(), &template).unwrap();
        assert_eq!(found.len(), 2, "{found:?}");
        let across = found[0].outline().across();
        assert!((across - 120.0 * Vector::new(0.697, -0.717)).norm() < 2.0, "{across}");
    }
    for angles in [1.0..=0.0, -45.0..=45.0, 0.0..=f32::NAN] {
        assert!(Search::new(0.8).with_angles(angles).find(screen.view(), &template).is_err());
    }
}

#[test]
fn a_template_is_not_shrunk_until_it_matches_anything() {
    let templates = [Template::new(blocks(24, 24, 2, 8).view()).unwrap()];
    for scales in [0.02..=0.1, 0.02..=1.0] {
        let found =
            Search::new(0.9).with_scales(scales).find(blocks(90, 90, 1, 9).view(), &templates);
        assert_eq!(found.unwrap(), []);
    }
}

#[test]
fn a_dimmed_button_is_told_from_a_lit_one() {
    let lit = blocks(60, 30, 6, 7);
    let dimmed = lit.mapv(|value| value / 2);
    let places = [Rect::new(20, 30, 60, 30), Rect::new(101, 77, 60, 30)];
    let screen = screen_with(&[(&lit, places[0]), (&dimmed, places[1])]);
    let templates = [&lit, &dimmed].map(|button| Template::new(button.view()).unwrap());
    for search in [Search::new(0.9), Search::new(0.9).with_scales(0.8..=1.25)] {
        assert_eq!(search.find(screen.view(), &templates[..1]).unwrap().len(), 2);
        let found = search.with_max_difference(20.0).find(screen.view(), &templates).unwrap();
        assert_eq!(found.len(), 2);
        for found in found {
            assert!((found.center() - places[found.template()].center()).norm() < 1.0, "{found:?}");
        }
    }
    assert!(
        Search::new(0.9).with_max_difference(f32::NAN).find(screen.view(), &templates).is_err()
    );
}

#[test]
fn a_sprite_is_found_whatever_shows_through_it() {
    let sprite = image::RgbaImage::from_fn(16, 12, |x, y| {
        [(x * x) as u8, (y * 20) as u8, (x * y) as u8, [255, 120, 0][(x + y) as usize / 9]].into()
    });
    let mut screen =
        image::RgbaImage::from_fn(50, 40, |x, y| [(x * y) as u8, 9, x as u8, 255].into());
    image::imageops::overlay(&mut screen, &sprite, 21, 13);
    let screen = image::DynamicImage::from(screen).into_rgb8();
    let (rgb, template) =
        (crate::pixels::rgb_view(&screen), Template::from_sprite(&sprite).unwrap());
    let (search, gray) =
        (Search::new(0.99).with_max_difference(0.0), crate::color::gray(rgb).unwrap());
    for found in [search.find(gray.view(), &[template.to_gray()]), search.find(rgb, &[template])] {
        let [found] = found.unwrap()[..] else { panic!("not one match") };
        assert_eq!(found.bounds(), Rect::new(21, 13, 16, 12));
    }
    assert!(Template::from_sprite(&image::RgbaImage::new(4, 4)).is_err());
}
