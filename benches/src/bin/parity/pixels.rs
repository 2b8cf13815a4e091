//! Calls of the primitives that work pixel by pixel.

use anyhow::{Context, Result};
use gamevision_core::border::{self, Outside};
use gamevision_core::color::{self, KMeans};
use gamevision_core::components::Connectivity;
use gamevision_core::edges::{self, Norm};
use gamevision_core::frame::{Format, Frame, Range};
use gamevision_core::geometry::{Point, Quad, Rect};
use gamevision_core::histogram::{self, Clahe, Distance, Histogram};
use gamevision_core::morphology::{self, Element};
use gamevision_core::nalgebra::Matrix3;
use gamevision_core::ndarray::{Array2, Ix2};
use gamevision_core::orient::{self, Orientation};
use gamevision_core::resize::{self, Interpolation};
use gamevision_core::threshold::{self, Bernsen, Polarity};
use gamevision_core::warp::{self, Homography, Sampling};
use gamevision_core::{filter, integral};

use crate::wire::{Call, Output};

pub(crate) fn color(call: &Call, name: &str) -> Result<Vec<Output>> {
    let rgb = call.picture(0)?;
    Ok(vec![match name {
        "gray" => color::gray(rgb)?.into(),
        "hsv" => color::hsv(rgb)?.into(),
        "from_hsv" => color::from_hsv(rgb)?.into(),
        "lab" => color::lab(rgb)?.into(),
        "darkest" => color::darkest(rgb)?.into(),
        "kmeans" => {
            let start = KMeans::starting_from(&call.get::<Vec<_>>("start")?);
            Output::numbers(start.with_iterations(call.get("steps")?).find(rgb)?.centers().concat())
        }
        "in_range" => color::in_range(rgb, call.get("low")?, call.get("high")?)?.into(),
        _ => call.unknown()?,
    }])
}

pub(crate) fn frame(call: &Call, name: &str) -> Result<Vec<Output>> {
    use Format::*;
    let formats = [Nv12, Nv21, I420, Yuyv, Bgra, Rgba];
    let format = formats.into_iter().find(|format| format.to_string() == name);
    let bytes = Vec::from_iter(call.picture::<Ix2>(0)?.iter().copied());
    let [width, height, stride] = call.get("sizes")?;
    let frame = Frame::new(format.context("no such format")?, &bytes, width, height, stride)?
        .with_range(call.choose("range", &[Range::Limited, Range::Full])?);
    Ok(vec![frame.rgb().into(), frame.gray().into()])
}

pub(crate) fn threshold(call: &Call, name: &str) -> Result<Vec<Output>> {
    let gray = call.picture(0)?;
    let polarity = || call.choose("polarity", &[Polarity::Bright, Polarity::Dark]);
    let (size, offset) = (call.get("size"), call.get("offset"));
    let mask = match name {
        "fixed" => threshold::fixed(gray, call.get("level")?, polarity()?),
        "between" => threshold::between(gray, call.get("low")?..=call.get("high")?),
        "adaptive_mean" => threshold::adaptive_mean(gray, size?, offset?, polarity()?)?,
        "adaptive_gaussian" => threshold::adaptive_gaussian(gray, size?, offset?, polarity()?)?,
        "bernsen" => {
            let (dark, bright) = threshold::bernsen(gray, Bernsen::new(size?, call.get("least")?))?;
            return Ok(vec![dark.into(), bright.into()]);
        }
        "otsu" => {
            let (mask, level) = threshold::otsu(gray, polarity()?);
            return Ok(vec![mask.into(), Output::numbers([level])]);
        }
        _ => call.unknown()?,
    };
    Ok(vec![mask.into()])
}

pub(crate) fn filter(call: &Call, name: &str) -> Result<Vec<Output>> {
    let (gray, rgb, size) = (call.picture(0), call.picture(0), call.get("size"));
    let (sigma, width, height) = (call.get("sigma"), call.get("width"), call.get("height"));
    let kernel = call
        .get::<Vec<Vec<f32>>>("kernel")
        .map(|rows| Array2::from_shape_fn((rows.len(), rows[0].len()), |(y, x)| rows[y][x]));
    Ok(vec![match (name, gray) {
        ("gaussian", Ok(gray)) => filter::gaussian(gray, size?, sigma?)?.into(),
        ("gaussian", _) => filter::gaussian_rgb(rgb?, size?, sigma?)?.into(),
        ("box_blur", Ok(gray)) => filter::box_blur(gray, width?, height?)?.into(),
        ("box_blur", _) => filter::box_blur_rgb(rgb?, width?, height?)?.into(),
        ("median", Ok(gray)) => filter::median(gray, size?)?.into(),
        ("median", _) => filter::median_rgb(rgb?, size?)?.into(),
        ("correlate", Ok(gray)) => filter::correlate(gray, kernel?.view())?.into(),
        ("correlate", _) => filter::correlate_rgb(rgb?, kernel?.view())?.into(),
        _ => call.unknown()?,
    }])
}

pub(crate) fn of_gray(call: &Call, name: &str) -> Result<Vec<Output>> {
    let gray = call.picture(0)?;
    let counts = |histogram: Histogram| Output::numbers(histogram.counts().map(|n| n as f64));
    Ok(vec![match name {
        "laplacian" => Output::numbers(edges::laplacian(gray)),
        "equalize" => histogram::equalize(gray).into(),
        "clahe" => {
            let (across, down) = call.get("tiles")?;
            histogram::clahe(gray, Clahe::new(call.get("limit")?).with_tiles(across, down))?.into()
        }
        "distance" => {
            use Distance::*;
            let (one, other) = (Histogram::of(gray), Histogram::of(call.picture(1)?));
            let powers = [(Hellinger, 2), (ChiSquare, 1), (Intersection, 1), (Correlation, 1)];
            let raised = |(by, power)| Some(one.distance(&other, by)?.powi(power));
            Output::numbers(powers.into_iter().filter_map(raised))
        }
        "canny" => {
            let norm = call.choose("norm", &[Norm::L1, Norm::L2])?;
            edges::canny(gray, call.get("low")?, call.get("high")?, norm)?.into()
        }
        "sobel" => return Ok(<[_; 2]>::from(edges::sobel(gray)).map(Output::numbers).into()),
        "of" => counts(Histogram::of(gray)),
        "of_masked" => counts(Histogram::of_masked(gray, call.picture(1)?)?),
        "sums" => Output::numbers(integral::sums(gray)),
        "squared_sums" => Output::numbers(integral::squared_sums(gray).mapv(|sum| sum as f64)),
        _ => call.unknown()?,
    }])
}

pub(crate) fn orient(call: &Call) -> Result<Vec<Output>> {
    let orientation = Orientation::from_exif(call.get("exif")?).context("no such orientation")?;
    Ok(vec![match call.picture(0) {
        Ok(gray) => orient::apply(gray, orientation).into(),
        Err(_) => orient::apply_rgb(call.picture(0)?, orientation)?.into(),
    }])
}

pub(crate) fn border(call: &Call) -> Result<Vec<Output>> {
    let area = call.get("area").map(|(x, y, width, height)| Rect::new(x, y, width, height))?;
    let outside =
        call.choose("outside", &[Outside::Color([9; 3]), Outside::Repeat, Outside::Mirror])?;
    Ok(vec![match call.picture(0) {
        Ok(gray) => border::pad(gray, area, outside)?.into(),
        Err(_) => border::pad_rgb(call.picture(0)?, area, outside)?.into(),
    }])
}

pub(crate) fn morphology(call: &Call, name: &str) -> Result<Vec<Output>> {
    if name == "reconstruct" {
        let (marker, mask) = (call.picture(0)?, call.picture(1)?);
        return Ok(vec![morphology::reconstruct(marker, mask, Connectivity::Eight)?.into()]);
    }
    let element = match call.picture(1) {
        Ok(mask) => Element::from_mask(mask)?,
        Err(_) => {
            let shape =
                call.choose("shape", &[Element::rectangle, Element::cross, Element::ellipse])?;
            shape(call.get("width")?, call.get("height")?)?
        }
    };
    let operation = match name {
        "erode" => morphology::erode,
        "dilate" => morphology::dilate,
        "open" => morphology::open,
        "close" => morphology::close,
        "gradient" => morphology::gradient,
        "top_hat" => morphology::top_hat,
        "black_hat" => morphology::black_hat,
        _ => return call.unknown(),
    };
    Ok(vec![operation(call.picture(0)?, &element).into()])
}

pub(crate) fn resize(call: &Call, name: &str) -> Result<Vec<Output>> {
    let interpolation = match name {
        "nearest" => Interpolation::Nearest,
        "bilinear" => Interpolation::Bilinear,
        "area" => Interpolation::Area,
        "shrink" => {
            return Ok(vec![match call.picture(0) {
                Ok(gray) => resize::shrink(gray, call.get("factor")?)?.into(),
                Err(_) => resize::shrink_rgb(call.picture(0)?, call.get("factor")?)?.into(),
            }]);
        }
        _ => call.unknown()?,
    };
    let (width, height) = call.get("size")?;
    Ok(vec![match call.picture(0) {
        Ok(gray) => resize::resize(gray, width, height, interpolation)?.into(),
        Err(_) => resize::resize_rgb(call.picture(0)?, width, height, interpolation)?.into(),
    }])
}

pub(crate) fn warp(call: &Call, name: &str) -> Result<Vec<Output>> {
    let corners = |name| call.get::<[[f32; 2]; 4]>(name).map(|corners| corners.map(Point::from));
    let map = match name {
        "between" => {
            Homography::between(&Quad::new(corners("source")?), &Quad::new(corners("target")?))
        }
        "from_points" => Homography::from_points(&corners("source")?, &corners("target")?),
        "rotation" => {
            let center = Point::from(call.get::<[f32; 2]>("center")?);
            Homography::rotation(center, f32::to_radians(call.get("degrees")?), call.get("scale")?)
        }
        "nearest" => return warped(call, Sampling::default().with_nearest()),
        "bilinear" => return warped(call, Sampling::default()),
        _ => call.unknown()?,
    }?;
    Ok(vec![Output::numbers(
        corners("probes")?.iter().flat_map(|&at| <[f32; 2]>::from(map.apply(at))),
    )])
}

fn warped(call: &Call, sampling: Sampling) -> Result<Vec<Output>> {
    let sampling = match call.get("border")? {
        Some(value) => sampling.with_border([value; 3]),
        None => sampling.with_repeated_edge(),
    };
    let map = Homography::from_matrix(Matrix3::from_row_slice(&call.get::<[f64; 9]>("matrix")?))?;
    let (width, height) = call.get("size")?;
    Ok(vec![match call.picture(0) {
        Ok(gray) => warp::warp(gray, &map, width, height, sampling)?.into(),
        Err(_) => warp::warp_rgb(call.picture(0)?, &map, width, height, sampling)?.into(),
    }])
}
