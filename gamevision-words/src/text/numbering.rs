//! Takes the numbers of rows and columns off a grid, or the letters that stand for them.

use super::row::{Row, is_separator};

/// Removes the lines that number the columns, and returns how many columns they count.
pub(super) fn take_column_numbers(rows: &mut Vec<Row<'_>>) -> Option<usize> {
    let columns = rows.iter().rev().find_map(numbered_columns)?;
    rows.retain(|row| numbered_columns(row).is_none());
    Some(columns)
}

fn numbered_columns(row: &Row<'_>) -> Option<usize> {
    let cells = || row.cells().skip_while(|cell| !cell.starts_with(char::is_alphanumeric));
    // Above a wide grid there is only room for each number's last digit.
    let is = |number: usize, cell: &str| {
        cell.parse().is_ok_and(|it| [number, number % 10].contains(&it))
    };
    let counts_from = |first| (first..).zip(cells()).all(|(number, cell)| is(number, cell));
    (counts_from(0) || counts_from(1)).then(|| cells().count()).filter(|&count| count > 1)
}

/// Removes what labels the rows, on either side. Labels that are letters show only by the `columns`
/// that were counted, and likewise letters above the columns only by the rows' numbers.
pub(super) fn take_row_labels(rows: &mut Vec<Row<'_>>, columns: Option<usize>) {
    let numbered = [relabel(rows, leading_number), relabel(rows, trailing_number)];
    if let Some(first) = numbered.into_iter().flatten().min() {
        if first > 0 && is_alphabet(rows[first - 1].cells()) {
            rows.remove(first - 1);
        }
    } else if let Some(columns) = columns {
        let is_labelled = |row: &&mut Row<'_>| row.width() == columns + 1 && row.is_separated();
        let mut labelled: Vec<_> = rows.iter_mut().rev().take_while(is_labelled).collect();
        if is_alphabet(labelled.iter().rev().filter_map(|row| row.cells().next())) {
            for row in &mut labelled {
                **row = row.with_text(row.text().trim_start_matches(|c| !is_separator(c)));
            }
        }
    }
}

/// If the last rows count up from zero or one, takes their numbers off and says where they start.
fn relabel<'a>(
    rows: &mut [Row<'a>],
    part: fn(&'a str) -> Option<(usize, &'a str)>,
) -> Option<usize> {
    let mut parts: Vec<_> = rows.iter().rev().map_while(|row| part(row.text())).collect();
    let follows = |pair: &&[(usize, &str)]| pair[0].0.checked_sub(1) == Some(pair[1].0);
    parts.truncate(parts.windows(2).take_while(follows).count() + 1);
    if parts.len() < 2 || parts.last()?.0 > 1 {
        return None;
    }
    rows.iter_mut().rev().zip(&parts).for_each(|(row, (_, text))| *row = row.with_text(text));
    Some(rows.len() - parts.len())
}

/// Parts `3 CAT`, `3. CAT` or `Row 3: CAT`.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let is_named = text.get(.."row".len()).is_some_and(|word| word.eq_ignore_ascii_case("row"));
    let text =
        if is_named { text["row".len()..].trim_start() } else { text.trim_start_matches('*') };
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    let marks = [". ", ".\t", ":", ")", "**"];
    Some((number, marks.iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest)))
}

fn trailing_number(text: &str) -> Option<(usize, &str)> {
    let (rest, number) = text.rsplit_once(is_separator)?;
    Some((number.parse().ok()?, rest))
}

/// Whether the cells are `A`, `B`, and so on.
fn is_alphabet<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut letters = (b'A'..=b'Z').map(|letter| [letter]);
    let is_next =
        |cell: &str| letters.next().is_some_and(|it| cell.as_bytes().eq_ignore_ascii_case(&it));
    let cells: Vec<_> = cells.map(|cell| cell.trim_end_matches([':', ')', '.'])).collect();
    cells.len() > 1 && cells.into_iter().all(is_next)
}
