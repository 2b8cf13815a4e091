//! `gamevision play` as a user runs it.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, slice, thread};

use gamevision_stand_in::{Android, Model, Rig};
use gamevision_words::Rules;

use crate::games::tents::{GRASS_FIRST, Tents};
use crate::games::words::Words;
use crate::games::{Game, Level, level_complete, next_button};
use crate::{command, play_command, said};

fn clears_three_levels<L: Level>(levels: Vec<L>, arguments: &str) {
    let model =
        Model { override_scale: Some(0.75), has_several_displays: true, ..Model::default() };
    let (game, android) = Game::start(model, levels);
    let (rig, folder) = (Rig::real(&[android]), tempfile::tempdir().unwrap());
    next_button().save(folder.path().join("next.png")).unwrap();
    let arguments = format!("{arguments} --levels 3");
    let text = said(play_command(&rig, folder.path(), &arguments).output().unwrap(), 0);
    let game = game.lock().unwrap();
    assert!(game.is_cleared() && game.strays == 0 && text.contains("3 levels"), "{text}");
}

#[test]
#[ignore = "needs adb"]
fn three_levels_of_tents() {
    let levels = [(6, false), (8, true), (10, false)];
    let levels = levels.map(|(side, is_played)| Tents::new(side, GRASS_FIRST, is_played));
    clears_three_levels(levels.into(), "tents --next next.png");
}

#[test]
#[ignore = "needs adb"]
fn three_levels_of_lines() {
    clears_three_levels(Words::levels(Rules::Line), "words --next Next");
}

#[test]
#[ignore = "needs adb"]
fn three_levels_of_paths() {
    clears_three_levels(Words::levels(Rules::Path), "words --rules path --next next.png");
}

#[test]
#[cfg(unix)]
#[ignore = "needs adb and kill"]
fn ctrl_c_leaves_no_finger_down() {
    let (_, android) = Game::start(Model::default(), Words::levels(Rules::Path));
    let (rig, folder) = (Rig::real(slice::from_ref(&android)), tempfile::tempdir().unwrap());
    let mut command = play_command(&rig, folder.path(), "words --rules path --levels 3");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while android.inputs().is_empty() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(said(child.wait_with_output().unwrap(), 130).contains("cancelled"));
    assert!(android.inputs().last().unwrap().starts_with("motionevent UP"));
}

#[test]
fn a_dry_run_touches_nothing_and_a_recording_replays() {
    let level = Tents::new(5, GRASS_FIRST, false);
    let taps = 2 * level.board.planted.len();
    let (_, android) = Game::start(Model::default(), vec![level]);
    let (rig, folder) = (Rig::simulated(slice::from_ref(&android)), tempfile::tempdir().unwrap());
    let run = |arguments| said(play_command(&rig, folder.path(), arguments).output().unwrap(), 0);

    let printed = run("tents --dry-run --patience 0.5");
    assert_eq!(printed.lines().filter(|line| line.starts_with("tap ")).count(), taps);
    assert!(android.inputs().is_empty());
    assert_eq!(run("tents --record run"), run("tents --replay run"));
    assert_eq!(android.inputs().len(), taps);
}

#[test]
fn a_recording_in_which_the_bot_never_looked_between_taps_replays() {
    let (_, android) = Game::start(Model::default(), vec![Tents::new(5, GRASS_FIRST, false)]);
    let (rig, folder) = (Rig::simulated(&[android]), tempfile::tempdir().unwrap());
    let run = |arguments| said(play_command(&rig, folder.path(), arguments).output().unwrap(), 0);
    let played = run("tents --record run");
    let path = folder.path().join("run/recording.jsonl");
    let log = fs::read_to_string(&path).unwrap();
    let lines: Vec<_> = log.lines().collect();
    let taps: Vec<_> = (0..lines.len()).filter(|&at| lines[at].contains("tap")).collect();
    let is_kept = |at: &usize| taps.contains(at) || !(taps[1]..taps[taps.len() - 1]).contains(at);
    let kept: Vec<_> = (0..lines.len()).filter(is_kept).map(|at| lines[at]).collect();
    fs::write(&path, kept.join("\n")).unwrap();
    assert_eq!(run("tents --replay run"), played);
}

#[test]
fn an_unknown_screen_is_saved_only_where_that_is_asked_for() {
    let screen = level_complete((400, 700));
    let rig = Rig::simulated(&[Android::new(Model::default(), screen.clone())]);
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| said(play_command(&rig, folder.path(), arguments).output().unwrap(), 1);
    fs::write(folder.path().join("screen-1.png"), "mine").unwrap();
    assert!(run("words --patience 0.5").contains("no grid of letters"));
    run("tents --patience 0.5 --dry-run");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    assert!(run("words --patience 0.5 --screens .").contains("screen-2.png"));
    assert!(gamevision_words::open(folder.path().join("screen-2.png")).unwrap() == screen);
    assert_eq!(fs::read(folder.path().join("screen-1.png")).unwrap(), b"mine");
}

#[test]
#[cfg(unix)]
fn screens_and_recordings_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let rig = Rig::simulated(&[Android::new(Model::default(), level_complete((400, 700)))]);
    let folder = tempfile::tempdir().unwrap();
    let play = "play words --patience 0.5 --screens stops --record run";
    for (arguments, status) in [(play, 1), ("screenshot", 0)] {
        said(command(&rig, folder.path(), arguments).output().unwrap(), status);
    }
    for name in ["stops/screen-1.png", "run/0001.png", "run/recording.jsonl", "screen-1.png"] {
        let mode = folder.path().join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
}

#[test]
fn a_screenshot_is_saved_under_a_free_name_or_the_one_given() {
    let screen = level_complete((400, 700));
    let rig = Rig::simulated(&[Android::new(Model::default(), screen.clone())]);
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name) in [
        ("screenshot", "screen-1.png"),
        ("screenshot --serial model:stand_in", "screen-2.png"),
        ("screenshot --out mine.bmp", "mine.bmp"),
    ] {
        assert_eq!(said(command(&rig, folder.path(), arguments).output().unwrap(), 0).trim(), name);
        assert!(gamevision_core::open(folder.path().join(name)).unwrap() == screen);
    }
}

#[test]
fn a_missing_device_says_what_to_do() {
    let (rig, folder) = (Rig::simulated(&[]), tempfile::tempdir().unwrap());
    let text = said(play_command(&rig, folder.path(), "tents").output().unwrap(), 2);
    assert!(text.contains("USB debugging"), "{text}");
}
