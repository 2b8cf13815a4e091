//! Which files the command reads, what it writes, and what it leaves alone.

use crate::{Desk, PICTURES};

#[test]
fn the_answer_and_the_stages_of_each_picture_are_written() {
    let desk = Desk::new();
    assert_eq!(desk.run("solve --out out --debug stages tents.png set.jpg words.png").status, 0);
    for picture in PICTURES {
        let (game, _) = picture.split_once('.').unwrap();
        let original = gamevision_core::open(desk.path(picture)).unwrap();
        let answer = gamevision_core::open(desk.path(&format!("out/{game}-solved.png"))).unwrap();
        assert!(answer.dimensions() == original.dimensions() && answer != original);
        assert!(desk.path(&format!("stages/{game}")).read_dir().unwrap().count() > 1);
    }
}

#[test]
fn a_folder_or_a_wildcard_stands_for_its_files() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("week[1]/old")).unwrap();
    for name in ["day10.txt", "Day9.txt", "extra", ".hidden", "Thumbs.db", "old/day1.txt"] {
        desk.write(&format!("week[1]/{name}"), desk.read("set.txt"));
    }
    for (argument, names) in [
        ("week[1]", &["Day9.txt", "day10.txt", "extra"][..]),
        ("week[1]/?ay*.txt", &["Day9.txt", "day10.txt"]),
        ("w*/**/day1.txt", &["day1.txt"]),
    ] {
        let lines = desk.run(&format!("solve --json {argument}")).lines();
        assert_eq!(lines.len(), names.len(), "{argument}");
        for (line, name) in lines.iter().zip(names) {
            assert!(
                line["file"].as_str().unwrap().ends_with(name) && line["game"] == "set",
                "{line}"
            );
        }
    }
    let unmatched = desk.run("solve *.gif");
    assert!(unmatched.status == 2 && unmatched.errors.contains("*.gif"));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("private", "");
    std::fs::set_permissions(desk.path("private"), PermissionsExt::from_mode(0o600)).unwrap();
    assert_eq!(desk.run("generate --out private").status, 0);
    let metadata = desk.path("private").metadata().unwrap();
    assert!(metadata.len() > 0 && metadata.permissions().mode() & 0o777 == 0o600);
}

#[test]
fn an_input_is_never_written_over() {
    let desk = Desk::new();
    desk.write("tents-solved.png", desk.read("tents.png"));
    let mut lines = vec![
        "solve tents.png --out tents.png",
        "solve tents.png --out ./new/../tents.png",
        "solve tents.png tents-solved.png --out .",
        "learn words.png words.txt --out words.txt",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("tents.png", desk.path("link.png")).unwrap();
        lines.extend(["solve tents.png --out link.png", "solve link.png --out tents.png"]);
    }
    let inputs = || ["tents.png", "tents-solved.png", "words.txt"].map(|name| desk.read(name));
    let before = inputs();
    for line in lines {
        let run = desk.run(line);
        assert!(run.status == 2 && run.errors.contains("is an input"), "{line}: {}", run.errors);
        assert!(inputs() == before, "{line}");
    }
}

#[test]
fn a_failure_leaves_no_output() {
    let desk = Desk::new();
    let count = || desk.path("").read_dir().unwrap().count();
    let before = count();
    for (line, status) in [
        ("solve --game set tents.png --out answer.png", 1),
        ("solve tents.png --out answer.pdf", 2),
        ("solve tents.png set.jpg --out answer.png", 2),
        ("solve tents.png --out tents.txt/answer.png", 2),
        ("solve set.txt --out answer.pdf", 2),
        ("solve tents.png --out answer.svg", 2),
    ] {
        assert_eq!((desk.run(line).status, count()), (status, before), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_cannot_drive_the_terminal() {
    let desk = Desk::new();
    let output =
        desk.command("solve").arg("a\x1b[2Jb").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(crate::Run::from(output).errors.contains(r"a\u{1b}[2Jb"));
}
