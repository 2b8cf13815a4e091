//! An answer as one line of JSON.

use std::borrow::Cow;
use std::path::Path;

use gamevision_core::game::Report;
use serde::Serialize;

use super::Arguments;
use super::answer::{Entry, Times};
use crate::extras::Extras;
use crate::failure::Failure;

#[derive(Serialize)]
struct Line<'a> {
    file: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<usize>,
    #[serde(flatten)]
    report: Option<&'a Report>,
    #[serde(flatten)]
    extras: Option<&'a Extras>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_boards: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms: Option<Times>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Failure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    page_errors: Vec<PageError<'a>>,
}

#[derive(Serialize)]
struct PageError<'a> {
    page: usize,
    error: &'a Failure,
}

/// The line for one entry, which also tells of the `others` of its file.
pub(super) fn line(
    file: &Path,
    Entry { page, result }: &Entry,
    others: &[Entry],
    other_boards: usize,
    arguments: &Arguments,
) -> serde_json::Result<String> {
    let answer = result.as_ref().ok();
    let line = Line {
        file: file.to_string_lossy(),
        page: *page,
        other_boards: Some(other_boards).filter(|&count| count > 0),
        report: answer.map(|answer| &answer.report),
        extras: answer.map(|answer| &answer.extras),
        ms: answer.filter(|_| arguments.timing).map(|answer| to_microseconds(answer.times)),
        error: result.as_ref().err(),
        page_errors: others.iter().filter_map(page_error).collect(),
    };
    Ok(serde_json::to_string(&line)? + "\n")
}

fn page_error(Entry { page, result }: &Entry) -> Option<PageError<'_>> {
    Some(PageError { page: (*page)?, error: result.as_ref().err()? })
}

fn to_microseconds(Times { decode, read, solve }: Times) -> Times {
    let [decode, read, solve] = [decode, read, solve].map(|ms| (ms * 1e3).round() / 1e3);
    Times { decode, read, solve }
}
