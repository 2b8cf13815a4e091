//! Each fault gives its own error or is recovered from, with no hang and no doubled gesture.

use std::io::Write;
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use gamevision_adb::image::RgbImage;
use gamevision_adb::{Device, Error, Gesture, Server};
use gamevision_stand_in::{Android, Fault, Model, free_port};

use crate::{Attach, android, for_each_model, new_and_old, on_both_servers, picture, server};

on_both_servers!(
    no_device_and_a_failed_connect,
    several_devices_need_a_choice,
    an_unauthorized_device,
    a_frozen_device,
    a_spoiled_capture_is_taken_again,
    unplugged_in_mid_picture_it_is_cut_off_and_then_offline,
    a_secure_window,
    refused_input,
    a_tap_that_is_cut_off_is_not_repeated,
    a_drag_that_is_cut_off_lifts_its_finger,
);

#[test]
fn no_server() {
    let server = Server::at("127.0.0.1", free_port());
    assert!(matches!(server.devices(), Err(Error::NoServer { .. })));
    let message = server.with_program("/no/such/adb").devices().unwrap_err().to_string();
    assert!(message.contains("`/no/such/adb` could not be run"), "{message}");
}

#[test]
fn a_trickle_does_not_outlast_the_deadline() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = Server::at("127.0.0.1", listener.local_addr().unwrap().port());
    thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        socket.write_all(b"OKAYffff").unwrap();
        while socket.write_all(b" ").is_ok() {
            thread::sleep(Duration::from_millis(10));
        }
    });
    assert!(matches!(server.with_timeout(Duration::from_secs(1)).devices(), Err(Error::Frozen)));
}

fn no_device_and_a_failed_connect(attach: Attach) {
    let rig = attach(&[]);
    assert!(matches!(server(&rig).phone(), Err(Error::NoDevice)));
    let nobody = format!("127.0.0.1:{}", free_port());
    assert!(matches!(server(&rig).connect(&nobody), Err(Error::ConnectFailed { .. })));
}

fn several_devices_need_a_choice(attach: Attach) {
    let rig = attach(&new_and_old().map(android));
    let message = server(&rig).phone().unwrap_err().to_string();
    assert!(rig.serials().iter().all(|serial| message.contains(serial)), "{message}");
    assert!(matches!(server(&rig).with_serial("x").phone(), Err(Error::DeviceNotFound { .. })));
}

fn an_unauthorized_device(attach: Attach) {
    let rig = attach(&[android(Model { is_authorized: false, ..Model::default() })]);
    assert!(matches!(server(&rig).phone(), Err(Error::Unauthorized)));
}

fn a_frozen_device(attach: Attach) {
    let android = android(Model::default());
    let rig = attach(std::slice::from_ref(&android));
    let mut phone = server(&rig).with_timeout(Duration::from_secs(1)).phone().unwrap();
    android.inject("screencap", Fault::Freeze);
    assert!(matches!(phone.screenshot(), Err(Error::Frozen)));
    android.inject("input", Fault::Freeze);
    assert!(matches!(phone.perform(&[Gesture::tap([1.0, 2.0])]), Err(Error::Frozen)));
    assert_eq!(android.inputs(), ["tap 1 2"]);
}

fn a_spoiled_capture_is_taken_again(attach: Attach) {
    for_each_model(attach, &new_and_old(), |_, android, phone| {
        for (png, fault) in [(false, Fault::Cut), (true, Fault::Cut), (true, Fault::Silence)] {
            android.inject("screencap", fault);
            assert!(phone.clone().with_png(png).screenshot().unwrap() == picture());
        }
    });
}

fn unplugged_in_mid_picture_it_is_cut_off_and_then_offline(attach: Attach) {
    for_each_model(attach, &new_and_old(), |_, android, mut phone| {
        android.inject("screencap", Fault::Unplug);
        assert!(matches!(phone.screenshot(), Err(Error::CutOff)));
        assert!(matches!(phone.shell(["echo"]), Err(Error::Offline)));
    });
}

fn a_secure_window(attach: Attach) {
    let empty = android(Model::default());
    (0..9).for_each(|_| empty.inject("screencap", Fault::Silence));
    let rig = attach(&[empty, Android::new(Model::default(), RgbImage::new(8, 8))]);
    for serial in rig.serials() {
        let screen = server(&rig).with_serial(serial).phone().unwrap().screenshot();
        assert!(matches!(screen, Err(Error::SecureWindow)));
    }
}

fn refused_input(attach: Attach) {
    let models = new_and_old().map(|model| Model { refuses_input: true, ..model });
    for_each_model(attach, &models, |_, _, mut phone| {
        assert!(matches!(phone.perform(&[Gesture::tap([1.0, 2.0])]), Err(Error::InputRefused)));
    });
}

fn a_tap_that_is_cut_off_is_not_repeated(attach: Attach) {
    for_each_model(attach, &new_and_old(), |_, android, mut phone| {
        android.inject("input", Fault::Cut);
        let taps = [Gesture::tap([1.0, 2.0]), Gesture::tap([3.0, 4.0])];
        assert!(matches!(phone.perform(&taps), Err(Error::CutOff)));
        assert_eq!(android.inputs(), ["tap 1 2"]);
    });
}

fn a_drag_that_is_cut_off_lifts_its_finger(attach: Attach) {
    for_each_model(attach, &[Model::default()], |_, android, mut phone| {
        android.inject("input", Fault::Cut);
        let drag = Gesture::drag([[1.0, 2.0], [3.0, 4.0]]);
        assert!(matches!(phone.perform(&[drag]), Err(Error::CutOff)));
        assert_eq!(android.inputs(), ["motionevent DOWN 1 2", "motionevent UP 3 4"]);
    });
}
