//! A lattice from the straight lines of a whole picture: the textbook way, for when the local search
//! finds none.
//!
//! A blur merges dithering into grey, Canny finds edges, and a closing makes one line of the two edges
//! of a rule. Hough's votes then add up along a line however broken it is. The lines that stand at
//! even steps are the lattice, and the picture's edge may stand in for the last.

use std::f32::consts::FRAC_PI_2;

use ndarray::{Array2, ArrayView2};

use super::Lattice;
use crate::edges::{self, Norm};
use crate::geometry::{Point, Rect};
use crate::hough::{self, Line};
use crate::morphology::{self, Element};
use crate::statistics::sort_by_number;
use crate::{Cell, Error, Result, Stages, filter, pixels, resize};

/// The picture is first reduced to at most this many pixels.
const MOST_PIXELS: f32 = 4e5;
const BLUR: f64 = 1.6;
const EDGE_THRESHOLDS: [f32; 2] = [25.0, 60.0];
/// The two edges of a rule are at most this far apart.
const WIDEST_RULE: usize = 7;
/// How far from level or upright a line may be, in radians.
const SLANT: f32 = 0.1;
/// A line is seen along at least this part of the picture.
const LEAST_SEEN: f32 = 0.3;
/// The strongest lines each way that are considered.
const MOST_LINES: usize = 80;
/// The smallest cell, in pixels.
const LEAST_PITCH: f32 = 12.0;
/// How far a line may lie from where its neighbours put it, in cells.
const UNEVENNESS: f32 = 0.1;
/// The fewest lines each way that are no accident.
const FEWEST_LINES: usize = 3;
/// Cells are at most this much longer than wide.
const MOST_OBLONG: f32 = 1.25;

/// A line that runs from top to bottom, by where it meets each.
#[derive(Clone, Copy, Debug)]
struct Rule {
    ends: [f32; 2],
    votes: f32,
}

impl Rule {
    fn at(self, part: f32) -> f32 {
        self.ends[0] + part * (self.ends[1] - self.ends[0])
    }

    fn moved(self, by: f32) -> Self {
        Self { ends: self.ends.map(|end| end + by), votes: 0.0 }
    }
}

/// Finds a grid that fills much of a picture and is nearly level, though its lines are dithered,
/// broken, or cropped away at the rim. Try [`find_ruled`](super::find_ruled) first: it is quicker, and
/// copes with clutter and perspective.
///
/// `stages` is shown `edges` and `lines`.
///
/// # Errors
/// When the picture is past the primitives' limits.
pub fn find_straight(gray: ArrayView2<'_, u8>, stages: &mut Stages) -> Result<Option<Lattice>> {
    let scale = (gray.len() as f32 / MOST_PIXELS).sqrt().ceil().max(1.0);
    if (gray.nrows().min(gray.ncols()) as f32) < scale * LEAST_PITCH * FEWEST_LINES as f32 {
        return Ok(None);
    }
    let smooth = filter::gaussian(resize::shrink(gray, scale as usize)?.view(), 0, BLUR)?;
    let edges = edges::canny(smooth.view(), EDGE_THRESHOLDS[0], EDGE_THRESHOLDS[1], Norm::L1)?;
    stages.show("edges", || pixels::into_gray_image(edges.clone()));
    let all_rules = |slack| Ok::<_, Error>([rules(edges.view(), slack)?, rules(edges.t(), slack)?]);
    let sharp = all_rules(Slack::None)?;
    stages.show("lines", || pixels::into_gray_image(drawn(smooth, &sharp[0], &sharp[1])));
    let Some(first) = lattice(&sharp, Slack::None, edges.dim(), scale) else { return Ok(None) };

    // That may be only a part of the grid, or every second line. Alone, this look would find too much.
    let second = lattice(&all_rules(Slack::HalfARule)?, Slack::HalfARule, edges.dim(), scale);
    let has_more = |other: &Lattice| {
        let sizes = [(other.rows(), first.rows()), (other.columns(), first.columns())];
        sizes.iter().all(|(new, old)| new >= old) && sizes.iter().any(|(new, old)| new > old)
    };
    Ok(second.filter(has_more).or(Some(first)))
}

/// How far a line may waver. Between cells of different shades only one edge of a rule shows, now this
/// and now that.
#[derive(Clone, Copy, PartialEq)]
enum Slack {
    None,
    HalfARule,
}

/// The evenly spaced lines among the rules of a picture that was reduced by `scale`.
fn lattice(
    [columns, rows]: &[Vec<Rule>; 2],
    slack: Slack,
    (height, width): (usize, usize),
    scale: f32,
) -> Option<Lattice> {
    let (columns, wide) = comb(columns, slack, width as f32)?;
    let (rows, high) = comb(rows, slack, height as f32)?;
    if wide.max(high) > MOST_OBLONG * wide.min(high) {
        return None;
    }
    let corner = |Cell { row, column }| {
        let y = rows[row].at(columns[column].at(0.5) / width as f32);
        let x = columns[column].at(y / height as f32);
        Point::new(x, rows[row].at(x / width as f32)).map(|at| (at + 0.5) * scale - 0.5)
    };
    Lattice::from_fn(rows.len() - 1, columns.len() - 1, corner).ok()
}

/// The nearly upright lines among `edges`, from left to right.
fn rules(edges: ArrayView2<u8>, slack: Slack) -> Result<Vec<Rule>> {
    let (height, width) = edges.dim();
    let joined = morphology::close(edges, &Element::rectangle(WIDEST_RULE, 1)?);
    // A blur across the line puts the peak of a wide one's votes in its middle.
    let middles = filter::box_blur(joined.view(), WIDEST_RULE, 1)?;
    let crests = morphology::dilate(middles.view(), &Element::rectangle(WIDEST_RULE, 1)?);
    let mut thinned = Array2::from_shape_fn((width, height), |(x, y)| {
        u8::from(joined[[y, x]] > 0 && middles[[y, x]] == crests[[y, x]])
    });
    if slack == Slack::HalfARule {
        thinned = morphology::dilate(thinned.view(), &Element::rectangle(1, WIDEST_RULE / 2)?);
    }
    let options = hough::Options::new((LEAST_SEEN * height as f32) as u32)
        .with_angles(FRAC_PI_2 - SLANT..=FRAC_PI_2 + SLANT)
        .with_angle_step(SLANT / 20.0);
    let lines = hough::lines(thinned.view(), &options)?;
    let frame = Rect::new(0, 0, height as u32, width as u32);
    let rule = |line: &Line| {
        let (sin, cos) = line.angle().sin_cos();
        let ends = [0.0, height as f32].map(|y| (line.distance() - y * cos) / sin);
        Rule { ends, votes: line.votes() as f32 }
    };
    let apart = hough::suppress(&lines, frame, WIDEST_RULE as f32, 2.0 * SLANT);
    let mut rules: Vec<_> = apart.iter().take(MOST_LINES).map(rule).collect();
    sort_by_number(&mut rules, |rule| rule.at(0.5));
    Ok(rules)
}

/// The evenly spaced run of `rules` with most votes, with its gaps filled in, and its pitch. It goes on
/// to an edge of the picture that is about a cell away. With slack, it must reach from the first rule to the last.
fn comb(rules: &[Rule], slack: Slack, length: f32) -> Option<(Vec<Rule>, f32)> {
    let pairs =
        (0..rules.len()).flat_map(|first| rules[first + 1..].iter().map(move |next| (first, next)));
    let runs = pairs
        .map(|(first, next)| follow(&rules[first..], slack, next.at(0.5) - rules[first].at(0.5)));
    // A missing line counts against a run, so that half the true pitch is no better.
    let merit = |run: &[Rule]| {
        let seen = run.iter().filter(|rule| rule.votes > 0.0).count() as f32;
        run.iter().map(|rule| rule.votes).sum::<f32>() * seen / run.len() as f32
    };
    let mut run = (runs.filter(|run| run.len() >= FEWEST_LINES))
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    let (first, last) = (run[0], run[run.len() - 1]);
    let pitch = (last.at(0.5) - first.at(0.5)) / (run.len() - 1) as f32;
    let leaves_lines_out =
        |outermost: Rule, end: Rule| (outermost.at(0.5) - end.at(0.5)).abs() > pitch / 2.0;
    if slack == Slack::HalfARule
        && (leaves_lines_out(rules[0], first) || leaves_lines_out(rules[rules.len() - 1], last))
    {
        return None;
    }
    let is_a_cell = |room: f32| (room / pitch - 1.0).abs() <= UNEVENNESS;
    if is_a_cell(first.at(0.5)) {
        run.insert(0, first.moved(-pitch));
    }
    if is_a_cell(length - last.at(0.5)) {
        run.push(last.moved(pitch));
    }
    Some((run, pitch))
}

/// Steps on from the first of `rules`, until two in a row are missing.
fn follow(rules: &[Rule], slack: Slack, mut pitch: f32) -> Vec<Rule> {
    let mut run = vec![rules[0]];
    let waver = if slack == Slack::HalfARule { WIDEST_RULE as f32 / 2.0 } else { 0.0 };
    while pitch >= LEAST_PITCH {
        let last = run[run.len() - 1];
        let near = |steps: f32| {
            let miss = |rule: &&Rule| (rule.at(0.5) - last.at(0.5) - steps * pitch).abs();
            let close = rules.iter().filter(|rule| miss(rule) <= waver.max(UNEVENNESS * pitch));
            close.max_by(|a, b| a.votes.total_cmp(&b.votes)).copied()
        };
        match (near(1.0), near(2.0)) {
            (Some(next), _) => run.push(next),
            (None, Some(next)) => run.extend([last.moved(pitch), next]),
            (None, None) => break,
        }
        pitch = (run[run.len() - 1].at(0.5) - run[0].at(0.5)) / (run.len() - 1) as f32;
    }
    run
}

/// The picture made pale, with the lines in black.
fn drawn(mut gray: Array2<u8>, columns: &[Rule], rows: &[Rule]) -> Array2<u8> {
    gray.mapv_inplace(|level| level / 2 + 128);
    for rules in [columns, rows] {
        let height = gray.nrows();
        for (rule, y) in rules.iter().flat_map(|rule| (0..height).map(move |y| (rule, y))) {
            let x = rule.at(y as f32 / height as f32).round() as usize;
            gray.get_mut([y, x]).into_iter().for_each(|pixel| *pixel = 0);
        }
        gray = gray.reversed_axes();
    }
    gray
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use gamevision_scenes::wear::dither;
    use image::RgbImage;
    use ndarray::Axis;

    use super::*;

    #[test]
    fn a_dithered_board_without_a_border_is_found() {
        let shade = |x: u32, y: u32| if x % 50 < 3 || y % 50 < 3 { 70 } else { 170 };
        for seed in 0..4 {
            let mut board = RgbImage::from_fn(346, 246, |x, y| [shade(x + 3, y + 3); 3].into());
            dither(&mut board, &mut Rng::with_seed(seed));
            let gray = pixels::rgb_view(&board).index_axis_move(Axis(2), 0);
            let mut names = Vec::new();
            let mut stages = Stages::new(|name, _| names.push(name.to_owned()));
            let lattice = find_straight(gray, &mut stages).unwrap().unwrap();
            drop(stages);
            assert_eq!((lattice.rows(), lattice.columns()), (5, 7));
            assert!((lattice.at(3.0, 2.0) - Point::new(148.0, 98.0)).norm() < 2.5);
            assert_eq!(names, ["edges", "lines"]);
        }
    }

    #[test]
    fn lines_that_show_only_between_colours_give_the_whole_grid_or_none() {
        let size = |seed| {
            let mut rng = Rng::with_seed(seed);
            let cells =
                Array2::from_shape_simple_fn((20, 20), || [76, 226, 150, 91][rng.usize(..4)]);
            let shade = |y: usize, x: usize| {
                cells
                    .get((y.wrapping_sub(11) / 55, x.wrapping_sub(11) / 55))
                    .copied()
                    .unwrap_or(230)
            };
            let board = Array2::from_shape_fn((1122, 1122), |(y, x)| {
                let is_inside = shade(y, x) == shade(y + 1, x + 1)
                    && shade(y, x) == shade(y.wrapping_sub(1), x.wrapping_sub(1));
                if is_inside { shade(y, x) } else { 0 }
            });
            let lattice = find_straight(board.view(), &mut Stages::none()).unwrap()?;
            Some((lattice.rows(), lattice.columns()))
        };
        // The first look alone gives a part for three of these, and every second line for two.
        for seed in [0, 1, 5, 6, 16, 91, 93] {
            assert_eq!(size(seed), Some((20, 20)), "seed {seed}");
        }
        assert!((10..30).filter_map(size).all(|size| size == (20, 20)));
    }

    #[test]
    fn a_picture_without_lines_has_no_grid() {
        for shape in [(0, 0), (1, 9000), (200, 300)] {
            let found = find_straight(Array2::zeros(shape).view(), &mut Stages::none());
            assert_eq!(found.unwrap(), None);
        }
    }
}
