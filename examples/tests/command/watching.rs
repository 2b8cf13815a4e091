//! `watch`, on streams of the samples.

use gamevision_core::image::{RgbImage, imageops};

use crate::{Desk, board};

const HEADER: &str = "YUV4MPEG2 W640 H640 F30:1 Ip A1:1 C444 XCOLORRANGE=FULL\n";

/// A frame that shows one of the samples.
fn frame(desk: &Desk, name: &str) -> Vec<u8> {
    let picture = gamevision_core::open(desk.path(name)).unwrap();
    let picture = gamevision_scenes::degrade::scaled(
        &picture,
        640.0 / picture.width().max(picture.height()) as f32,
    );
    let mut square = RgbImage::from_pixel(640, 640, picture[(0, 0)]);
    imageops::replace(&mut square, &picture, 0, 0);
    let weights =
        [[0.299, 0.587, 0.114, 0.0], [-0.169, -0.331, 0.5, 128.0], [0.5, -0.419, -0.081, 128.0]];
    let planes = weights.into_iter().flat_map(|[r, g, b, offset]: [f32; 4]| {
        let levels = square.pixels().map(|pixel| pixel.0.map(f32::from));
        levels.map(move |[red, green, blue]| (r * red + g * green + b * blue + offset) as u8)
    });
    b"FRAME\n".iter().copied().chain(planes).collect()
}

#[test]
fn each_board_is_printed_once_as_solve_prints_it_and_an_odd_frame_is_not() {
    let desk = Desk::new();
    let [set, words] = ["set.jpg", "words.png"].map(|name| frame(&desk, name));
    let frames = [set.repeat(8), words.clone(), set.repeat(8), words.repeat(15)].concat();
    desk.write("film.y4m", [HEADER.as_bytes(), &frames].concat());
    let run = desk.run("watch --json film.y4m");
    let lines = run.lines();
    assert_eq!((run.status, lines.len()), (0, 2), "{}{}", run.out, run.errors);
    for (line, (name, first)) in lines.iter().zip([("set.jpg", 0), ("words.png", 17)]) {
        let solved = desk.run(&format!("solve --json {name}")).json();
        assert_eq!((board(line), &line["game"]), (board(&solved), &solved["game"]));
        assert!((first..first + 15).contains(&line["frame"].as_u64().unwrap()), "{line}");
    }
    let piped = desk.pipe(&desk.read("film.y4m"), "watch --every-frame --game set --hint -");
    assert!(piped.out.starts_with("-, frame 2: SET, 12 cards") && piped.out.contains("Hint:"));
    assert_eq!(piped.out.matches("frame").count(), 1, "{}", piped.out);
}

#[test]
fn a_bad_stream_is_refused_with_its_cause_after_what_it_showed() {
    let desk = Desk::new();
    let good = [HEADER.as_bytes(), &frame(&desk, "set.jpg").repeat(4)].concat();
    let after = |rest: &str| [&good, rest.as_bytes()].concat();
    let alone = |text: &str| text.as_bytes().to_vec();
    for (stream, cause) in [
        (after("FRAME\nabc"), "cut off in frame 4"),
        (after("FRA"), "cut off in frame 4"),
        (after("YUV4MPEG2 W320 H240\n"), "changes from 640x640 to 320x240 at frame 4"),
        (after("more pixels than there should be"), "frame 4 is not where it must be"),
        (alone(""), "empty"),
        (desk.read("tents.png"), "not YUV4MPEG2: convert it with `ffmpeg"),
        (alone("YUV4MPEG2 W640"), "header is cut off"),
        (alone("YUV4MPEG2 W640\n"), "no height"),
        (alone("YUV4MPEG2 W0 H9\n"), "width is 0"),
        (alone("YUV4MPEG2 W4294967296 H4294967296\n"), "must be from 1 to 8192"),
        (alone("YUV4MPEG2 W8 H8 C420p10\n"), "420p10 can't be read"),
    ] {
        desk.write("bad.y4m", &stream);
        let run = desk.run("watch --json bad.y4m");
        assert!(run.status == 2 && run.errors.contains(cause), "{cause}: {}", run.errors);
        assert_eq!(run.lines().len(), usize::from(stream.starts_with(&good)));
    }
}

#[test]
fn a_stream_of_any_size_without_a_board_says_so() {
    for [width, height] in [[1_usize, 1], [1, 900], [8192, 2], [5, 7], [333, 41]] {
        let frame = |level| [b"FRAME\n".to_vec(), vec![level; width * height]].concat();
        let header = format!("YUV4MPEG2 W{width} H{height} F1:99999999999999 Cmono\n").into_bytes();
        let run = Desk::new().pipe(&[header, frame(0), frame(200).repeat(5)].concat(), "watch -");
        assert!(run.status == 1 && run.errors.contains("no board settled"), "{}", run.errors);
    }
}
