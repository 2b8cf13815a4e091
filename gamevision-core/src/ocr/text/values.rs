//! Numbers and times, as games print them.

use std::time::Duration;

use ndarray::ArrayView3;

use super::crop;
use super::tokens::{Alphabet, PRINTABLE};
use crate::Result;
use crate::geometry::Quad;

/// What may stand before or after a number, and is no part of it.
const UNITS: &str = "%$€£×#()";

/// Something that was read, and the probability that it is right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value<T> {
    /// What was read.
    pub value: T,
    /// The probability that it is right.
    pub confidence: f32,
}

/// Reads the number in `area`, such as `-250`, `0.36`, `1,250` or `45%`. Words before and after it,
/// as in `Score: 80`, are passed over. There is none if `area` holds anything else, or two numbers.
///
/// Digits may be grouped in threes by commas, dots, apostrophes or spaces. `1.250` may be either
/// number, and is the smaller with a confidence of one half at most.
///
/// # Errors
/// When `rgb` hasn't three channels, or three corners of `area` lie on one line.
pub fn read_number(rgb: ArrayView3<'_, u8>, area: &Quad) -> Result<Option<Value<f64>>> {
    read_value(rgb, area, &format!("0123456789+-.,'{UNITS}"), numbers)
}

/// Like [`read_number`], for a time such as `2:18`, `1:02:03` or `0:07.25`. Its last whole part counts
/// seconds.
///
/// # Errors
/// As for [`read_number`].
pub fn read_time(rgb: ArrayView3<'_, u8>, area: &Quad) -> Result<Option<Value<Duration>>> {
    read_value(rgb, area, "0123456789:.", |text| time(text).into_iter().collect())
}

/// `meanings` gives what a text may mean, all equally likely.
fn read_value<T: Copy + PartialEq>(
    rgb: ArrayView3<'_, u8>,
    area: &Quad,
    alphabet: &str,
    meanings: impl Fn(&str) -> Vec<T>,
) -> Result<Option<Value<T>>> {
    let whole = crop::read(rgb, area, &Alphabet::new(PRINTABLE)?)?;
    let is_figure = |word: &super::Word| {
        word.text().contains(|own: char| own.is_ascii_digit()) || word.text() == "-"
    };
    let first = whole.words().iter().position(is_figure).unwrap_or(0);
    let end =
        whole.words().iter().rposition(is_figure).map_or(whole.words().len(), |last| last + 1);
    let line = whole.narrowed(first..end, &Alphabet::new(alphabet)?);
    let Some(&value) = meanings(&line.text()).first().filter(|_| line.no_text() < 0.5) else {
        return Ok(None);
    };
    let share = |(text, chance): &(String, f32)| {
        let all = meanings(text);
        if all.contains(&value) { chance / all.len() as f32 } else { 0.0 }
    };
    Ok(Some(Value { value, confidence: line.alternatives().iter().map(share).sum() }))
}

fn numbers(text: &str) -> Vec<f64> {
    let is_unit = |own: char| own == ' ' || UNITS.contains(own);
    let text = text.trim_matches(is_unit);
    let (sign, digits) =
        text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |rest| (-1.0, rest));
    let digits = digits.trim_start_matches(is_unit);
    let with_point = |point: char| {
        let (whole, fraction) = digits.split_once(point).unwrap_or((digits, "0"));
        let separator = whole.chars().find(|own| " ,.'".contains(*own));
        let groups: Vec<&str> = whole.split(|own| Some(own) == separator).collect();
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !whole.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let plain = format!("{}.{fraction}", groups.concat());
        let is_plain = !fraction.is_empty()
            && !digits.is_empty()
            && plain.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
        plain
            .parse::<f64>()
            .ok()
            .filter(|_| is_plain && (separator.is_none() || is_grouped))
            .map(|number| sign * number)
    };
    // Where it may be either, a comma groups digits far more often than it starts a fraction.
    let mut all: Vec<f64> = with_point('.').into_iter().collect();
    all.extend(
        with_point(',')
            .filter(|other| all.is_empty() || !digits.contains(',') && !all.contains(other)),
    );
    all
}

fn time(text: &str) -> Option<Duration> {
    let text = text.replace(' ', "");
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, "0"));
    let parts: Vec<&str> = whole.split(':').collect();
    let mut seconds: u64 =
        parts[0].parse::<u32>().ok().filter(|_| (2..=3).contains(&parts.len()))?.into();
    for part in &parts[1..] {
        seconds = 60 * seconds
            + part.parse::<u64>().ok().filter(|&sixtieths| part.len() == 2 && sixtieths < 60)?;
    }
    Some(
        Duration::from_secs(seconds)
            + Duration::try_from_secs_f64(format!("0.{fraction}").parse().ok()?).ok()?,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_signs_points_and_groups() {
        let cases: [(&str, &[f64]); 17] = [
            ("-250", &[-250.0]),
            ("0.36", &[0.36]),
            ("0,360", &[0.36]),
            ("007", &[7.0]),
            ("(+800)", &[800.0]),
            ("-$1,250.50", &[-1250.5]),
            ("1.250,50 €", &[1250.5]),
            ("12 345 678", &[12_345_678.0]),
            ("1,250", &[1250.0]),
            ("1.250", &[1.25, 1250.0]),
            ("73.71%", &[73.71]),
            ("1 1 1 1 2", &[]),
            ("12-3", &[]),
            ("1.2.3", &[]),
            ("5.", &[]),
            ("-", &[]),
            ("", &[]),
        ];
        cases.iter().for_each(|(text, expected)| assert_eq!(numbers(text), *expected, "{text}"));
    }

    #[test]
    fn times_are_in_sixtieths() {
        let seconds = |text| time(text).map(|time| time.as_secs_f64());
        assert_eq!(["2:18", "1:02:03", "00:07.25"].map(seconds), [138.0, 3723.0, 7.25].map(Some));
        assert_eq!(["218", "2:78", "2:1", ":18", "1:02:03:04", "1:02.3.4"].map(seconds), [None; 6]);
    }
}
