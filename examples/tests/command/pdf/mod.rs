//! PDF files: which pages are answered, and what is refused.

mod book;
mod damage;
mod limits;

use gamevision_tents::Generator;
use serde_json::{Value, json};

use self::book::{Page, book};
use crate::Desk;

fn tents(seed: usize) -> gamevision_tents::Puzzle {
    Generator::new(6 + seed % 5, 6 + seed / 2).with_seed(seed as u64).generate().unwrap()
}

/// A page of each kind in turn, with the board that it shows.
fn page(number: usize) -> (Page, Value) {
    let puzzle = tents(number);
    match number % 5 {
        0 => {
            let mut rng = fastrand::Rng::with_seed(number as u64);
            let row = |_| (0..10).map(|_| rng.uppercase()).collect();
            let grid: Vec<String> = (0..9).map(row).collect();
            (Page::letters(&grid), json!({"grid": grid, "rules": "line", "words": []}))
        }
        1 | 3 => (Page::tents(&puzzle), json!(puzzle)),
        _ => (Page::scanned(&puzzle.render()), json!(puzzle)),
    }
}

#[test]
fn every_board_of_a_book_is_answered_in_order() {
    let desk = Desk::new();
    let (pages, boards): (Vec<_>, Vec<_>) = (1..=10).map(page).unzip();
    desk.write("book.pdf", book(&pages, ""));
    let run = desk.run("solve --json --every book.pdf");
    let answers = run.lines().into_iter().map(|line| (line["page"].clone(), line["board"].clone()));
    let expected = (1..).map(|number| json!(number)).zip(boards);
    assert_eq!((answers.collect::<Vec<_>>(), run.status), (expected.collect(), 0));
}

#[test]
fn the_first_board_is_answered_unless_a_page_is_chosen() {
    let desk = Desk::new();
    let [first, second] = [tents(0), tents(1)];
    desk.write(
        "book",
        book(&[Page::titled("Cover"), Page::tents(&first), Page::tents(&second)], ""),
    );
    let answer = desk.run("solve --json book").json();
    assert_eq!(
        json!([answer["page"], answer["other_boards"], answer["board"]]),
        json!([2, 1, first])
    );
    let answer = desk.run("solve --json --page 3 book").json();
    assert_eq!((&answer["board"], answer.get("other_boards")), (&json!(second), None));
    let cover = desk.run("solve --json --page 1 book");
    assert_eq!((cover.status, &cover.lines()[0]["error"]["kind"]), (1, &json!("no_board")));

    let all = desk.run("solve --every --game tents --out answer.png book");
    assert!(all.out.contains("book, page 2: Tents") && all.out.contains("book, page 3: Tents"));
    assert!(["answer-page-2.png", "answer-page-3.png"].iter().all(|it| desk.path(it).exists()));
}

#[test]
fn a_file_that_can_t_be_read_is_refused_with_its_cause() {
    let desk = Desk::new();
    let blank = [Page::default()];
    let whole = book(&blank, "");
    let (key, id) = ("ab".repeat(32), "cd".repeat(16));
    let locked = format!(
        "/ID [<{id}> <{id}>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >>"
    );
    for (file, flags, kind) in [
        (whole[..whole.len() - 100].to_vec(), "", "truncated"),
        (b"%PDF-1.7\nnothing\n%%EOF".to_vec(), "", "damaged"),
        (book(&[Page::picture(8, 8, b"no JPEG".to_vec())], ""), "", "damaged"),
        (book(&blank, &locked), "", "encrypted"),
        (book(&vec![Page::default(); 501], ""), "", "too_large"),
        (book(&[Page::picture(60_000, 60_000, Vec::new())], ""), "", "too_large"),
        (whole, "--page 2", "no_page"),
    ] {
        let run = desk.pipe(&file, &format!("solve --json {flags} -"));
        assert_eq!(
            (run.status, &run.lines()[0]["error"]["kind"]),
            (2, &json!(kind)),
            "{}",
            run.out
        );
    }
}

#[test]
fn letters_are_drawn_though_their_font_is_not_in_the_file() {
    let desk = Desk::new();
    for alphabet in
        ["AĄBCĆDEĘKLŁMNŃOPRSŚTWZŻ", "АБВГДЕЖЗИКЛМНПРУФЦЧШЫЮЯ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΨΩ"]
    {
        let mut letters = alphabet.chars().cycle().step_by(7);
        let grid: Vec<String> = (0..9).map(|_| letters.by_ref().take(10).collect()).collect();
        let run = desk.pipe(&book(&[Page::letters(&grid)], ""), "solve --json -");
        assert_eq!(run.lines()[0]["board"]["grid"], json!(grid), "{}", run.out);
    }
}

#[test]
fn what_a_server_appends_to_a_file_is_no_damage() {
    let file = [book(&[Page::tents(&tents(0))], ""), "<p>footer</p>".repeat(400).into()].concat();
    assert_eq!(Desk::new().pipe(&file, "solve --json -").json()["board"], json!(tents(0)));
}
