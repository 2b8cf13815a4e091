//! Pages that would take the renderer too much time or memory.

use gamevision_core::image::RgbImage;
use gamevision_scenes::degrade;
use serde_json::json;

use super::book::{Page, book};
use super::tents;
use crate::Desk;

fn between_boards(page: Page) -> Vec<u8> {
    book(&[Page::tents(&tents(0)), page, Page::tents(&tents(1))], "")
}

/// Checks that the page is refused for a reason with this word, and that the next is answered.
fn costs_only_itself(page: Page, reason: &str) {
    let lines = Desk::new().pipe(&between_boards(page), "solve --json --every -").lines();
    let pages: Vec<_> = lines.iter().map(|it| json!([it["page"], it["error"]["kind"]])).collect();
    assert_eq!(pages, [json!([1, null]), json!([2, "too_large"]), json!([3, null])]);
    assert!(lines[1]["error"]["message"].as_str().unwrap().contains(reason), "{}", lines[1]);
}

#[test]
fn a_page_that_takes_too_long_costs_only_itself() {
    costs_only_itself(Page::endless(), "seconds");
}

#[test]
fn a_page_that_takes_too_much_memory_costs_only_itself() {
    let mut jpeg = degrade::jpeg_file(&RgbImage::new(8, 8), 50);
    let size = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap() + 5;
    jpeg[size..size + 4].copy_from_slice([15_000_u16.to_be_bytes(); 2].as_flattened());
    costs_only_itself(Page::picture(15_000, 15_000, jpeg), "memory");
}

#[test]
#[cfg(target_os = "linux")]
fn an_answer_is_printed_while_later_pages_are_drawn_and_the_renderer_ends_with_the_command() {
    use std::io::{BufRead, BufReader};
    use std::time::Duration;
    use std::{fs, thread};

    // The parent of a process, if that is running.
    let parent = |process: &std::path::Path| {
        let status = fs::read_to_string(process.join("stat")).ok()?;
        let mut fields = status.rsplit_once(") ")?.1.split(' ');
        (fields.next()? != "Z").then(|| fields.next()?.parse::<u32>().ok())?
    };
    let desk = Desk::new();
    desk.write("book", between_boards(Page::endless()));
    let mut command = desk.command("solve book").spawn().unwrap();
    let mut lines = BufReader::new(command.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("book, page 1: Tents"));
    let mut processes = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path());
    let renderer = processes.find(|process| parent(process) == Some(command.id()));
    command.kill().and_then(|()| command.wait()).unwrap();

    let renderer = renderer.expect("the second page is still being drawn");
    let has_ended = |_| {
        thread::sleep(Duration::from_millis(20));
        parent(&renderer).is_none()
    };
    assert!((0..3000).any(has_ended), "{} is still running", renderer.display());
}
