//! The readers' stage pictures, with captions for someone who hasn't read their code.

use gamevision_core::image::RgbImage;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::pictures;

/// The most pixels along a side of a stage.
const SIDE: u32 = 1600;

/// By a word of the stage's name.
const CAPTIONS: [(&str, &str); 11] = [
    ("edges", "the edges in the picture"),
    ("lines", "the straight lines that may be a grid"),
    ("kinds", "cells that look alike, and what each kind was taken for"),
    ("strokes", "the ink beside the grid, where clues may be"),
    ("clues", "each digit of the clues, and how sure it is in percent"),
    ("ink", "the ink that may be symbols"),
    ("symbols", "each symbol, and how sure it is in percent"),
    ("spare", "what is left over, and belongs to no card that was read"),
    ("lattices", "marks that may be letters, and the grids that they form"),
    ("glyphs", "each letter, what it was read as, and how sure that is in percent"),
    ("list", "the printed list of words"),
];

/// A stage of reading.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Stage {
    /// What the picture shows.
    pub caption: String,
    /// The picture, small enough for a screen.
    pub png: Vec<u8>,
}

impl Stage {
    /// `name` begins with its game's.
    pub(crate) fn new(name: &str, picture: &RgbImage) -> Result<Self, JsError> {
        let mut words = name.split('-');
        let game = words.next().and_then(|name| gamevision::games().named(name));
        let game = game.ok_or_else(|| JsError::new("a stage of no game"))?;
        let known = words.find_map(|word| CAPTIONS.iter().find(|(own, _)| *own == word));
        let what = known.map_or("a further step", |(_, caption)| caption);
        Ok(Self { caption: format!("As {game}: {what}."), png: pictures::png(picture, SIDE)? })
    }
}
