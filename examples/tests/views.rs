//! Each reader takes a crop, a view in any layout, or a camera's frame, as it takes a picture.

use gamevision_core::frame::{Format, Frame, Range};
use gamevision_core::game::Games;
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::{Array3, s};
use gamevision_core::pixels::{ToRgb, rgb_view};

fn sample(name: &str) -> RgbImage {
    gamevision_core::open(format!("{}/../samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn nv12(picture: &RgbImage, stride: usize) -> Vec<u8> {
    let height = picture.height() as usize;
    let mut bytes = vec![0; stride * (height + height.div_ceil(2))];
    for (x, y, pixel) in picture.enumerate_pixels() {
        let ([red, green, blue], x, y) = (pixel.0.map(f32::from), x as usize, y as usize);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        bytes[y * stride + x] = luma.round() as u8;
        let chroma =
            [(blue - luma) / 1.772, (red - luma) / 1.402].map(|level| (level + 128.5) as u8);
        bytes[(height + y / 2) * stride + x / 2 * 2..][..2].copy_from_slice(&chroma);
    }
    bytes
}

/// `read` gives the puzzle's text, and where it lies.
fn check(name: &str, read: impl Fn(&dyn ToRgb) -> (String, String)) {
    let picture = sample(name);
    let ((height, width, _), expected) = (rgb_view(&picture).dim(), read(&picture));

    let mut screen = Array3::from_elem((height + 9, width + 30, 3), 77);
    screen.slice_mut(s![4..4 + height, 13..13 + width, ..]).assign(&rgb_view(&picture));
    assert_eq!(read(&screen.slice(s![4..4 + height, 13..13 + width, ..])), expected);

    let mut bgra = Array3::zeros((height, width + 5, 4));
    bgra.slice_mut(s![.., ..width, ..3;-1]).assign(&rgb_view(&picture));
    assert_eq!(read(&bgra.slice(s![.., ..width, ..3;-1])), expected);
    let frame = Frame::new(Format::Bgra, bgra.as_slice().unwrap(), width, height, 4 * (width + 5));
    assert_eq!(read(&frame.unwrap()), expected);

    let bytes = nv12(&picture, width + 8);
    let frame = Frame::new(Format::Nv12, &bytes, width, height, width + 8).unwrap();
    assert_eq!(read(&frame.with_range(Range::Full)).0, expected.0);
}

#[test]
fn tents() {
    check("tents.png", |picture| {
        let reading = gamevision_tents::read(&picture).unwrap();
        (reading.puzzle().to_string(), format!("{:?}", reading.layout()))
    });
}

#[test]
fn set() {
    check("set.jpg", |picture| {
        let reading = gamevision_set::read(&picture).unwrap();
        (reading.puzzle().to_string(), format!("{:?}", reading.layout()))
    });
}

#[test]
fn words() {
    check("words.png", |picture| {
        let reading = gamevision_words::read(&picture).unwrap();
        (reading.puzzle().to_string(), format!("{:?}", reading.layout()))
    });
}

#[test]
fn games() {
    check("tents.png", |picture| {
        let report = Games::new().with(gamevision_tents::Reader::new()).solve_picture(&picture);
        let json: serde_json::Value = serde_json::from_str(report.unwrap().json()).unwrap();
        (json["board"].to_string(), json["layout"].to_string())
    });
}

#[test]
fn four_channels_are_refused_and_no_pixels_are_no_board() {
    for (shape, cause) in [((40, 40, 4), "has shape"), ((0, 40, 3), "no "), ((40, 0, 3), "no ")] {
        let array = Array3::<u8>::zeros(shape);
        let refusals = [
            gamevision_tents::read(&array).unwrap_err().to_string(),
            gamevision_set::read(&array).unwrap_err().to_string(),
            gamevision_words::read(&array).unwrap_err().to_string(),
        ];
        assert!(refusals.iter().all(|refusal| refusal.contains(cause)), "{refusals:?}");
    }
}
