//! A device that works: its shell, screenshots and gestures.

use std::time::Duration;

use gamevision_adb::{Device, Error, Gesture, Key, Server, State, image};
use gamevision_stand_in::{Model, RealServer, Rig, Screen};

use crate::{Attach, android, for_each_model, new_and_old, on_both_servers, picture, server};

on_both_servers!(
    devices_are_listed_and_chosen,
    a_shell_gives_its_output_and_status,
    every_format_gives_the_picture,
    a_warning_before_the_picture_is_skipped,
    the_display_that_is_touched_is_followed_through_a_fold,
    a_chosen_display_gets_the_touches_too,
    an_emulator_whose_adb_is_off_says_so,
    each_gesture_becomes_its_input_calls,
    a_long_batch_arrives_whole_and_in_order,
    pixels_map_to_touches_under_rotation_and_an_override,
    without_motion_events_only_a_straight_drag_is_made,
);

fn devices_are_listed_and_chosen(attach: Attach) {
    let rig = attach(&[android(Model::default())]);
    let [device] = &server(&rig).devices().unwrap()[..] else { panic!("not one device") };
    assert_eq!((device.state(), device.model()), (State::Ready, Some("stand_in")));
    assert_eq!(server(&rig).connect(device.serial()).unwrap(), device.serial());
    assert_eq!(Server::at("localhost", rig.port()).phone().unwrap().serial(), rig.serials()[0]);
}

fn a_shell_gives_its_output_and_status(attach: Attach) {
    for_each_model(attach, &new_and_old(), |model, _, phone| {
        let echo = phone.shell(["echo", "it's  two; echo", "", "&"]).unwrap();
        assert_eq!((echo.status(), echo.stdout()), (0, &b"it's  two; echo  &\n"[..]));
        let missing = phone.shell(["nothing"]).unwrap();
        let complaint = if model.sdk > 23 { missing.stderr() } else { missing.stdout() };
        assert_eq!((missing.status(), complaint), (127, &b"sh: nothing: not found\n"[..]));
        assert!(matches!(phone.shell(["x".repeat(70_000)]), Err(Error::TooLarge { .. })));
        assert!(matches!(phone.shell(["echo", "a\0b"]), Err(Error::Failed { .. })));
    });
}

fn every_format_gives_the_picture(attach: Attach) {
    let formats = [1, 2, 3, 4, 5, 22, 43];
    let models = formats.map(|format| new_and_old().map(|model| Model { format, ..model }));
    for_each_model(attach, models.as_flattened(), |model, _, mut phone| {
        let (raw, expected) = (phone.screenshot().unwrap(), picture());
        let error = raw.iter().zip(expected.iter()).map(|(a, &b)| a.abs_diff(b)).max();
        assert_eq!(raw.dimensions(), expected.dimensions());
        assert!(error <= Some(if model.format == 4 { 7 } else { 0 }), "{model:?}");
        assert!(phone.with_png(true).screenshot().unwrap() == expected);
    });
}

fn a_warning_before_the_picture_is_skipped(attach: Attach) {
    let models = new_and_old().map(|model| Model { has_several_displays: true, ..model });
    for_each_model(attach, &models, |_, _, phone| {
        for mut phone in [phone.clone(), phone.clone().with_png(true), phone.with_display(4)] {
            assert!(phone.screenshot().unwrap() == picture());
        }
    });
}

fn the_display_that_is_touched_is_followed_through_a_fold(attach: Attach) {
    for_each_model(attach, &[Model::default()], |_, android, mut phone| {
        for screen in [Screen::MainBesideFirst, Screen::Cover, Screen::Main, Screen::Cover] {
            android.show_on(screen);
            assert!(phone.screenshot().unwrap() == picture(), "{screen:?}");
            phone.perform(&[Gesture::tap([1.0, 2.0])]).unwrap();
        }
        assert_eq!(android.inputs(), ["tap 1 2"; 4]);
    });
}

fn a_chosen_display_gets_the_touches_too(attach: Attach) {
    let model = Model { screen: Screen::Second, override_scale: Some(0.5), ..Model::default() };
    for_each_model(attach, &[model], |_, android, phone| {
        for id in [Model::DISPLAY_IDS[1], 2] {
            let mut phone = phone.clone().with_display(id);
            assert!(phone.screenshot().unwrap() == picture());
            phone.perform(&[Gesture::tap([200.0, 60.0])]).unwrap();
        }
        assert_eq!(android.inputs(), ["tap 100 30"; 2]);
        let unknown = phone.with_display(7).perform(&[Gesture::Key(Key::BACK)]).unwrap_err();
        assert!(unknown.to_string().contains(&Model::DISPLAY_IDS[1].to_string()), "{unknown}");
    });
}

fn an_emulator_whose_adb_is_off_says_so(attach: Attach) {
    let model = Model { refuses_services: true, ..Model::default() };
    for_each_model(attach, &[model], |_, _, phone| {
        let refusal = phone.shell(["echo"]).unwrap_err().to_string();
        assert!(refusal.contains("emulator's settings"), "{refusal}");
    });
}

fn each_gesture_becomes_its_input_calls(attach: Attach) {
    for_each_model(attach, &[Model::default()], |_, android, mut phone| {
        let (a, b, c, time) = ([1.0, 2.4], [30.0, 39.6], [5.0, 6.0], Duration::from_millis(500));
        let gestures = [
            Gesture::tap(a),
            Gesture::long_press(b, time),
            Gesture::drag([a, b, c]),
            Gesture::swipe(a, c, time),
            Gesture::Key(Key::BACK),
        ];
        phone.perform(&gestures).unwrap();
        for outside in [[240.0, 0.0], [0.0, -1.0], [f32::NAN, 0.0]] {
            let refusal = phone.perform(&[Gesture::tap(a), Gesture::tap(outside)]);
            assert!(matches!(refusal, Err(Error::OffScreen { .. })));
        }
        let expected = "tap 1 2, swipe 30 40 30 40 500, motionevent DOWN 1 2, motionevent MOVE 30 40, \
                        motionevent MOVE 5 6, motionevent UP 5 6, swipe 1 2 5 6 500, keyevent 4";
        assert_eq!(android.inputs().join(", "), expected);
    });
}

fn a_long_batch_arrives_whole_and_in_order(attach: Attach) {
    for_each_model(attach, &new_and_old(), |_, android, mut phone| {
        let taps: Vec<_> = (0..400).map(|y| Gesture::tap([200.0, y as f32])).collect();
        phone.perform(&taps).unwrap();
        assert!(android.inputs().into_iter().eq((0..400).map(|y| format!("tap 200 {y}"))));
    });
}

fn pixels_map_to_touches_under_rotation_and_an_override(attach: Attach) {
    let turned =
        |rotation| new_and_old().map(|m| Model { rotation, override_scale: Some(0.5), ..m });
    for_each_model(attach, [0, 1, 2, 3].map(turned).as_flattened(), |model, android, mut phone| {
        assert!(phone.screenshot().unwrap() == picture(), "{model:?}");
        phone.perform(&[Gesture::tap([200.0, 60.0])]).unwrap();
        assert_eq!(android.inputs(), ["tap 100 30"], "{model:?}");
    });
}

fn without_motion_events_only_a_straight_drag_is_made(attach: Attach) {
    for_each_model(attach, &new_and_old()[1..], |_, android, mut phone| {
        let bent = Gesture::drag([[1.0, 1.0], [90.0, 1.0], [90.0, 90.0]]);
        assert!(matches!(phone.perform(&[bent]), Err(Error::DragUnsupported)));
        phone.perform(&[Gesture::trace([[1.0, 1.0], [5.0, 1.0], [9.0, 1.0]])]).unwrap();
        assert_eq!(android.inputs(), ["swipe 1 1 9 1 800"]);
    });
}

#[test]
#[ignore = "needs adb"]
fn the_real_client_accepts_the_stand_in() {
    for model in new_and_old() {
        let android = android(model);
        let rig = Rig::real(std::slice::from_ref(&android));
        let adb = |line: &str| rig.client().unwrap().args(line.split(' ')).output().unwrap();
        assert_eq!(adb("get-state").stdout, b"device\n");
        let png = adb("exec-out screencap -p").stdout;
        assert!(image::load_from_memory(&png).unwrap().into_rgb8() == picture());
        assert!(adb("shell input tap 3 4").status.success());
        assert_eq!(android.inputs(), ["tap 3 4"]);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs adb"]
fn a_server_that_is_not_running_is_started() {
    use std::os::unix::fs::PermissionsExt;

    // A wrapper keeps the server that is started as private as the others.
    let (private, folder) = (RealServer::stopped(), tempfile::tempdir().unwrap());
    let variables =
        private.environment().map(|(name, value)| format!("{name}='{value}' ")).concat();
    let program = folder.path().join("adb");
    std::fs::write(&program, format!("#!/bin/sh\n{variables}exec adb \"$@\"\n")).unwrap();
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o700)).unwrap();
    let server = Server::at("127.0.0.1", private.port()).with_program(program);
    assert_eq!(server.devices().unwrap(), []);
}
