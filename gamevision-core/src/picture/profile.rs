//! From the colours that a file declares to sRGB, in which the readers have learnt theirs.
//!
//! `image` hands over an ICC profile without applying it, and reads no code points. So both go to
//! `moxcms`, which is what `image` converts colours with.

use std::io::Cursor;

use moxcms::{
    CicpProfile, ColorProfile, DataColorSpace, Layout, MatrixCoefficients, ToneReprCurve,
    TransferCharacteristics, TransformOptions,
};

use crate::histogram::Histogram;

/// The signals at which ITU-R BT.2408 puts the white of paper, in the two kinds of HDR.
const PQ_WHITE: u8 = 148;
const HLG_WHITE: u8 = 191;

/// This share of the values may be highlights, which are no guide to white.
const HIGHLIGHTS: f32 = 0.01;

/// A profile that moves no colour by more than this is sRGB under another name.
const ROUNDING_LEVELS: u8 = 2;

/// The profile in ICC data. A damaged one is no reason to refuse the pixels, so it gives `None`.
pub(super) fn of_icc(icc: &[u8]) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(icc).ok().filter(|it| it.color_space == DataColorSpace::Rgb)
}

/// The profile that a PNG file names by its code points, as HDR screenshots do.
pub(super) fn of_png(file: &[u8]) -> Option<ColorProfile> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(true);
    let points = decoder.read_info().ok()?.info().coding_independent_code_points?;
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: points.color_primaries.try_into().ok()?,
        transfer_characteristics: points.transfer_function.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: points.is_video_full_range_image,
    });
    profile.cicp.is_some().then_some(profile)
}

/// Converts rows of `width` pixels in place. Under a profile that can't be used, they stay as they are.
pub(super) fn to_srgb(profile: ColorProfile, values: &mut [u8], layout: Layout, width: usize) {
    let profile = tone_mapped(&profile, values, layout).unwrap_or(profile);
    let srgb = ColorProfile::new_srgb();
    let Ok(transform) =
        profile.create_transform_8bit(layout, &srgb, layout, TransformOptions::default())
    else {
        return;
    };
    // Converting a photo takes about as long as reading it, so a few colours are tried first.
    let probe = [[200, 60, 60, 255], [60, 200, 60, 255], [60, 60, 200, 255], [128, 128, 128, 255]];
    let probe = probe.each_ref().map(|color: &[u8; 4]| &color[..layout.channels()]).concat();
    let mut row = vec![0; probe.len()];
    let is_near = |(&before, &after): (&u8, &u8)| before.abs_diff(after) <= ROUNDING_LEVELS;
    if transform.transform(&probe, &mut row).is_err() || probe.iter().zip(&row).all(is_near) {
        return;
    }
    row.resize(width * layout.channels(), 0);
    for stored in values.chunks_exact_mut(row.len().max(1)) {
        if transform.transform(stored, &mut row).is_ok() {
            stored.copy_from_slice(&row);
        }
    }
}

/// For HDR, a profile whose white is that of the picture's paper, not of the brightest lamp that
/// could be shown. A screen that is turned up has a brighter white than the standard's.
fn tone_mapped(profile: &ColorProfile, values: &[u8], layout: Layout) -> Option<ColorProfile> {
    let points = profile.cicp?;
    let transfer = points.transfer_characteristics;
    let standard = match transfer {
        TransferCharacteristics::Smpte2084 => PQ_WHITE,
        TransferCharacteristics::Hlg => HLG_WHITE,
        _ => return None,
    };
    let greens: Histogram = values.iter().skip(1).step_by(layout.channels()).copied().collect();
    let white = standard.max(greens.quantile(1.0 - HIGHLIGHTS)?);
    let light = |signal: u8| transfer.linearize(f64::from(signal) / 255.0);
    let curve = (0..=u8::MAX).map(|signal| (65535.0 * light(signal) / light(white)) as u16);
    let curve = Some(ToneReprCurve::Lut(curve.collect()));
    let mut mapped = ColorProfile::new_from_cicp(points);
    mapped.cicp = None;
    [mapped.red_trc, mapped.green_trc, mapped.blue_trc] = [curve.clone(), curve.clone(), curve];
    Some(mapped)
}
