//! Calls of the primitives that join, grow and draw masks.

use anyhow::Result;
use gamevision_core::components::Connectivity;
use gamevision_core::contours::Vertex;
use gamevision_core::draw::MaskCanvas;
use gamevision_core::{flood, mask};

use crate::shapes::polygons;
use crate::wire::{Call, Output};

/// The level that shapes are drawn in.
const INK: u8 = 7;

pub(crate) fn mask(call: &Call, name: &str) -> Result<Vec<Output>> {
    Ok(vec![match (name, call.picture(0)) {
        ("and", one) => mask::and(one?, call.picture(1)?)?.into(),
        ("or", one) => mask::or(one?, call.picture(1)?)?.into(),
        ("xor", one) => mask::xor(one?, call.picture(1)?)?.into(),
        ("not", one) => mask::not(one?).into(),
        ("count", one) => Output::numbers([mask::count(one?) as f64]),
        ("abs_difference", Ok(gray)) => mask::abs_difference(gray, call.picture(1)?)?.into(),
        ("abs_difference", _) => {
            mask::abs_difference_rgb(call.picture(0)?, call.picture(1)?)?.into()
        }
        ("copy", Ok(gray)) => mask::copy(gray, call.picture(1)?)?.into(),
        ("copy", _) => mask::copy_rgb(call.picture(0)?, call.picture(1)?)?.into(),
        ("mean_and_deviation", Ok(gray)) => {
            let found = mask::mean_and_deviation(gray, call.picture(1)?)?;
            Output::numbers(found.into_iter().flat_map(<[_; 2]>::from))
        }
        ("mean_and_deviation", _) => {
            let found = mask::mean_and_deviation_rgb(call.picture(0)?, call.picture(1)?)?;
            Output::numbers(found.into_iter().flat_map(<[_; 2]>::from).flatten())
        }
        _ => call.unknown()?,
    }])
}

pub(crate) fn flood(call: &Call) -> Result<Vec<Output>> {
    let (seed, tolerance) = (Vertex::from(call.get::<[i32; 2]>("seed")?), call.get("tolerance")?);
    let by = call.choose("connectivity", &[Connectivity::Four, Connectivity::Eight])?;
    Ok(vec![match call.picture(0) {
        Ok(gray) => flood::fill(gray, seed, tolerance, by)?.into(),
        Err(_) => flood::fill_rgb(call.picture(0)?, seed, tolerance, by)?.into(),
    }])
}

pub(crate) fn draw(call: &Call, name: &str) -> Result<Vec<Output>> {
    let (polygons, thickness) = (polygons(call)?, call.get("thickness")?);
    let mut picture = call.picture(0)?.to_owned();
    let mut canvas = MaskCanvas::new(picture.view_mut());
    match name {
        "polyline" => canvas.polyline(&polygons[0], thickness, INK),
        "outline" => canvas.outline(&polygons[0], thickness, INK),
        "disc" => canvas.disc(polygons[0][0], thickness, INK),
        "fill" => canvas.fill_all(&polygons.iter().map(Vec::as_slice).collect::<Vec<_>>(), INK),
        _ => call.unknown()?,
    }
    Ok(vec![picture.into()])
}
