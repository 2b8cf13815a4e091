//! Guesses the game from a thumbnail, so that its reader can go first. A wrong guess costs only time.

use std::sync::LazyLock;

use gamevision_core::geometry::Rect;
use gamevision_core::image::RgbImage;
use gamevision_core::ndarray::s;
use gamevision_core::network::Network;
use gamevision_core::statistics::sort_by_number;
use gamevision_core::{grid, pixels};

use crate::{Game, Result};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../data/games.model")).expect("it is embedded whole")
});

/// The network's outputs.
const GAMES: [Game; 3] = [Game::Tents, Game::Words, Game::Set];
/// The thumbnail's side, and how many pixels of the picture are averaged along one of its own.
const SIDE: usize = 80;
const AVERAGED: usize = 3;
/// Of a longer picture only the middle is seen, where boards are.
const MOST_OBLONG: f32 = 1.4;

/// The games, the likeliest first.
pub(super) fn order(picture: &RgbImage) -> Result<[Game; 3]> {
    let mut games = GAMES;
    if picture.width().min(picture.height()) as usize >= SIDE {
        let logits = NETWORK.run(&input(picture)?)?;
        sort_by_number(&mut games, |game| {
            GAMES.iter().position(|own| own == game).map_or(0.0, |i| -logits[i])
        });
    }
    Ok(games)
}

/// For each pixel, its lightness against the mean, and how colourful it is.
pub(super) fn input(picture: &RgbImage) -> Result<Vec<i8>> {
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
        input.extend([((lightness(color) - mean) / 5.0) as i8, (chroma / 4) as i8]);
    }
    Ok(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_samples_own_game_goes_first() {
        for (file, game) in ["tents.png", "words.png", "set.jpg"].into_iter().zip(GAMES) {
            let picture = gamevision_core::open(format!("../samples/{file}")).unwrap();
            assert_eq!(order(&picture).unwrap()[0], game);
        }
        assert_eq!(order(&RgbImage::new(1, 9000)).unwrap(), GAMES);
    }
}
