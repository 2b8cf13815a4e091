//! The workloads in imageproc, and in `image` where that has them.

use image::{GrayImage, Luma, Rgb, RgbImage, imageops};
use imageproc::contrast::{self, ThresholdType};
use imageproc::distance_transform::Norm;
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};
use imageproc::hough::{self, LineDetectionOptions};
use imageproc::region_labelling::{Connectivity, connected_components};
use imageproc::template_matching::{MatchTemplateMethod, match_template_parallel};
use imageproc::{contours, edges, filter, gradients, morphology};

use crate::{Call, Raw, calling, perspective};

pub(crate) fn prepare(operation: &str, raw: &Raw) -> Option<Call> {
    let (width, height) = (raw.width as u32, raw.height as u32);
    let plane = |bytes: &[u8]| GrayImage::from_raw(width, height, bytes.to_vec());
    let (gray, mask, outlines) = (plane(&raw.gray)?, plane(&raw.mask)?, plane(&raw.edges)?);
    let rgb = RgbImage::from_raw(width, height, raw.rgb.clone())?;
    match operation {
        "gray" => calling(move || imageops::grayscale(&rgb)),
        "threshold" => calling(move || contrast::threshold(&gray, 127, ThresholdType::Binary)),
        "otsu" => calling(move || {
            contrast::threshold(&gray, contrast::otsu_level(&gray), ThresholdType::Binary)
        }),
        "adaptive_mean_31" => calling(move || contrast::adaptive_threshold(&gray, 15, 5)),
        "gaussian_5" => calling(move || filter::separable_filter_equal(&gray, &bell(2, 1.1))),
        "gaussian_19" => calling(move || filter::separable_filter_equal(&gray, &bell(9, 3.0))),
        "sobel" => {
            calling(move || (gradients::horizontal_sobel(&gray), gradients::vertical_sobel(&gray)))
        }
        // This one blurs too.
        "canny" => calling(move || edges::canny(&gray, 50.0, 150.0)),
        "erode_3" => calling(move || morphology::erode(&mask, Norm::LInf, 1)),
        "dilate_15" => calling(move || morphology::dilate(&mask, Norm::LInf, 7)),
        "hough" => {
            let options = LineDetectionOptions {
                vote_threshold: width.min(height) / 4,
                suppression_radius: 1,
            };
            calling(move || hough::detect_lines(&outlines, options))
        }
        "contours" => calling(move || contours::find_contours::<i32>(&mask)),
        "components" => {
            calling(move || connected_components(&mask, Connectivity::Eight, Luma([0])))
        }
        // It has no correlation coefficient: this measure is the nearest, and less work.
        "template_32" => {
            let template = imageops::crop_imm(&gray, width / 2, height / 2, 32, 32).to_image();
            calling(move || {
                match_template_parallel(
                    &gray,
                    &template,
                    MatchTemplateMethod::CrossCorrelationNormalized,
                )
            })
        }
        "resize_area_40" => {
            calling(move || imageops::thumbnail(&rgb, width * 2 / 5, height * 2 / 5))
        }
        "warp_perspective" => {
            let (map, mut out) = (Projection::from_matrix(perspective(raw))?, rgb.clone());
            calling(move || {
                warp_into(
                    &rgb,
                    map,
                    Interpolation::Bilinear,
                    Border::Constant(Rgb([0; 3])),
                    &mut out,
                )
            })
        }
        _ => None,
    }
}

/// Its own Gaussian blur takes no size, so the weights are given.
fn bell(radius: i8, sigma: f32) -> Vec<f32> {
    let weights = (-radius..=radius).map(|at| (-0.5 * (f32::from(at) / sigma).powi(2)).exp());
    let sum: f32 = weights.clone().sum();
    weights.map(|weight| weight / sum).collect()
}
