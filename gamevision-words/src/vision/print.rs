//! The lines of text around a grid, and the columns that they stand in.

use gamevision_core::geometry::{Quad, Vector};
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, Line};
use gamevision_core::statistics::sort_by_number;

use crate::Result;

/// Lines are of one size if neither is higher than the other by this factor.
const SIZE_RATIO: f32 = 1.4;
/// The most from one line of a column to the next, in their heights.
const MOST_LEADING: f32 = 5.5;
const SIGNS: &str = "0123456789!\"#$%&'()*+,-./:;<=>?@[]_";

/// Where some text lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot(pub(super) Quad);

impl Spot {
    fn across(&self) -> Vector {
        self.0.at(1.0, 0.5) - self.0.at(0.0, 0.5)
    }

    /// From the top of its capitals to their foot.
    pub(super) fn down(&self) -> Vector {
        self.0.at(0.5, 1.0) - self.0.at(0.5, 0.0)
    }

    pub(super) fn height(&self) -> f32 {
        self.down().norm()
    }

    pub(super) fn has_size(&self, height: f32) -> bool {
        (self.height() / height).ln().abs() < SIZE_RATIO.ln()
    }

    /// The room beside it up to `other`, which is negative where they overlap, and how far that lies below
    /// it. Both are in its heights.
    pub(super) fn way_to(&self, other: &Self) -> [f32; 2] {
        let way = other.0.center() - self.0.center();
        let room = way.dot(&self.across().normalize()).abs()
            - (self.across().norm() + other.across().norm()) / 2.0;
        [room, way.dot(&self.down().normalize())].map(|length| length / self.height())
    }

    /// The same place, as a reader sees it for whom `page` is upright.
    fn facing(self, page: &Self) -> Self {
        let [a, b, c, d] = self.0.corners();
        let [a, b, c, d] =
            if self.across().dot(&page.across()) < 0.0 { [b, a, d, c] } else { [a, b, c, d] };
        Self(Quad::new(if self.down().dot(&page.down()) < 0.0 {
            [d, c, b, a]
        } else {
            [a, b, c, d]
        }))
    }
}

/// Reads lines the way up that `page` is, from its top. Those that have no letters are left out.
pub(super) fn read(
    rgb: ArrayView3<'_, u8>,
    outlines: &[Quad],
    page: &Quad,
    letters: &str,
) -> Result<Vec<Line>> {
    let (page, alphabet) = (Spot(*page), letters.to_owned() + SIGNS);
    let read = |&outline| ocr::read_line(rgb, &Spot(outline).facing(&page).0, &alphabet);
    let mut lines = outlines.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    lines.retain(|line| {
        line.alternatives()
            .iter()
            .filter(|text| !text.0.contains(char::is_alphabetic))
            .map(|text| text.1)
            .sum::<f32>()
            < 0.5
    });
    sort_by_number(&mut lines, |line| line.outline().center().coords.dot(&page.down()));
    Ok(lines)
}

/// Sorts things that come from the top into columns: each joins the nearest above it of its own size.
pub(super) fn columns<T>(
    things: impl IntoIterator<Item = T>,
    spot: impl Fn(&T) -> Spot,
) -> Vec<Vec<T>> {
    let mut columns: Vec<Vec<T>> = Vec::new();
    for thing in things {
        let leading = |column: &Vec<T>| {
            let last = spot(column.last()?);
            let [room, below] = last.way_to(&spot(&thing));
            (room < 0.0 && below < MOST_LEADING && spot(&thing).has_size(last.height()))
                .then_some(below)
        };
        let nearest = columns
            .iter_mut()
            .filter_map(|column| Some((leading(column)?, column)))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            Some((_, column)) => column.push(thing),
            None => columns.push(vec![thing]),
        }
    }
    columns
}
