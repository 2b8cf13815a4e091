//! Calls of the primitives that find and measure shapes.

use anyhow::{Context, Result};
use gamevision_core::components::{self, Connectivity};
use gamevision_core::contours::{self, Contour, Retrieval, Vertex};
use gamevision_core::geometry::{self, Point, Rect};
use gamevision_core::hough::{self, CircleOptions, Options};
use gamevision_core::moments::{self, Distance, Moments, Order};
use gamevision_core::ndarray::IxDyn;
use gamevision_core::template::{self, Measure, Template};

use crate::wire::{Call, Output};

pub(crate) fn components(call: &Call, name: &str) -> Result<Vec<Output>> {
    let connectivity = call.choose("connectivity", &[Connectivity::Four, Connectivity::Eight])?;
    let found = components::find(call.picture(0)?, connectivity)?;
    Ok(match name {
        "label" => vec![Output::numbers(components::label(call.picture(0)?, connectivity)?.0)],
        "find" => vec![
            Output::numbers(found.iter().flat_map(|blob| place_and_size(blob.bounds()))),
            Output::numbers(found.iter().map(|blob| blob.area() as f64)),
            Output::numbers(found.iter().flat_map(|blob| <[f32; 2]>::from(blob.centroid()))),
        ],
        _ => call.unknown()?,
    })
}

pub(crate) fn contours(call: &Call, name: &str) -> Result<Vec<Output>> {
    if name != "find" {
        return polygons(call)?.iter().map(|polygon| measure(call, name, polygon)).collect();
    }
    let retrieval =
        call.choose("mode", &[Retrieval::External, Retrieval::List, Retrieval::Tree])?;
    let found = contours::find(call.picture(0)?, retrieval)?;
    let parent = |contour: Contour<'_>| contour.parent().map_or(-1, |parent| parent.index() as i32);
    Ok(vec![
        Output::numbers(found.iter().map(parent)),
        Output::numbers(found.iter().map(|contour| contour.points().len() as f64)),
        coordinates(found.iter().flat_map(Contour::points).copied()),
        coordinates(found.iter().flat_map(Contour::pixels)),
    ])
}

fn measure(call: &Call, name: &str, polygon: &[Vertex]) -> Result<Output> {
    Ok(match name {
        "area" => Output::numbers([contours::area(polygon), contours::signed_area(polygon)]),
        "perimeter" => Output::numbers([contours::perimeter(polygon), contours::length(polygon)]),
        "bounding_rect" => Output::numbers(place_and_size(contours::bounding_rect(polygon))),
        "convex_hull" => coordinates(contours::convex_hull(polygon)),
        "is_convex" => Output::numbers([contours::is_convex(polygon)]),
        "simplify" => coordinates(contours::simplify(polygon, call.get("epsilon")?)?),
        "simplify_open" => coordinates(contours::simplify_open(polygon, call.get("epsilon")?)?),
        "min_area_rect" => Output::numbers(contours::min_area_rect(polygon).map(|at| at.area())),
        "enclosing_circle" => Output::numbers(contours::enclosing_circle(polygon).map(|at| at.1)),
        "signed_distance" => {
            let point = Point::from(call.get::<[f32; 2]>("point")?);
            Output::numbers([contours::signed_distance(polygon, point)])
        }
        _ => call.unknown()?,
    })
}

pub(crate) fn moments(call: &Call, name: &str) -> Result<Vec<Output>> {
    let of_polygons =
        || polygons(call).map(|all| all.into_iter().map(|one| Moments::of_polygon(&one)));
    let listed = |moments: Moments| {
        let raw = Order::ALL.iter().map(|&order| moments.raw(order));
        let normalized = Order::ALL[3..].iter().map(|&order| moments.normalized(order));
        Output::numbers(raw.chain(normalized).chain(moments.hu()))
    };
    Ok(match name {
        "of_gray" => vec![listed(Moments::of_gray(call.picture(0)?))],
        "of_mask" => vec![listed(Moments::of_mask(call.picture(0)?)?)],
        "of_polygon" => of_polygons()?.map(listed).collect(),
        "shape_distance" => {
            let all = [Distance::Reciprocal, Distance::Logarithmic, Distance::Relative];
            let first = of_polygons()?.next().context("no polygon")?;
            let distances = |other| all.map(|by| moments::shape_distance(&first, &other, by));
            of_polygons()?.map(distances).map(Output::numbers).collect()
        }
        _ => call.unknown()?,
    })
}

pub(crate) fn hough(call: &Call, name: &str) -> Result<Vec<Output>> {
    let mut options = Options::new(call.get("min_votes")?)
        .with_distance_step(call.get("distance_step")?)
        .with_angle_step(call.get("angle_step")?);
    if let Some([first, last]) = call.get::<Option<[f32; 2]>>("angles")? {
        options = options.with_angles(first..=last);
    }
    let edges = call.picture(0)?;
    Ok(vec![match name {
        "lines" => Output::numbers(
            (hough::lines(edges, &options)?.into_iter())
                .flat_map(|line| [line.distance(), line.angle(), line.votes() as f32]),
        ),
        "segments" => {
            let found = hough::segments(edges, &options, call.get("length")?, call.get("gap")?)?;
            Output::numbers(found.iter().flat_map(|one| one.ends()).flat_map(<[f32; 2]>::from))
        }
        _ => call.unknown()?,
    }])
}

pub(crate) fn circles(call: &Call) -> Result<Vec<Output>> {
    let (least, most) = call.get("radii")?;
    let options = CircleOptions::new(least..=most, call.get("min_votes")?)
        .with_spacing(call.get("spacing")?)
        .with_edge_threshold(call.get("edge")?);
    let found = hough::circles(call.picture(0)?, &options)?;
    let listed =
        |one: hough::Circle| [one.center().x, one.center().y, one.radius(), one.votes() as f32];
    Ok(vec![Output::numbers(found.into_iter().flat_map(listed))])
}

pub(crate) fn fit_line(call: &Call) -> Result<Vec<Output>> {
    let points: Vec<_> =
        call.get::<Vec<[f32; 2]>>("points")?.into_iter().map(Point::from).collect();
    let (mean, along) = geometry::fit_line(&points).context("no line")?;
    Ok(vec![Output::numbers([along.x, along.y, mean.x, mean.y])])
}

pub(crate) fn template(call: &Call, name: &str) -> Result<Vec<Output>> {
    let measure = match name {
        "squared_difference" => Measure::SquaredDifference,
        "squared_difference_normalized" => Measure::SquaredDifferenceNormalized,
        "correlation" => Measure::Correlation,
        "correlation_normalized" => Measure::CorrelationNormalized,
        "coefficient" => Measure::Coefficient,
        "coefficient_normalized" => Measure::CoefficientNormalized,
        _ => call.unknown()?,
    };
    let template = match call.picture(2) {
        Ok(mask) => Template::masked(call.picture::<IxDyn>(1)?, mask)?,
        Err(_) => Template::new(call.picture::<IxDyn>(1)?)?,
    };
    Ok(vec![Output::numbers(template::scores(call.picture::<IxDyn>(0)?, &template, measure)?)])
}

pub(crate) fn polygons(call: &Call) -> Result<Vec<Vec<Vertex>>> {
    let polygons: Vec<Vec<[i32; 2]>> = call.get("polygons")?;
    Ok(polygons.into_iter().map(|points| points.into_iter().map(Vertex::from).collect()).collect())
}

fn coordinates(points: impl IntoIterator<Item = Vertex>) -> Output {
    Output::numbers(points.into_iter().flat_map(<[i32; 2]>::from))
}

fn place_and_size(rect: Rect) -> [f64; 4] {
    [rect.x().into(), rect.y().into(), rect.width().into(), rect.height().into()]
}
