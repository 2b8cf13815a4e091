//! What surrounds a board: margins, titles, buttons, and windows full of text.

use fastrand::Rng;

use super::look::{Look, Page};
use crate::fonts::Face;
use crate::paint::{Position, Sheet, mix, polyline, rectangle};

const PHONE: Position = [720.0, 1440.0];

/// A page with room for a board.
pub(super) struct Room {
    pub(super) sheet: Sheet,
    /// The top left corner of the room.
    pub(super) corner: Position,
    /// The side of a cell, in pixels.
    pub(super) pitch: f32,
}

/// Draws the page for a board that, with its clues, is `size` cells wide and high.
pub(super) fn prepare(look: &Look, size: [f32; 2], rng: &mut Rng) -> Room {
    let pitch = match look.page {
        Page::Phone => (0.95 * PHONE[0] / size[0]).min(0.6 * PHONE[1] / size[1]),
        _ => look.pitch,
    };
    let [width, height] = size.map(|cells| cells * pitch);
    let spare = match look.page {
        Page::Tight => [6.0, 6.0],
        Page::Captioned => [120.0, 180.0],
        Page::Phone => [PHONE[0] - width, PHONE[1] - height],
        Page::Desktop => [900.0, 500.0],
    };
    let page = [width + spare[0], height + spare[1]].map(f32::round);
    let mut sheet = Sheet::new(page[0] as u32, page[1] as u32, look.palette.page);
    let mut corner = spare.map(|spare| spare / 2.0);
    match look.page {
        Page::Tight => {}
        Page::Captioned => {
            let title = format!("Puzzle {}", rng.u32(1..500));
            sheet.text(&title, look.face, [page[0] / 2.0, 40.0], 22.0, look.palette.ink);
            let below = [page[0] / 2.0, page[1] - 70.0];
            sheet.text("Time 03:17, 2 hints", Face::Sans, below, 12.0, look.palette.ink);
        }
        Page::Phone => phone(&mut sheet, look),
        Page::Desktop => {
            (0..5).for_each(|_| window(&mut sheet, page, rng));
            corner = spare.map(|spare| 60.0 + (spare - 120.0) * rng.f32());
            let own = rectangle(corner.map(|at| at - 40.0), [width + 80.0, height + 80.0], 6.0);
            sheet.fill(&own, look.palette.page);
            sheet.stroke(&own, 2.0, [128; 3]);
        }
    }
    Room { sheet, corner, pitch }
}

fn phone(sheet: &mut Sheet, look: &Look) {
    let (page, ink) = (look.palette.page, look.palette.ink);
    let (button, faint) = (mix(page, ink, 0.14), mix(page, ink, 0.6));
    sheet.text("9:41", Face::Sans, [60.0, 32.0], 17.0, faint);
    sheet.fill(&rectangle([640.0, 23.0], [38.0, 18.0], 5.0), faint);
    sheet.fill(&rectangle([32.0, 104.0], [80.0, 80.0], 20.0), button);
    for y in [130.0, 144.0, 158.0] {
        sheet.stroke(&polyline(&[[55.0, y], [89.0, y]]), 5.0, ink);
    }
    sheet.text("Tents & Trees", look.face, [380.0, 130.0], 34.0, ink);
    sheet.text("Pine Hollow", Face::Sans, [380.0, 180.0], 17.0, faint);
    for (x, label) in [(140.0, "Undo"), (360.0, "Hint"), (580.0, "Restart")] {
        sheet.fill(&rectangle([x - 92.0, 1270.0], [184.0, 76.0], 38.0), button);
        sheet.text(label, Face::Sans, [x, 1308.0], 21.0, ink);
    }
}

fn window(sheet: &mut Sheet, page: Position, rng: &mut Rng) {
    let [x, y] = page.map(|side| side * (rng.f32() - 0.2));
    let [width, height] = page.map(|side| side * (0.25 + 0.3 * rng.f32()));
    let paper = [rng.u8(200..), rng.u8(200..), rng.u8(200..)];
    sheet.fill(&rectangle([x, y], [width, height], 0.0), paper);
    sheet.fill(&rectangle([x, y], [width, 28.0], 0.0), [rng.u8(..), rng.u8(..), rng.u8(..)]);
    for line in 2..(height / 26.0) as usize {
        let mut letter = || if rng.u8(..6) == 0 { ' ' } else { rng.alphanumeric() };
        let text: String = (0..(width / 12.0) as usize).map(|_| letter()).collect();
        sheet.text(&text, Face::Sans, [x + width / 2.0, y + 26.0 * line as f32], 11.0, [30; 3]);
    }
}
