//! Pictures and text as people have them give the same board as clean ones.

use gamevision_core::image::{RgbImage, imageops};
use gamevision_scenes::degrade;

use crate::{Desk, PICTURES, TEXTS, board};

#[test]
fn a_messenger_s_copy_with_black_bars_and_the_wrong_name_reads_the_same() {
    let desk = Desk::new();
    for name in PICTURES {
        let picture = degrade::scaled(&gamevision_core::open(desk.path(name)).unwrap(), 0.7);
        let mut barred = RgbImage::new(picture.width() + 600, picture.height());
        imageops::replace(&mut barred, &picture, 300, 0);
        desk.write("forwarded.txt", degrade::jpeg_file(&barred, 60));
        let clean = desk.run(&format!("solve --json {name}")).json();
        assert_eq!(board(&desk.run("solve --json forwarded.txt").json()), board(&clean), "{name}");
    }
}

#[test]
fn a_spreadsheet_s_error_value_is_refused_and_its_headings_are_skipped() {
    let desk = Desk::new();
    for name in TEXTS {
        let text = String::from_utf8(desk.read(name)).unwrap();
        let spoilt = text.replacen('\n', "\n#DIV/0!,", 2);
        assert_eq!(desk.pipe(spoilt.as_bytes(), "solve -").status, 2, "{name}");
    }
    let sheet = b"Friday,,,\n,,,\nNumber,Colour,Shading,Shape\n2,red,open,oval\n";
    assert_eq!(desk.pipe(sheet, "solve --json -").json()["board"]["cards"][0]["number"], 2);
}

#[test]
fn text_from_windows_or_a_spreadsheet_reads_the_same() {
    let desk = Desk::new();
    for name in TEXTS {
        let text = String::from_utf8(desk.read(name)).unwrap();
        let clean = board(&desk.pipe(text.as_bytes(), "solve --json -").json());
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
        let western = [b"Ren\xe9e\x92s puzzle, number 12\n\n", text.as_bytes()].concat();
        assert_eq!(
            board(&desk.pipe(&western, "solve --json --encoding windows-1252 -").json()),
            clean
        );
        let variants = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into_bytes(),
            format!("Renée’s puzzle, number 12\n\n{text}").into_bytes(),
            text.to_lowercase().into_bytes(),
            text.to_uppercase().into_bytes(),
            text.replace(' ', "\t").into_bytes(),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(
                board(&desk.pipe(variant, "solve --json -").json()),
                clean,
                "{name} {index}"
            );
        }
    }
}
