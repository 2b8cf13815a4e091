//! Our side of `benches/parity`: answers calls of the primitives on standard input and output.
//!
//! Each call is run on every instruction set, both on whole arrays and on crops of larger ones,
//! and is answered only if all the results are the same.

mod masks;
mod pixels;
mod shapes;
mod wire;

use std::io::{self, BufWriter};

use anyhow::{Result, ensure};
use gamevision_core::distance;
use gamevision_core::simd::InstructionSet;
use wire::{Call, Output};

fn main() -> Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    while let Some(call) = Call::read(&mut input)? {
        wire::reply(&mut output, answer_every_way(&call))?;
    }
    Ok(())
}

fn answer_every_way(call: &Call) -> Result<Vec<Output>> {
    let (outputs, cropped) = (answer(call)?, call.cropped());
    for set in InstructionSet::available() {
        ensure!(set.run(|| answer(&cropped))? == outputs, "a crop gives another result on {set}");
    }
    Ok(outputs)
}

fn answer(call: &Call) -> Result<Vec<Output>> {
    match call.name() {
        ("color", name) => pixels::color(call, name),
        ("frame", name) => pixels::frame(call, name),
        ("threshold", name) => pixels::threshold(call, name),
        ("filter", name) => pixels::filter(call, name),
        ("edges" | "histogram" | "integral", name) => pixels::of_gray(call, name),
        ("orient", _) => pixels::orient(call),
        ("border", _) => pixels::border(call),
        ("mask", name) => masks::mask(call, name),
        ("flood", _) => masks::flood(call),
        ("draw", name) => masks::draw(call, name),
        ("distance", _) => Ok(vec![Output::numbers(distance::transform(call.picture(0)?)?)]),
        ("geometry", _) => shapes::fit_line(call),
        ("hough", "circles") => shapes::circles(call),
        ("morphology", name) => pixels::morphology(call, name),
        ("resize", name) => pixels::resize(call, name),
        ("warp", name) => pixels::warp(call, name),
        ("components", name) => shapes::components(call, name),
        ("contours", name) => shapes::contours(call, name),
        ("moments", name) => shapes::moments(call, name),
        ("hough", name) => shapes::hough(call, name),
        ("template", name) => shapes::template(call, name),
        _ => call.unknown(),
    }
}
