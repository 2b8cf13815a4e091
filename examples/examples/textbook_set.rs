//! SET the textbook way, on core's primitives alone: a threshold and contours find the cards, and a
//! warp lays each flat. Hu's moments tell its shape, a masked mean its colour, edges its shading.
//!
//! `cargo run --release --example textbook_set -- samples/set.jpg`
//!
//! It knows one look: white cards that lie apart and upright on a dark table, in even light.

use anyhow::{Context, Result};
use gamevision_core::contours::{self, Retrieval, Vertex};
use gamevision_core::draw::MaskCanvas;
use gamevision_core::edges::{self, Norm};
use gamevision_core::geometry::Quad;
use gamevision_core::moments::Moments;
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::{Array2, ArrayView2, ArrayView3};
use gamevision_core::threshold::{self, Polarity};
use gamevision_core::{color, filter, mask, pixels, warp};
use gamevision_set::{Card, Color, Number, Puzzle, Shading, Shape};

/// The size at which a card is read.
const WIDTH: usize = 160;
const HEIGHT: usize = 250;

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("usage: textbook_set PICTURE")?;
    let puzzle = read(pixels::rgb_view(&gamevision_core::open(path)?))?;
    for set in puzzle.solve().sets() {
        println!("{}", set.map(|index| puzzle.cards()[index].to_string()).join(" + "));
    }
    Ok(())
}

pub(crate) fn read(rgb: ArrayView3<'_, u8>) -> Result<Puzzle> {
    let smooth = filter::gaussian(color::gray(rgb)?.view(), 5, 0.0)?;
    let (paper, _) = threshold::otsu(smooth.view(), Polarity::Bright);
    let mut cards = Vec::new();
    for outline in large_outlines(paper.view(), 0.005)? {
        let corners = contours::simplify(&outline, 0.04 * contours::perimeter(&outline))?;
        if let [a, b, c, d] = corners[..] {
            // A little inside the card, so that none of the table shows.
            let inside = Quad::from_unordered([a, b, c, d].map(|at| at.cast())).scaled(0.92);
            cards.push(read_card(warp::rectify_rgb(rgb, &inside, WIDTH, HEIGHT)?.view())?);
        }
    }
    Ok(Puzzle::new(cards)?)
}

/// The outlines of the blobs that cover more than `share` of a mask.
fn large_outlines(mask: ArrayView2<'_, u8>, share: f64) -> Result<Vec<Vec<Vertex>>> {
    let found = contours::find(mask, Retrieval::External)?;
    let outlines = found.iter().map(|contour| contour.points().to_vec());
    Ok(outlines.filter(|outline| contours::area(outline) > share * mask.len() as f64).collect())
}

fn read_card(card: ArrayView3<'_, u8>) -> Result<Card> {
    // Ink of any colour is dark in one channel at least.
    let darkest = color::darkest(card)?;
    let (ink, _) = threshold::otsu(darkest.view(), Polarity::Dark);
    let symbols = large_outlines(ink.view(), 0.025)?;
    let number = Number::from_count(symbols.len()).context("a card has not 1 to 3 symbols")?;
    let shading = shading(darkest.view(), ink.view(), &symbols[0])?;
    Ok(Card::new(number, ink_color(card, ink.view())?, shading, shape(&symbols[0])))
}

fn shape(symbol: &[Vertex]) -> Shape {
    // No stretching changes this blend of Hu's first two moments. It is least for an ellipse, at
    // 0.0063, and is 0.0069 for any parallelogram; bends make it more.
    let [first, second, ..] = Moments::of_polygon(symbol).hu();
    match (first * first - second) / 4.0 {
        ..0.0067 => Shape::Oval,
        ..0.0074 => Shape::Diamond,
        _ => Shape::Squiggle,
    }
}

fn ink_color(card: ArrayView3<'_, u8>, ink: ArrayView2<'_, u8>) -> Result<Color> {
    // Red lies at both ends of the hues, so the mean is taken before the hue is.
    let (mean, _) = mask::mean_and_deviation_rgb(card, ink)?.context("a card has no ink")?;
    let [hue, ..] = color::hsv_of(mean.map(|channel| channel as u8));
    Ok(match hue {
        30..100 => Color::Green,
        100..160 => Color::Purple,
        _ => Color::Red,
    })
}

fn shading(
    gray: ArrayView2<'_, u8>,
    ink: ArrayView2<'_, u8>,
    symbol: &[Vertex],
) -> Result<Shading> {
    let mut filled = Array2::zeros(gray.dim());
    MaskCanvas::new(filled.view_mut()).fill(symbol, 255);
    let inside = morphology::erode(filled.view(), &Element::rectangle(11, 11)?);
    let share_of = |mask: ArrayView2<'_, u8>| -> Result<f32> {
        let within = mask::and(mask, inside.view())?;
        Ok(mask::count(within.view()) as f32 / mask::count(inside.view()) as f32)
    };
    let edges = edges::canny(gray, 50.0, 150.0, Norm::L1)?;
    Ok(match (share_of(edges.view())?, share_of(ink)?) {
        (0.1.., _) => Shading::Striped,
        (_, 0.5..) => Shading::Solid,
        _ => Shading::Open,
    })
}
