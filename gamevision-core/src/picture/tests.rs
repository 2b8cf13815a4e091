//! Files as people have them: each is made here from one picture, and must give it back.

use image::{ImageFormat, Rgb};
use jpeg_encoder::{ColorType, Encoder};

use super::*;

const PALETTE: [[u8; 3]; 4] = [[200, 40, 40], [40, 160, 60], [250, 250, 250], [20, 20, 20]];

/// Blocks as large as JPEG's, so that it loses little.
fn index(x: u32, y: u32) -> u8 {
    ((x / 16 + y / 16) % 4) as u8
}

fn original() -> RgbImage {
    RgbImage::from_fn(64, 32, |x, y| Rgb(PALETTE[usize::from(index(x, y))]))
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn jpeg(values: &[u8], color: ColorType, set_up: fn(&mut Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 95);
    set_up(&mut encoder);
    encoder.encode(values, 64, 32, color).unwrap();
    file
}

fn palette_png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 64, 32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    let indices: Vec<_> = original().enumerate_pixels().map(|(x, y, _)| index(x, y)).collect();
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();
    file
}

fn variants() -> Vec<(&'static str, Vec<u8>)> {
    let (rgb, any) = (original(), DynamicImage::from(original()));
    let cmyk: Vec<_> = rgb.pixels().flat_map(|&Rgb([r, g, b])| [!r, !g, !b, 0]).collect();
    let with_thumbnail = |encoder: &mut Encoder<&mut Vec<u8>>| {
        encoder.add_app_segment(5, b"\xff\xd8\xff\xda\0\x02\xff\xd9".to_vec()).unwrap();
    };
    vec![
        ("PNG", saved(original(), ImageFormat::Png)),
        ("PNG with a palette", palette_png()),
        ("PNG with alpha", saved(any.to_rgba8(), ImageFormat::Png)),
        ("PNG of 16 bits", saved(any.to_rgb16(), ImageFormat::Png)),
        ("PNG of 16 bits with alpha", saved(any.to_rgba16(), ImageFormat::Png)),
        ("JPEG", jpeg(&rgb, ColorType::Rgb, |_| ())),
        ("JPEG with a thumbnail", jpeg(&rgb, ColorType::Rgb, with_thumbnail)),
        ("JPEG with restarts", jpeg(&rgb, ColorType::Rgb, |e| e.set_restart_interval(2))),
        ("progressive JPEG", jpeg(&rgb, ColorType::Rgb, |e| e.set_progressive(true))),
        ("CMYK JPEG", jpeg(&cmyk, ColorType::Cmyk, |_| ())),
        ("YCCK JPEG", jpeg(&cmyk, ColorType::CmykAsYcck, |_| ())),
        ("WebP", saved(original(), ImageFormat::WebP)),
        ("GIF", saved(any.to_rgba8(), ImageFormat::Gif)),
        ("BMP", saved(original(), ImageFormat::Bmp)),
    ]
}

fn resembles(picture: &RgbImage, expected: &RgbImage) -> bool {
    picture.dimensions() == expected.dimensions()
        && picture.iter().zip(expected.iter()).all(|(a, b)| a.abs_diff(*b) <= 6)
}

#[test]
fn every_variant_gives_the_picture_even_with_bytes_after_it() {
    for (name, mut file) in variants() {
        assert!(resembles(&from_bytes(&file).unwrap(), &original()), "{name}");
        file.extend(b"the video of a motion photo");
        assert!(resembles(&from_bytes(&file).unwrap(), &original()), "{name}, with a tail");
    }
}

#[test]
fn grey_files_give_three_equal_channels() {
    let gray = DynamicImage::from(original()).grayscale();
    let expected = gray.to_rgb8();
    for stored in [gray.clone(), gray.to_luma16().into(), gray.to_luma_alpha8().into()] {
        assert!(from_bytes(&saved(stored, ImageFormat::Png)).unwrap() == expected);
    }
}

#[test]
fn a_file_cut_anywhere_is_an_error_or_the_whole_picture() {
    for (name, file) in variants() {
        for length in 0..file.len() {
            if let Ok(picture) = from_bytes(&file[..length]) {
                assert!(resembles(&picture, &original()), "{name}, cut to {length}");
            }
        }
        let half = from_bytes(&file[..file.len() / 2]);
        assert!(matches!(half, Err(Error::Truncated { .. })), "{name}: {half:?}");
    }
}

#[test]
fn a_jpeg_on_its_side_is_turned() {
    let file = jpeg(&original(), ColorType::Rgb, |encoder| {
        let orientation_6 =
            b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        encoder.add_app_segment(1, orientation_6.to_vec()).unwrap();
    });
    assert!(resembles(&from_bytes(&file).unwrap(), &image::imageops::rotate90(&original())));
}

#[test]
fn a_huge_size_is_refused_from_the_header() {
    let mut file = saved(original(), ImageFormat::Bmp);
    file[18..26].copy_from_slice([20_000_i32.to_le_bytes(); 2].as_flattened());
    assert!(matches!(Encoded::new(&file), Err(Error::TooLarge { what: "pixels", .. })));
}

#[test]
fn other_files_are_refused_by_name() {
    let message = |bytes: &[u8]| from_bytes(bytes).unwrap_err().to_string();
    assert!(message(b"\0\0\0\x18ftypheic\0\0\0\0").starts_with("HEIC"));
    assert!(message(b"%PDF-1.4\n").starts_with("PDF"));
    assert!(message(b"").contains("empty"));
    assert!(message(b"BMXA\nQRST\nABCD\nEFGH\n").starts_with("not a picture"));
    assert!(open("no/such/file.png").unwrap_err().to_string().contains("file.png"));
}
