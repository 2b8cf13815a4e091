//! A sheet as SVG, and the puzzle's text back out of that.

use super::{Mark, Shape, Sheet};

/// What the puzzle's text stands between.
pub(crate) const SOURCE: [&str; 2] = ["<metadata id=\"gamevision-puzzle\">", "</metadata>"];
const ESCAPES: [(&str, &str); 3] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")];
/// The height of a capital, as a part of the font's size.
const CAPITAL: f32 = 0.73;

impl Sheet {
    /// The page as an SVG file.
    pub fn to_svg(&self) -> String {
        let Self { size: [width, height], marks, .. } = self.laid_out();
        let ([start, end], source) = (SOURCE, escaped(&self.source));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             font-weight=\"bold\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             {start}{source}{end}\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            String::from_iter(marks.iter().filter_map(element))
        )
    }
}

fn element(Mark { shape, points, color }: &Mark) -> Option<String> {
    let ([red, green, blue], opacity) = color.parts();
    let paint = format!("\"#{red:02x}{green:02x}{blue:02x}\" opacity=\"{opacity}\"");
    let path = String::from_iter(points.iter().map(|[x, y]| format!(" {x:.1},{y:.1}")));
    let [x, y] = points.first()?;
    Some(match shape {
        Shape::Polygon => format!("<path d=\"M{path}z\" fill={paint}/>\n"),
        Shape::Stroke { width } => {
            format!(
                "<path d=\"M{path}h0\" fill=\"none\" stroke-width=\"{width:.1}\" stroke={paint}/>\n"
            )
        }
        Shape::Text { text, .. } if text.is_empty() => return None,
        Shape::Text { text, height, quarter_turns, is_centred } => format!(
            "<text transform=\"translate({x:.1} {y:.1}) rotate({})\" y=\"{:.1}\" font-size=\"{:.1}\" \
             text-anchor=\"{}\" fill={paint}>{}</text>\n",
            90 * u32::from(*quarter_turns),
            height / 2.0,
            height / CAPITAL,
            if *is_centred { "middle" } else { "start" },
            escaped(text)
        ),
    })
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
    ESCAPES.iter().fold(text, |text, (plain, entity)| text.replace(plain, entity))
}

/// The puzzle's text, if this is a sheet that holds one.
pub(crate) fn source_of(svg: &str) -> Option<String> {
    let (_, rest) = svg.trim_start().strip_prefix('<')?.split_once(SOURCE[0])?;
    let text = rest.split_once(SOURCE[1])?.0.to_owned();
    Some(ESCAPES.iter().rev().fold(text, |text, (plain, entity)| text.replace(entity, plain)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_the_source_comes_back() {
        let odd = "</metadata><script>&lt; é\n]]>";
        let svg = Sheet::new(9.0, 9.0).with_title(odd).with_list([odd]).with_source(odd).to_svg();
        assert!(!svg.contains("<script"));
        assert_eq!(crate::text::decode(svg.as_bytes()).unwrap(), odd);
    }
}
