//! Measures whether the readers' confidences are probabilities, on generated pictures whose seeds,
//! fonts and sprites no model has learnt from.

use anyhow::Result;
use clap::Parser;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Quad};
use gamevision_core::image::RgbImage;
use gamevision_core::ocr::{self, Tesseract};
use gamevision_core::{Cell, pixels};
use gamevision_scenes::chance::Draws;
use gamevision_scenes::dice::Dice;
use gamevision_scenes::library::{Library, Part};
use gamevision_scenes::paint::contrast;
use gamevision_scenes::{lines, scripts, set, tents, wear, words};
use gamevision_words::Reader;

/// What German, Swedish, Danish, Spanish, Portuguese and Polish add to A to Z.
const LANGUAGES: [&str; 6] = ["ÄÖÜ", "ÅÄÖ", "ÅÆØ", "ÁÉÍÑÓÚ", "ÁÂÃÇÉÊÍÓÔÕÚ", "ĄĆĘŁŃÓŚŹŻ"];
/// Where each column of the table begins.
const EDGES: [f32; 6] = [0.0, 0.5, 0.8, 0.9, 0.99, 0.999];

/// Prints how often each reader is wrong, by the confidence that it gave.
#[derive(Parser)]
struct Arguments {
    /// How many pictures of each game
    #[arg(long, default_value_t = 200)]
    pictures: u64,
    /// The first seed
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// Measure only the rows whose names start so
    #[arg(long, default_value = "")]
    only: String,
    /// Read the word searches with Tesseract too
    #[arg(long)]
    tesseract: bool,
    /// Save the pictures that are not read right in this folder
    #[arg(long, value_name = "DIR")]
    failures: Option<std::path::PathBuf>,
}

/// A picture, and what came of it unless it was refused.
type Trial = (RgbImage, Option<Outcome>);

struct Outcome {
    /// Each place's confidence, and whether it was right. All are wrong on a board of another size.
    places: Vec<(f32, bool)>,
    is_whole: bool,
    is_doubted: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let library = Library::load(Part::HeldOut)?;
    let columns = EDGES.map(|edge| format!("wrong from {edge}")).join(" | ");
    println!("| reader | right | refused | silently wrong | {columns} |\n{}|", "|---".repeat(10));
    row("Tents", &arguments, &|rng| tents_trial(&library, rng))?;
    row("SET", &arguments, &set_trial)?;
    let alphabets = [
        ("Words", scripts::UPPERCASE),
        ("Words, Cyrillic", scripts::CYRILLIC),
        ("Words, Greek", scripts::GREEK),
    ];
    for (name, letters) in alphabets {
        row(name, &arguments, &|rng| words_trial(&library, Reader::new(), letters, rng))?;
    }
    row("Words, accented", &arguments, &|rng| {
        let letters = [scripts::UPPERCASE, scripts::UPPERCASE, *rng.pick(&LANGUAGES)].concat();
        words_trial(&library, Reader::new(), &letters, rng)
    })?;
    row("Words, dice", &arguments, &|rng| dice_trial(&library, rng))?;
    row("Text, a crop", &arguments, &|rng| text_trial(&library, true, rng))?;
    row("Text, found", &arguments, &|rng| text_trial(&library, false, rng))?;
    if arguments.tesseract {
        let reader = || Reader::new().with_glyph_reader(Tesseract::new());
        let trial = |rng: &mut Rng| words_trial(&library, reader(), scripts::UPPERCASE, rng);
        row("Words with Tesseract", &arguments, &trial)?;
    }
    Ok(())
}

fn row(name: &str, arguments: &Arguments, trial: &dyn Fn(&mut Rng) -> Trial) -> Result<()> {
    if !name.starts_with(&arguments.only) {
        return Ok(());
    }
    let (mut right, mut refused, mut silent, mut bins) = (0, 0, 0, [[0; 2]; EDGES.len()]);
    for seed in arguments.seed..arguments.seed + arguments.pictures {
        let (picture, outcome) = trial(&mut Rng::with_seed(seed));
        let is_right =
            outcome.as_ref().is_some_and(|o| o.is_whole && o.places.iter().all(|place| place.1));
        let is_doubted = outcome.as_ref().is_some_and(|outcome| outcome.is_doubted);
        right += usize::from(is_right);
        refused += usize::from(outcome.is_none());
        silent += usize::from(outcome.is_some() && !is_right && !is_doubted);
        for &(confidence, is_right) in outcome.iter().flat_map(|outcome| &outcome.places) {
            let bin = &mut bins[EDGES[1..].partition_point(|&edge| edge <= confidence)];
            *bin = [bin[0] + usize::from(!is_right), bin[1] + 1];
        }
        if let Some(folder) = arguments.failures.as_ref().filter(|_| !is_right) {
            let file = std::fs::File::create(folder.join(format!("{name}-{seed}.png")))?;
            picture
                .write_with_encoder(gamevision_core::image::codecs::png::PngEncoder::new(file))?;
        }
    }
    let bins = bins.map(|[wrong, all]| format!("{wrong} of {all}")).join(" | ");
    println!("| {name} | {right} of {} | {refused} | {silent} | {bins} |", arguments.pictures);
    Ok(())
}

/// One line in any style. Where it must be found first, it may come in pieces of whole words.
fn text_trial(library: &Library, is_cropped: bool, rng: &mut Rng) -> Trial {
    let lines::Line { picture, ends: [[start, y], [end, _]], height, characters, .. } =
        lines::random(library, rng);
    let text: String = characters.iter().map(|character| character.0).collect();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let corners = [(start, -1.0), (end, -1.0), (end, 1.0), (start, 1.0)];
    let margin = |x: f32| if x == start { -0.3 } else { 0.3 };
    let area =
        Quad::new(corners.map(|(x, up)| Point::new(x + margin(x) * height, y + 0.8 * up * height)));
    let rgb = pixels::rgb_view(&picture);
    let mut read = match is_cropped {
        true => Vec::from_iter(ocr::read_crop(rgb, &area, ocr::PRINTABLE)),
        false => ocr::read_text(rgb, ocr::PRINTABLE).unwrap_or_default(),
    };
    read.retain(|line| area.contains(line.outline().center()));
    let is_right = |line: &ocr::Line| match is_cropped {
        true => line.text() == text,
        false => format!(" {text} ").contains(&format!(" {} ", line.text())),
    };
    let outcome = (!read.is_empty()).then(|| Outcome {
        places: read.iter().map(|line| (line.confidence(), is_right(line))).collect(),
        is_whole: read.iter().map(|line| line.words().len()).sum::<usize>()
            == text.split_whitespace().count(),
        is_doubted: read.iter().any(|line| line.confidence() < 0.8),
    });
    (picture, outcome)
}

fn tents_trial(library: &Library, rng: &mut Rng) -> Trial {
    use gamevision_tents::{Line, Place};
    let (side, part) = (rng.usize(5..=12), rng.sometimes(0.5, 0.1..1.0));
    let board = tents::Board::planted(side, side, rng.u64(..)).played(part, 0, rng.u64(..));
    let pitch = rng.scale(24.0..64.0);
    let look = tents::Look {
        pitch,
        page: tents::Page::Captioned,
        ..tents::Look::wide(library, rng.u64(..))
    };
    let palette = &look.palette;
    let faintest = contrast(palette.ink, palette.page).min(contrast(palette.line, palette.empty));
    let picture =
        wear::worn(tents::render(&board, &look).picture, look.clue_height * pitch, faintest, rng);
    let outcome = gamevision_tents::read(&picture).ok().map(|reading| {
        let puzzle = reading.puzzle();
        let is_whole = (puzzle.rows(), puzzle.columns()) == (side, side);
        let mut places = Vec::new();
        let mut add =
            |place, is_right| places.extend(reading.confidence(place).map(|c| (c, is_right)));
        for (cell, tile) in puzzle.tiles() {
            add(Place::Cell(cell), is_whole && tile.symbol() == board.grid[cell.row][cell.column]);
        }
        for index in 0..side {
            let lines = [Line::Row(index), Line::Column(index)];
            for (line, clues) in lines.into_iter().zip([&board.row_clues, &board.column_clues]) {
                add(Place::Clue(line), is_whole && puzzle.clue(line) == clues[index]);
            }
        }
        Outcome { places, is_whole, is_doubted: !reading.doubts().is_empty() }
    });
    (picture, outcome)
}

fn words_trial(library: &Library, reader: Reader, letters: &str, rng: &mut Rng) -> Trial {
    let size = (rng.usize(4..=12), rng.usize(4..=12));
    let board = words::Board::random(size.0, size.1, 0).filled_from(letters, rng.u64(..));
    let face = library.face_with(letters, rng).expect("a held-out font has each alphabet");
    let look = words::Look { face, ..words::Look::random(rng.u64(..)) };
    let (height, faintest) = (look.letter * look.pitch[0], contrast(look.ink, look.tile));
    let picture = wear::worn(words::render(&board, &look).picture, height, faintest, rng);
    words_outcome(reader, picture, &board)
}

fn dice_trial(library: &Library, rng: &mut Rng) -> Trial {
    let (side, dice, pitch) = (rng.usize(4..=5), Dice::random(rng), rng.scale(50.0..120.0));
    let board = words::Board::random(side, side, rng.u64(..));
    let picture = dice.shaken(&board.tiles, library.face(rng), pitch, rng);
    let picture = wear::worn(picture, 0.4 * pitch, contrast(dice.ink, dice.body), rng);
    words_outcome(Reader::new(), picture, &board)
}

fn words_outcome(mut reader: Reader, picture: RgbImage, board: &words::Board) -> Trial {
    let size = (board.tiles.len(), board.tiles[0].len());
    let outcome = reader.read(&picture).ok().map(|reading| {
        let puzzle = reading.puzzle();
        let is_whole = (puzzle.rows(), puzzle.columns()) == size;
        let place = |cell: Cell| {
            let is_right =
                is_whole && puzzle.tile(cell) == Some(&board.tiles[cell.row][cell.column]);
            Some((reading.confidence(gamevision_words::Place::Cell(cell))?, is_right))
        };
        let places = reading.layout().cells().filter_map(place).collect();
        Outcome { places, is_whole, is_doubted: !reading.doubts().is_empty() }
    });
    (picture, outcome)
}

fn set_trial(rng: &mut Rng) -> Trial {
    let seed = rng.u64(..);
    let look = if rng.chance(0.2) { set::Look::screen(seed) } else { set::Look::photo(seed) };
    let cards = set::deal(6, seed);
    let scene = set::render(&cards, &look);
    let outcome = gamevision_set::read(&scene.picture).ok().map(|reading| {
        let place = |(index, card): (usize, &gamevision_set::Card)| {
            let quad = reading.layout().quad(index)?;
            let there =
                scene.cards.iter().position(|placed| quad.contains(Point::from(placed.center)));
            let is_right =
                there.is_some_and(|there| card.to_string().starts_with(&cards[there].to_string()));
            Some((reading.confidence(gamevision_set::Place::Card(index))?, is_right))
        };
        let read = reading.puzzle().cards().iter();
        let places: Vec<_> = read.enumerate().filter_map(place).collect();
        Outcome {
            is_whole: places.len() == cards.len(),
            places,
            is_doubted: !reading.doubts().is_empty(),
        }
    });
    (scene.picture, outcome)
}
