//! Recording a run, and running a bot against it.

use std::fs;
use std::time::Duration;

use gamevision_adb::{Device, Ending, Error, Gesture, Key, Player, Recorder, Replay};

use crate::play::{Dial, Turner};

const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/version-1");

#[test]
fn a_bot_does_in_a_replay_what_it_did_and_the_recording_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut recorder = Recorder::new(Dial::default(), folder.path()).unwrap();
    Player::new().play(&mut recorder, &mut Turner::default()).unwrap();
    assert!(matches!(Recorder::new(Dial::default(), folder.path()), Err(Error::Io { .. })));

    let mut replay = Replay::open(folder.path()).unwrap();
    assert!(!replay.is_finished());
    let summary = Player::new().play(&mut replay, &mut Turner::default()).unwrap();
    assert_eq!((summary.ending(), replay.is_finished()), (&Ending::Finished, true));
}

#[test]
fn a_version_1_recording_opens() {
    let mut replay = Replay::open(VERSION_1).unwrap();
    for _ in 0..3 {
        assert_eq!(replay.screenshot().unwrap()[(0, 0)].0, [255, 0, 0]);
    }
    let (a, b, time) = ([1.0, 2.0], [30.0, 40.0], Duration::from_millis(500));
    let strokes = [Gesture::long_press(a, time), Gesture::swipe(a, b, time), Gesture::drag([a, b])];
    replay.perform(&[Gesture::tap(a), Gesture::Key(Key::BACK)]).unwrap();
    replay.perform(&strokes).unwrap();
    assert_eq!(replay.screenshot().unwrap()[(0, 0)].0, [0, 0, 255]);
    let message = replay.perform(&[Gesture::tap(a)]).unwrap_err().to_string();
    assert_eq!(message, "the bot made `tap 1,2` where the recording has ended");
}

#[test]
fn a_recorded_drag_may_be_made_with_more_stops_but_not_by_another_way() {
    let mut replay = Replay::open(VERSION_1).unwrap();
    let (a, b, time) = ([1.0, 2.0], [30.0, 40.0], Duration::from_millis(500));
    let before = [Gesture::tap(a), Gesture::Key(Key::BACK), Gesture::long_press(a, time)];
    replay.perform(&before).and(replay.perform(&[Gesture::swipe(a, b, time)])).unwrap();
    assert!(replay.perform(&[Gesture::drag([a, [30.0, 2.0], b])]).is_err());
    replay.perform(&[Gesture::trace([a, [15.0, 21.0], b])]).unwrap();
    assert!(replay.is_finished());
}

#[test]
fn only_a_gesture_like_the_recorded_one_is_taken() {
    let mut replay = Replay::open(VERSION_1).unwrap();
    for other in [Gesture::tap([6.0, 2.0]), Gesture::drag([[1.0, 2.0]])] {
        assert!(matches!(replay.perform(&[other]), Err(Error::Diverged { .. })));
    }
    replay.perform(&[Gesture::tap([5.0, 2.0])]).unwrap();
    assert!(replay.perform(&[Gesture::Key(Key::HOME)]).is_err());
}

#[test]
fn a_damaged_or_later_recording_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (log, cause) in [
        ("", "must state the version"),
        ("{\"version\":2}\n{\"new\":1}", "version 2 needs a newer"),
        ("{\"version\":1}\r\n\r\n{\"screen\":\"../x\"}", "line 3"),
        ("{\"version\":1}\n{\"screen\":7}", "0007.png"),
    ] {
        fs::write(folder.path().join("recording.jsonl"), log).unwrap();
        let refusal = Replay::open(folder.path()).and_then(|mut replay| replay.screenshot());
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
