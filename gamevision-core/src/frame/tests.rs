//! The kernels against a twin that takes one pixel at a time, and that against the standards.

use fastrand::Rng;
use ndarray::{Array2, Array3};
use proptest::prelude::*;
use proptest::sample::select;

use super::Format::*;
use super::*;
use crate::color::gray_of;
use crate::testing::{self, Layout, assert_writes};

const FORMATS: &[Format] = &[Nv12, Nv21, I420, Yuyv, Bgra, Rgba];
const STANDARDS: &[(Range, Matrix)] = &[
    (Range::Limited, Matrix::Bt601),
    (Range::Full, Matrix::Bt601),
    (Range::Limited, Matrix::Bt709),
    (Range::Full, Matrix::Bt709),
];

/// A pixel's Y, U and V, or its red, green and blue.
fn stored(frame: &Frame<'_>, y: usize, x: usize) -> [u8; 3] {
    let at = |plane, y, x| frame.row(plane, y)[x];
    let even = x / 2 * 2;
    match frame.format {
        Nv12 => [at(0, y, x), at(1, y / 2, even), at(1, y / 2, even + 1)],
        Nv21 => [at(0, y, x), at(1, y / 2, even + 1), at(1, y / 2, even)],
        I420 => [at(0, y, x), at(1, y / 2, x / 2), at(2, y / 2, x / 2)],
        Yuyv => [2 * x, 2 * even + 1, 2 * even + 3].map(|x| at(0, y, x)),
        Bgra => [2, 1, 0].map(|channel| at(0, y, 4 * x + channel)),
        Rgba => [0, 1, 2].map(|channel| at(0, y, 4 * x + channel)),
    }
}

fn plain_rgb(frame: &Frame<'_>, [luma, u, v]: [u8; 3]) -> [u8; 3] {
    let Coefficients { black, luma: gain, chroma: [[u_green, u_blue], [v_red, v_green]], .. } =
        Coefficients::new(frame.range, frame.matrix, false);
    let light = i32::from(luma.saturating_sub(black)) * gain + (1 << 19);
    let (u, v) = (i32::from(u) - 128, i32::from(v) - 128);
    [v * v_red, u * u_green + v * v_green, u * u_blue]
        .map(|tint| ((light + tint) >> 20).clamp(0, 255) as u8)
}

fn check(frame: &Frame<'_>, layout: Layout) {
    let pixels = Array2::from_shape_fn((frame.height, frame.width), |(y, x)| {
        match (stored(frame, y, x), frame.format) {
            (rgb, Bgra | Rgba) => (rgb, gray_of(rgb)),
            (yuv, _) => (plain_rgb(frame, yuv), plain_rgb(frame, [yuv[0], 128, 128])[0]),
        }
    });
    let shape = (frame.height, frame.width, 3);
    let rgb = Array3::from_shape_fn(shape, |(y, x, channel)| pixels[(y, x)].0[channel]);
    assert_writes(&rgb, layout, |out| frame.rgb_into(out));
    assert_writes(&pixels.mapv(|pixel| pixel.1), layout, |out| frame.gray_into(out));
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn conversions_match_their_twin(
        format in select(FORMATS),
        (range, matrix) in select(STANDARDS),
        (width, height) in (testing::side(300), testing::side(7)),
        padding in 0..9_usize,
        layout in testing::layout(),
        seed: u64,
    ) {
        let mut rng = Rng::with_seed(seed);
        let planes = format.plane_sizes(width, height).into_iter().map(|(length, rows)| {
            let mut bytes = vec![0; ((length + padding) * rows).saturating_sub(padding)];
            rng.fill(&mut bytes);
            (bytes, length + padding)
        });
        let planes: Vec<_> = planes.collect();
        let planes: Vec<_> = planes.iter().map(|(bytes, stride)| (&bytes[..], *stride)).collect();
        let frame = Frame::from_planes(format, &planes, width, height).unwrap();
        check(&frame.with_range(range).with_matrix(matrix), layout);
    }

    #[test]
    fn any_description_is_refused_or_converted(
        format in select(FORMATS),
        sizes in [(); 3].map(|()| prop_oneof![9 => 0..12_usize, 1 => Just(usize::MAX)]),
        length in 0..200_usize,
    ) {
        if let Ok(frame) = Frame::new(format, &vec![90; length], sizes[0], sizes[1], sizes[2]) {
            check(&frame, Layout::Standard);
        }
    }
}

#[test]
fn every_level_of_luma_is_stretched_as_a_grey_pixel_is() {
    let bytes: Vec<u8> = (0..=255).chain([128; 256]).collect();
    check(&Frame::new(Nv12, &bytes, 256, 1, 256).unwrap(), Layout::Standard);
}

#[test]
fn colours_come_back_from_each_standards_definition() {
    let mut rng = Rng::with_seed(1);
    for &(range, matrix) in STANDARDS.iter().cycle().take(400) {
        let (of_red, of_blue) =
            if matrix == Matrix::Bt601 { (0.299, 0.114) } else { (0.2126, 0.0722) };
        let (black, white, swing) =
            if range == Range::Full { (0.0, 255.0, 255.0) } else { (16.0, 235.0, 224.0) };
        let color = [(); 3].map(|()| rng.u8(..));
        let [red, green, blue] = color.map(|level| f32::from(level) / 255.0);
        let luma = of_red * red + (1.0 - of_red - of_blue) * green + of_blue * blue;
        let chroma = |level: f32, share: f32| 128.0 + swing * (level - luma) / (2.0 - 2.0 * share);
        let bytes = [black + (white - black) * luma, chroma(blue, of_blue), chroma(red, of_red)]
            .map(|level| level.round() as u8);
        let frame = Frame::new(I420, &bytes, 1, 1, 1).unwrap();
        let back = frame.with_range(range).with_matrix(matrix).rgb();
        assert!(back.iter().zip(color).all(|(back, level)| back.abs_diff(level) <= 2), "{back}");
    }
}

#[test]
fn planes_follow_one_another_in_one_buffer() {
    let bytes: Vec<u8> = (0..40).collect();
    for (format, stride, last) in [
        (Nv12, 3, [8, 15, 16]),
        (Nv21, 6, [14, 27, 26]),
        (I420, 3, [8, 12, 16]),
        (I420, 6, [14, 22, 28]),
    ] {
        assert_eq!(stored(&Frame::new(format, &bytes, 3, 3, stride).unwrap(), 2, 2), last);
    }
}

#[test]
fn a_refusal_names_the_plane_and_what_it_needs() {
    let refusal = |format, length, stride| {
        Frame::new(format, &vec![0; length], 4, 4, stride).unwrap_err().to_string()
    };
    assert_eq!(refusal(Nv12, 23, 4), "`bytes` must be at least 8 for plane 2 of 4x4 NV12, not 7");
    assert_eq!(
        refusal(Bgra, 64, 4),
        "`stride` must be at least 16 bytes for plane 1 of 4x4 BGRA, not 4"
    );
    assert!(Frame::from_planes(I420, &[(&[0; 24], 4)], 4, 4).is_err());
    let frame = Frame::new(Rgba, &[0; 4], 1, 1, 4).unwrap();
    assert!(frame.gray_into(Array2::zeros((2, 1)).view_mut()).is_err());
    assert!(frame.rgb_into(Array3::zeros((1, 1, 4)).view_mut()).is_err());
}
