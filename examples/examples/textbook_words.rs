//! A word search the textbook way, on core's primitives alone: a threshold parts ink from paper,
//! connected components are the letters, and each is matched against letter templates.
//!
//! `cargo run --release --example textbook_words -- samples/words.png`
//!
//! It knows one look: dark capitals in a frame, and under it the words to find.

mod textbook_glyphs;

use anyhow::{Context, Result};
use gamevision_core::components::{self, Component, Connectivity};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::threshold::{self, Polarity};
use gamevision_core::{color, pixels, statistics};
use gamevision_words::Puzzle;
use textbook_glyphs::Alphabet;

/// Midway from black to white. A higher level would let the soft edges of small letters join.
const INK: u8 = 127;

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("usage: textbook_words PICTURE")?;
    let puzzle = read(pixels::rgb_view(&gamevision_core::open(path)?))?;
    println!("{puzzle}");
    for found in puzzle.solve().words() {
        if let [first, .., last] = found.cells() {
            println!("{:<16}{first} to {last}", found.word());
        }
    }
    Ok(())
}

pub(crate) fn read(rgb: ArrayView3<'_, u8>) -> Result<Puzzle> {
    let ink = threshold::fixed(color::gray(rgb)?.view(), INK, Polarity::Dark);
    let blobs = components::find(ink.view(), Connectivity::Eight)?;

    // The frame is the blob that reaches furthest. The cells lie inside it, and the list below.
    let bounds = blobs.iter().map(Component::bounds);
    let frame = bounds.max_by_key(|bounds| bounds.area()).context("the picture is blank")?;
    let cells =
        blobs.iter().filter(|blob| blob.bounds() != frame && frame.contains(blob.centroid()));
    let listed = blobs.iter().filter(|blob| blob.bounds().y() >= frame.bottom());

    let alphabet = Alphabet::new('A'..='Z')?;
    let mut grid = Vec::new();
    for row in lines(cells.collect()) {
        grid.push(Vec::from_iter(spell(&row, &alphabet)?.chars().map(String::from)));
    }
    let mut words = Vec::new();
    for line in lines(listed.collect()) {
        for word in line.chunk_by(are_neighbours) {
            words.push(spell(word, &alphabet)?);
        }
    }
    Ok(Puzzle::from_rows(grid)?.with_words(words)?)
}

/// The letters in lines from the top, and each line from the left.
fn lines(mut letters: Vec<Component<'_>>) -> Vec<Vec<Component<'_>>> {
    statistics::sort_by_number(&mut letters, |letter| letter.bounds().y());
    let lines = letters.chunk_by(|letter, next| next.bounds().y() < letter.bounds().bottom());
    let mut lines: Vec<_> = lines.map(<[_]>::to_vec).collect();
    for line in &mut lines {
        statistics::sort_by_number(line, |letter| letter.bounds().x());
    }
    lines
}

/// Whether two letters of a line are near enough to be of one word.
fn are_neighbours(letter: &Component<'_>, next: &Component<'_>) -> bool {
    next.bounds().x() - letter.bounds().right() < letter.bounds().height() as i32
}

fn spell(letters: &[Component<'_>], alphabet: &Alphabet) -> Result<String> {
    let read = |letter: &Component<'_>| {
        let found = alphabet.read(letter.to_mask().view())?;
        found.with_context(|| format!("the blob at {} is like no letter", letter.centroid()))
    };
    letters.iter().map(read).collect()
}
