//! Picks the characters out of Tesseract's hOCR output.

/// Reads a block of text from standard input, without dictionaries, and reports each character.
pub(super) const ARGUMENTS: [&str; 14] = [
    "stdin",
    "stdout",
    "--psm",
    "6",
    "--dpi",
    "300",
    "-c",
    "load_system_dawg=0",
    "-c",
    "load_freq_dawg=0",
    "-c",
    "hocr_char_boxes=1",
    "-c",
    "tessedit_create_hocr=1",
];

/// A character that Tesseract saw, and the middle of its box.
#[derive(Debug, PartialEq)]
pub(super) struct Symbol {
    pub(super) character: char,
    pub(super) confidence: f32,
    pub(super) x: usize,
    pub(super) y: usize,
}

/// The symbols in reading order. Anything that isn't one is passed over.
pub(super) fn symbols(hocr: &str) -> Vec<Symbol> {
    hocr.split("x_bboxes ").skip(1).filter_map(symbol).collect()
}

/// Parses `LEFT TOP RIGHT BOTTOM; x_conf PERCENT'>TEXT<`.
fn symbol(span: &str) -> Option<Symbol> {
    let (edges, rest) = span.split_once("; x_conf ")?;
    let (percent, text) = rest.split_once("'>")?;
    let edges: Vec<usize> = edges.split(' ').map(str::parse).collect::<Result<_, _>>().ok()?;
    let [left, top, right, bottom] = edges[..] else { return None };
    Some(Symbol {
        character: text.chars().next()?,
        confidence: (percent.parse::<f32>().ok()? / 100.0).clamp(0.0, 1.0),
        x: left.midpoint(right),
        y: top.midpoint(bottom),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPAN: &str = "<span class='ocrx_cinfo' title='x_bboxes 10 20 30 50; x_conf 75'>É</span>";

    #[test]
    fn a_span_is_a_symbol() {
        assert_eq!(symbols(SPAN), [Symbol { character: 'É', confidence: 0.75, x: 20, y: 35 }]);
    }

    #[test]
    fn a_span_cut_short_is_passed_over() {
        for end in 0..=SPAN.find('É').unwrap() {
            assert_eq!(symbols(&format!("{SPAN}{}", &SPAN[..end])).len(), 1);
        }
    }
}
