//! Files as people have them: each is made here from one picture, and must give it back.

use image::codecs::webp::WebPEncoder;
use image::{ImageEncoder, ImageFormat, Rgb};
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
        ("TIFF", saved(original(), ImageFormat::Tiff)),
        ("TIFF of 16 bits with alpha", saved(any.to_rgba16(), ImageFormat::Tiff)),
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

fn jpegs() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    variants().into_iter().filter(|(name, _)| name.contains("JPEG"))
}

#[test]
fn a_jpeg_that_stops_early_is_cut_off_even_with_an_end_marker() {
    for (name, file) in jpegs() {
        for length in 4..file.len() {
            match from_bytes(&[&file[..length], b"\xff\xd9"].concat()) {
                Ok(picture) => assert!(resembles(&picture, &original()), "{name}, cut to {length}"),
                Err(Error::Truncated { .. } | Error::Damaged { .. }) => {}
                Err(other) => panic!("{name}, cut to {length}: {other}"),
            }
        }
        let short = from_bytes(&[&file[..file.len() - 40], b"\xff\xd9"].concat());
        assert!(matches!(short, Err(Error::Truncated { .. })), "{name}: {short:?}");
    }
}

#[test]
fn a_jpeg_that_is_seen_to_be_whole_needs_no_end_marker() {
    for (name, file) in jpegs() {
        for trailer in [&b""[..], b"\0\0\x01\x0aImage_UTC_Data\xff\xc4SEFT"] {
            let picture = from_bytes(&[&file[..file.len() - 2], trailer].concat());
            assert!(resembles(&picture.expect(name), &original()), "{name}");
        }
    }
}

/// Noise, so that every scan has much to say about every block. The last scan has fine detail.
fn progressive_noise(restart_interval: u16) -> Vec<u8> {
    let (mut rng, mut file) = (fastrand::Rng::with_seed(1), Vec::new());
    let noise: Vec<_> = std::iter::repeat_with(|| rng.u8(..)).take(64 * 32).collect();
    let mut encoder = Encoder::new(&mut file, 80);
    encoder.set_progressive_scans(2);
    encoder.set_restart_interval(restart_interval);
    encoder.encode(&noise, 64, 32, ColorType::Luma).unwrap();
    file
}

#[test]
fn a_progressive_jpeg_that_stops_within_its_last_scan_is_cut_off() {
    for file in [0, 5].map(progressive_noise) {
        let last_scan = memchr::memmem::rfind(&file, b"\xff\xda").unwrap() + 10;
        // The last few bytes belong to the last block alone.
        for length in last_scan..file.len() - 6 {
            let cut = from_bytes(&[&file[..length], b"\xff\xd9"].concat());
            assert!(matches!(cut, Err(Error::Truncated { .. })), "{length} of {}", file.len());
        }
    }
}

#[test]
fn a_progressive_jpeg_need_not_send_its_last_bits() {
    let mut file = progressive_noise(0);
    let last_scan = memchr::memmem::rfind(&file, b"\xff\xda").unwrap();
    // The scan's header now says that one more bit is to come, and no scan brings it.
    file[last_scan + 9] = 1;
    assert_eq!(from_bytes(&file).unwrap().dimensions(), (64, 32));
}

#[test]
fn colours_are_those_that_the_file_declares() {
    use moxcms::{CicpColorPrimaries, ColorProfile, Layout, TransferCharacteristics};

    let convert = |to: &ColorProfile| {
        let from = ColorProfile::new_srgb();
        let transform =
            from.create_transform_8bit(Layout::Rgb, to, Layout::Rgb, Default::default());
        let mut converted = original();
        transform.unwrap().transform(&original(), &mut converted).unwrap();
        converted
    };
    let mut tagged = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut tagged);
    encoder.set_icc_profile(ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    convert(&ColorProfile::new_display_p3()).write_with_encoder(encoder).unwrap();
    assert!(resembles(&from_bytes(&tagged).unwrap(), &original()));

    // Paper white is 203 nits by the standard, and brighter on a screen that is turned up.
    let mut wide = ColorProfile::new_bt2020();
    wide.cicp = None;
    let wide = convert(&wide);
    let (pq, hlg) = (TransferCharacteristics::Smpte2084, TransferCharacteristics::Hlg);
    for (transfer, white) in [(pq, 0.0203), (pq, 0.048), (hlg, hlg.linearize(0.75))] {
        let signal = |&value: &u8| {
            let light = TransferCharacteristics::Bt709.linearize(f64::from(value) / 255.0);
            ((transfer.gamma(light * white) * 65535.0) as u16).to_be_bytes()
        };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 64, 32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_depth(png::BitDepth::Sixteen);
        let mut writer = encoder.write_header().unwrap();
        let code_points = [CicpColorPrimaries::Bt2020 as u8, transfer as u8, 0, 1];
        writer.write_chunk(png::chunk::cICP, &code_points).unwrap();
        writer.write_image_data(&wide.iter().flat_map(signal).collect::<Vec<_>>()).unwrap();
        writer.finish().unwrap();
        let picture = from_bytes(&file).unwrap();
        let error = picture.iter().zip(original().iter()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(error <= Some(12), "{transfer:?}, {white}: {error:?}");
    }
}

#[test]
fn an_alpha_channel_that_was_never_filled_in_hides_nothing() {
    let mut stored = DynamicImage::from(original()).to_rgba8();
    stored.pixels_mut().for_each(|pixel| pixel[3] = 0);
    assert!(from_bytes(&saved(stored, ImageFormat::Png)).unwrap() == original());
}

const ORIENTATION_6: &[u8] =
    b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";

#[test]
fn a_picture_on_its_side_is_turned_wherever_that_is_said() {
    let with_exif = |exif: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = WebPEncoder::new_lossless(&mut file);
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        original().write_with_encoder(encoder).unwrap();
        file
    };
    let among_segments = jpeg(&original(), ColorType::Rgb, |encoder| {
        const NO_TAGS: &[u8] = b"Exif\0\0II*\0\x08\0\0\0\0\0\0\0\0\0";
        for segment in [NO_TAGS, ORIENTATION_6, NO_TAGS] {
            encoder.add_app_segment(1, segment.to_vec()).unwrap();
        }
    });
    for file in [among_segments, with_exif(ORIENTATION_6), with_exif(&ORIENTATION_6[6..])] {
        assert!(resembles(&from_bytes(&file).unwrap(), &image::imageops::rotate90(&original())));
    }
}

#[test]
fn a_png_may_follow_a_warning_but_not_pass_through_a_text_filter() {
    let png = saved(original(), ImageFormat::Png);
    let warned = [&b"[Warning] Multiple displays were found.\n".repeat(9), &png[..]].concat();
    assert!(from_bytes(&warned).unwrap() == original());
    for file in [png, warned] {
        let text = String::from_utf8_lossy(&file).replace('\n', "\r\n");
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for mangled in [text.into_bytes(), wide] {
            assert!(from_bytes(&mangled).unwrap_err().to_string().contains("PowerShell"));
        }
    }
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
    assert!(message(b"<?xml version=\"1.0\"?>\n<svg/>").starts_with("SVG"));
    assert!(message(b"\xff\xd8\xff\xc9\0\x02").starts_with("Arithmetic-coded JPEG"));
    assert!(message(b"").contains("empty"));
    assert!(message(b"BMXA\nQRST\nABCD\nEFGH\n").starts_with("not a picture"));
    assert!(open("no/such/file.png").unwrap_err().to_string().contains("file.png"));
}
