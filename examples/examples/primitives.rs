//! The primitives alone: outlines a picture's shapes, finds its straight lines, and looks for
//! copies of its largest shape at other sizes.
//!
//! ```text
//! cargo run --release --example primitives -- PICTURE [OUTPUT.png]
//! ```

use std::error::Error;
use std::fs::File;
use std::io::BufWriter;
use std::process::ExitCode;

use gamevision_core::contours::{self, Retrieval};
use gamevision_core::draw::{Canvas, Color};
use gamevision_core::edges::{self, Norm};
use gamevision_core::geometry::{Point, Quad, Rect};
use gamevision_core::image::ImageFormat;
use gamevision_core::moments::Moments;
use gamevision_core::morphology::{self, Element};
use gamevision_core::ndarray::ArrayView2;
use gamevision_core::template::{Search, Template};
use gamevision_core::{Result, color, filter, hough, pixels};

const PEN: f32 = 3.0;
const MOST_SHOWN: usize = 12;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let path = arguments.next().ok_or("usage: primitives PICTURE [OUTPUT.png]")?;
    let mut picture = gamevision_core::open(path)?;

    let gray = color::gray(pixels::rgb_view(&picture))?;
    let smooth = filter::gaussian(gray.view(), 5, 0.0)?;
    let edges = edges::canny(smooth.view(), 30.0, 90.0, Norm::L1)?;

    let mut canvas = Canvas::new(&mut picture);
    show_lines(edges.view(), &mut canvas)?;
    if let Some(largest) = show_shapes(edges.view(), &mut canvas)? {
        show_copies(gray.view(), largest, &mut canvas)?;
    }

    if let Some(path) = arguments.next() {
        let file =
            File::create_new(&path).map_err(|cause| format!("{}: {cause}", path.display()))?;
        picture.write_to(&mut BufWriter::new(file), ImageFormat::Png)?;
    }
    Ok(())
}

/// The strongest lines that run along a third of the picture's shorter side.
fn show_lines(edges: ArrayView2<'_, u8>, canvas: &mut Canvas<'_>) -> Result<()> {
    let (width, height) = (edges.ncols() as u32, edges.nrows() as u32);
    let whole = Rect::new(0, 0, width, height);
    let lines = hough::lines(edges, &hough::Options::new(width.min(height).div_ceil(3)))?;
    for line in hough::suppress(&lines, whole, 10.0, 0.1).into_iter().take(MOST_SHOWN) {
        let (distance, degrees) = (line.distance(), line.angle().to_degrees());
        println!("line at {distance} pixels and {degrees:.0} degrees: {} votes", line.votes());
        if let Some([from, to]) = line.ends_within(whole) {
            canvas.line(from, to, PEN, Color::distinct(0));
        }
    }
    Ok(())
}

/// The largest outlines, simplified. Returns the bounds of the largest of all.
fn show_shapes(edges: ArrayView2<'_, u8>, canvas: &mut Canvas<'_>) -> Result<Option<Rect>> {
    let joined = morphology::close(edges, &Element::ellipse(5, 5)?);
    let found = contours::find(joined.view(), Retrieval::External)?;
    let mut outlines: Vec<_> = found.iter().map(|contour| contour.points()).collect();
    outlines.sort_by_cached_key(|outline| std::cmp::Reverse(contours::area(outline) as u64));
    for outline in outlines.iter().take(MOST_SHOWN) {
        let moments = Moments::of_polygon(outline);
        let Some(center) = moments.centroid() else { continue };
        let corners = contours::simplify(outline, 0.02 * contours::perimeter(outline))?;
        let (area, count) = (moments.area(), corners.len());
        println!("shape at {:.0}, {:.0}: area {area:.0}, {count} corners", center.x, center.y);
        let corners: Vec<Point> = corners.into_iter().map(|corner| corner.cast()).collect();
        canvas.outline(&corners, PEN, Color::distinct(1));
    }
    Ok(outlines.first().map(|outline| contours::bounding_rect(outline)))
}

fn show_copies(gray: ArrayView2<'_, u8>, original: Rect, canvas: &mut Canvas<'_>) -> Result<()> {
    let template = Template::new(pixels::crop(gray, original))?;
    let search = Search::new(0.8).with_scales(0.5..=1.25).with_limit(MOST_SHOWN);
    for copy in search.find(gray, &[template])? {
        let (center, scale, score) = (copy.center(), copy.scale(), copy.score());
        println!("copy at {:.0}, {:.0}: scale {scale:.2}, score {score:.2}", center.x, center.y);
        canvas.outline(&Quad::from(copy.bounds()).corners(), PEN, Color::distinct(2));
    }
    Ok(())
}
