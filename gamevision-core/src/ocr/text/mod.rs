//! Finds and reads lines of text.
//!
//! | step | module |
//! |---|---|
//! | find each line, and the letters of grids | `scan`, `spines` |
//! | give each column of a line its probabilities | `recognize`, `tokens` |
//! | choose the likeliest text, and say how sure it is | `ctc`, `spelling`, `line` |
//! | read a crop, and make a number or a time of it | `crop`, `values` |
//! | read a line with templates or another glyph reader | `glyphs` |

pub(super) mod crop;
mod ctc;
pub(super) mod glyphs;
mod line;
pub(super) mod recognize;
pub(super) mod scan;
mod spelling;
pub(super) mod spines;
#[cfg(test)]
mod tests;
pub(super) mod tokens;
mod values;

use ndarray::ArrayView3;

pub use self::line::{Line, Word};
pub use self::scan::{GridLetter, Scan};
use self::tokens::Alphabet;
pub use self::tokens::PRINTABLE;
pub use self::values::{Value, read_number, read_time};
use crate::Result;
use crate::game::sort_for_reading;
use crate::geometry::Quad;

/// A line that is read with less confidence is a drawing, or beyond reading.
const LEGIBLE: f32 = 0.001;
/// One with less than this may be upside down.
const UNSURE: f32 = 0.4;

/// Finds and reads all the text in a picture, at any size and tilt: line by line from the top, and from
/// the left. The lone letters of a word search are no lines.
///
/// ```no_run
/// use gamevision_core::{ocr, pixels};
///
/// let screen = gamevision_core::open("screen.png")?;
/// for line in ocr::read_text(pixels::rgb_view(&screen), ocr::PRINTABLE)? {
///     println!("{} ({:.2}) at {}", line.text(), line.confidence(), line.outline().center());
/// }
/// # Ok::<(), gamevision_core::Error>(())
/// ```
///
/// # Errors
/// When `rgb` hasn't three channels, or `alphabet` has a character that isn't [`PRINTABLE`].
pub fn read_text(rgb: ArrayView3<'_, u8>, alphabet: &str) -> Result<Vec<Line>> {
    let mut lines = read_found(rgb, &Scan::whole(rgb)?.lines(), alphabet)?;
    // The detector is surer of a line's slope than of which end is its start.
    for line in lines.iter_mut().filter(|line| line.confidence() < UNSURE) {
        let [a, b, c, d] = line.outline().corners();
        let turned = read_found(rgb, &[Quad::new([c, d, a, b])], alphabet)?.pop();
        if let Some(turned) = turned.filter(|turned| turned.confidence() > 1.0 - UNSURE) {
            *line = turned;
        }
    }
    lines.retain(|line| !line.text().is_empty() && line.confidence() >= LEGIBLE);
    sort_for_reading(&mut lines, |line| line.outline().bounds());
    Ok(lines)
}

/// Where a picture shows `label`, such as a button's "Next", whatever its case, accents and punctuation.
/// A line that says nothing else goes before one that does.
///
/// # Errors
/// When `rgb` hasn't three channels, or `label` has no letter or digit, or a character that isn't
/// [`PRINTABLE`].
pub fn find_label(rgb: ArrayView3<'_, u8>, label: &str) -> Result<Option<Value<Quad>>> {
    check_label(label)?;
    let (mut found, most_words) = (Vec::new(), label.split_whitespace().count() + 1);
    for line in read_text(rgb, PRINTABLE)? {
        let count = line.words().len();
        for words in (0..count).flat_map(|first| {
            (first + 1..=count.min(first + most_words)).map(move |end| first..end)
        }) {
            let (confidence, rest) = (line.spells(words.clone(), label), count - words.len());
            found.extend((confidence > 0.5).then(|| {
                (rest as f32 - confidence, Value { value: line.outline_of(words), confidence })
            }));
        }
    }
    Ok(found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1))
}

/// Refuses a label that could never be found.
pub(crate) fn check_label(label: &str) -> Result<()> {
    match label
        .chars()
        .find(|&own| own != ' ' && tokens::indices(own.encode_utf8(&mut [0; 4])).is_none())
    {
        Some(unknown) => {
            Err(crate::Error::parameter("label", format!("has {unknown:?}, which can't be read")))
        }
        None if !label.contains(char::is_alphanumeric) => {
            Err(crate::Error::parameter("label", "has no letter or digit"))
        }
        None => Ok(()),
    }
}

/// Reads the lines that a [`Scan`] found, the surest first. Each is followed to its ends, which a scan may
/// stop short of, and is read once though it was found in pieces. One in which nothing can be read has no
/// words.
///
/// # Errors
/// As for [`read_line`].
pub fn read_found(rgb: ArrayView3<'_, u8>, outlines: &[Quad], alphabet: &str) -> Result<Vec<Line>> {
    let (alphabet, mut lines) = (Alphabet::new(alphabet)?, Vec::<Line>::new());
    let holds = |line: &Line, piece: &Quad| {
        !line.words().is_empty() && line.outline().contains(piece.center())
    };
    for outline in outlines {
        if !lines.iter().any(|line| holds(line, outline)) {
            let line = recognize::read_to_its_ends(rgb, outline, &alphabet)?;
            lines.retain(|piece| !holds(&line, &piece.outline()));
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Reads a line whose outline is known: from the top of its capitals to their foot, clockwise from its
/// start, as [`Scan::lines`] gives it. An outline that runs the other way round is read as in a mirror.
///
/// # Errors
/// As for [`read_text`], and when three corners of `outline` lie on one line.
pub fn read_line(rgb: ArrayView3<'_, u8>, outline: &Quad, alphabet: &str) -> Result<Line> {
    recognize::read(rgb, outline, &Alphabet::new(alphabet)?)
}

/// Reads the one level line that lies somewhere in `area`: a crop, or a cell. Nothing outside it is seen.
///
/// # Errors
/// As for [`read_line`].
pub fn read_crop(rgb: ArrayView3<'_, u8>, area: &Quad, alphabet: &str) -> Result<Line> {
    crop::read(rgb, area, &Alphabet::new(alphabet)?)
}
