//! Writes PDF files: puzzles drawn with lines and a standard font, or scanned.

use std::fmt::Write;
use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use gamevision_core::image::RgbImage;
use gamevision_scenes::degrade;
use gamevision_tents::Tile;

/// In points, on a page of A4.
const CELL: usize = 36;
const LEFT: usize = 110;
const TOP: usize = 700;

/// What a page shows.
#[derive(Clone, Default)]
pub(super) struct Page {
    drawing: String,
    /// The entries and the data of a picture or a form, which the drawing calls `Scan`.
    scan: Option<(String, Vec<u8>)>,
    /// The letters beyond ASCII that the font's codes stand for, from 128.
    letters: Vec<char>,
    /// What is kept of the compressed drawing, if it is cut off.
    kept: Option<f32>,
}

impl Page {
    pub(super) fn titled(title: &str) -> Self {
        Self { drawing: text(title, 20, LEFT, 780), ..Self::default() }
    }

    pub(super) fn tents(puzzle: &gamevision_tents::Puzzle) -> Self {
        let mut page = Self::titled("Tents and Trees");
        let (x, y) = (|column| LEFT + CELL * column, |row| TOP - CELL * row);
        let clue = |clue: &Option<usize>, x, y| text(&clue.unwrap().to_string(), 18, x, y);
        for (row, it) in puzzle.row_clues().iter().enumerate() {
            page.drawing += &clue(it, LEFT - 22, y(row) - 24);
        }
        for (column, it) in puzzle.column_clues().iter().enumerate() {
            page.drawing += &clue(it, x(column) + 13, TOP + 10);
        }
        for (cell, tile) in puzzle.tiles() {
            let (x, y) = (x(cell.column), y(cell.row + 1));
            let trunk = "0.4 0.25 0.1 rg 16 6 4 10 re f";
            let crown = "0.1 0.5 0.2 RG 20 w 1 J 18 21 m 18 21.1 l S";
            let tree = if tile == Tile::Tree { format!("{trunk} {crown}") } else { String::new() };
            writeln!(page.drawing, "q 1 0 0 1 {x} {y} cm 0 0 {CELL} {CELL} re S {tree} Q").unwrap();
        }
        page
    }

    pub(super) fn letters(rows: &[String]) -> Self {
        let mut page = Self::titled("Word search");
        for (row, letters) in rows.iter().enumerate() {
            for (column, letter) in letters.chars().enumerate() {
                let (x, y) = (LEFT + CELL * column, TOP - CELL * row);
                let code = page.code_of(letter);
                page.drawing += &text(&format!("\\{code:03o}"), 20, x, y);
            }
        }
        page
    }

    fn code_of(&mut self, letter: char) -> usize {
        if letter.is_ascii() {
            return letter as usize;
        }
        if !self.letters.contains(&letter) {
            self.letters.push(letter);
        }
        128 + self.letters.iter().take_while(|&&other| other != letter).count()
    }

    /// A little askew, as JPEG.
    pub(super) fn scanned(picture: &RgbImage) -> Self {
        let (width, height) = picture.dimensions();
        Self::picture(width, height, degrade::jpeg_file(picture, 70))
    }

    pub(super) fn picture(width: u32, height: u32, jpeg: Vec<u8>) -> Self {
        Self::filtered(width, height, "/DCTDecode", jpeg)
    }

    pub(super) fn filtered(width: u32, height: u32, filters: &str, data: Vec<u8>) -> Self {
        let entries = format!(
            "/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceRGB \
             /BitsPerComponent 8 /Filter [{filters}]"
        );
        let tall = 400 * height / width;
        let drawing = format!("400 4 -4 {tall} 100 150 cm /Scan Do");
        Self { drawing, scan: Some((entries, data)), ..Self::default() }
    }

    /// Adds a picture that can't be decoded: `[x, y, width, height]`, in points from the bottom left.
    pub(super) fn with_broken_picture(mut self, [x, y, width, height]: [usize; 4]) -> Self {
        writeln!(self.drawing, "q {width} 0 0 {height} {x} {y} cm /Scan Do Q").unwrap();
        Self { scan: Self::picture(8, 8, b"no JPEG".to_vec()).scan, ..self }
    }

    /// Adds a square form of this side, whose drawing is cut off.
    pub(super) fn with_broken_form(mut self, side: usize) -> Self {
        self.drawing += "/Scan Do";
        let entries = format!("/Subtype /Form /BBox [0 0 {side} {side}] /Filter /FlateDecode");
        Self { scan: Some((entries, cut(deflated(b"1 1 9 9 re f 5 5 9 9 re S"), 0.5))), ..self }
    }

    pub(super) fn with_drawing_cut_to(self, share: f32) -> Self {
        Self { kept: Some(share), ..self }
    }

    /// A form that draws itself ten times over, as deep as the renderer lets it.
    pub(super) fn endless() -> Self {
        let form = ("/Subtype /Form /BBox [0 0 9 9]".to_owned(), "/Scan Do ".repeat(10).into());
        Self { drawing: "/Scan Do".to_owned(), scan: Some(form), ..Self::default() }
    }
}

pub(super) fn deflated(data: &[u8]) -> Vec<u8> {
    let mut deflated = Vec::new();
    ZlibEncoder::new(data, Compression::fast()).read_to_end(&mut deflated).unwrap();
    deflated
}

pub(super) fn cut(mut data: Vec<u8>, share: f32) -> Vec<u8> {
    data.truncate((data.len() as f32 * share) as usize);
    data
}

fn text(text: &str, size: usize, x: usize, y: usize) -> String {
    format!("BT /Font {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

/// The file, with `trailer` among its trailer's entries.
pub(super) fn book(pages: &[Page], trailer: &str) -> Vec<u8> {
    let stream = |entries: &str, data: &[u8]| {
        let head = format!("<< {entries} /Length {} >>\nstream\n", data.len());
        [head.as_bytes(), data, b"\nendstream"].concat()
    };
    // Each page is three objects, after the catalogue and the list of pages.
    let numbers = (3..).step_by(3).take(pages.len());
    let kids: String = numbers.clone().map(|number| format!("{number} 0 R ")).collect();
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        format!("<< /Type /Pages /Count {} /Kids [{kids}] >>", pages.len()).into_bytes(),
    ];
    for (number, Page { drawing, scan, letters, kept }) in numbers.zip(pages) {
        let names: String = letters.iter().map(|&it| format!("/uni{:04X}", it as u32)).collect();
        let page = format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {} 0 R /Resources << \
             /Font << /Font << /Type /Font /Subtype /Type1 /BaseFont /Courier-Bold \
             /Encoding << /Differences [128 {names}] >> >> >> /XObject << /Scan {} 0 R >> >> >>",
            number + 1,
            number + 2
        );
        let drawing = cut(deflated(drawing.as_bytes()), kept.unwrap_or(1.0));
        let scan = scan.as_ref().map_or(b"null".to_vec(), |(entries, data)| stream(entries, data));
        objects.extend([page.into_bytes(), stream("/Filter /FlateDecode", &drawing), scan]);
    }
    let mut file = b"%PDF-1.4\n".to_vec();
    let size = objects.len() + 1;
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    let start = file.len();
    let end =
        format!("trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{start}\n%%EOF\n");
    [file, table.into_bytes(), end.into_bytes()].concat()
}
