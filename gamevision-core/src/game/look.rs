//! Guesses from a thumbnail what kind of board a picture shows, so that its reader can go first.

use std::sync::LazyLock;

use image::RgbImage;
use ndarray::{Array3, s};

use crate::geometry::Rect;
use crate::network::{Network, PADDING};
use crate::statistics::sort_by_number;
use crate::{Result, grid, pixels};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../data/looks.model")).expect("it is embedded whole")
});

/// The network's outputs.
const LOOKS: [Look; 3] = [Look::Pieces, Look::Letters, Look::Cards];
/// The thumbnail's side, and how many pixels of the picture are averaged along one of its own.
const SIDE: usize = 80;
const AVERAGED: usize = 3;
/// Of a longer picture only the middle is seen, where boards are.
const MOST_OBLONG: f32 = 1.4;

/// What a game's boards look like from afar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// Pieces on a ruled board, as in Tents and Trees.
    Pieces,
    /// A grid of letters.
    Letters,
    /// Cards on a table.
    Cards,
}

impl Look {
    /// Every look, the likeliest for `picture` first. It takes far less time than a reader does, and
    /// is good only for choosing which reader to try.
    pub(super) fn rank(picture: &RgbImage) -> Result<Vec<Self>> {
        let mut looks = LOOKS.to_vec();
        if picture.width().min(picture.height()) as usize >= SIDE {
            let logits = NETWORK.classify(input(picture)?.view())?;
            sort_by_number(&mut looks, |&look| -logits[look as usize]);
        }
        Ok(looks)
    }

    /// What the trainer shares with the network's user. It is no part of the API.
    #[doc(hidden)]
    pub fn training_input(picture: &RgbImage) -> Result<Array3<u8>> {
        input(picture)
    }
}

/// For each pixel, its lightness against the mean, and how colourful it is.
fn input(picture: &RgbImage) -> Result<Array3<u8>> {
    let (width, height) = picture.dimensions();
    let step = (width.min(height) as usize / (SIDE * AVERAGED)).max(1);
    let sparse = pixels::rgb_view(picture).slice_move(s![..;step, ..;step, ..]);
    let (height, width) = (sparse.dim().0 as u32, sparse.dim().1 as u32);
    let longest = (MOST_OBLONG * width.min(height) as f32) as u32;
    let [wide, high] = [width, height].map(|side| side.min(longest));
    let middle = Rect::new((width - wide) as i32 / 2, (height - high) as i32 / 2, wide, high);
    let thumbnail = grid::sample(sparse, &middle.into(), SIDE, SIDE)?;

    let (colors, _) = thumbnail.as_slice().unwrap_or_default().as_chunks::<3>();
    let lightness =
        |&[red, green, blue]: &[u8; 3]| f32::from(red) + 2.0 * f32::from(green) + f32::from(blue);
    let mean = colors.iter().map(lightness).sum::<f32>() / colors.len() as f32;
    let mut input = Vec::with_capacity(2 * colors.len());
    for color @ &[red, green, blue] in colors {
        let chroma = red.max(green).max(blue) - red.min(green).min(blue);
        input.extend([
            (f32::from(PADDING + 1) + (lightness(color) - mean) / 5.0) as u8,
            PADDING + chroma / 4,
        ]);
    }
    Ok(Array3::from_shape_vec((SIDE, SIDE, 2), input).expect("it has two values for each pixel"))
}
