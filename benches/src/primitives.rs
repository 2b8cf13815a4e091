//! One call of each primitive, with its buffers made beforehand: what `benches/compare` and the
//! criterion benchmark both time.

use std::hint::black_box;

use gamevision_core::components::{self, Components, Connectivity};
use gamevision_core::contours::{self, Contours, Retrieval};
use gamevision_core::edges::{self, Norm};
use gamevision_core::geometry::Rect;
use gamevision_core::moments::Moments;
use gamevision_core::morphology::{self, Element};
use gamevision_core::nalgebra::Matrix3;
use gamevision_core::ndarray::{Array, Array2, Array3, ArrayViewMut, Dimension, IntoDimension, s};
use gamevision_core::resize::{self, Interpolation};
use gamevision_core::template::{self, Measure, Template};
use gamevision_core::threshold::{self, Polarity};
use gamevision_core::warp::{self, Homography, Sampling};
use gamevision_core::{Result, color, filter, hough, integral};

/// A picture, and the forms of it that primitives take.
#[derive(Clone, Debug)]
pub struct Pictures {
    /// The picture.
    pub rgb: Array3<u8>,
    /// Its grey.
    pub gray: Array2<u8>,
    /// What is brighter than Otsu's level.
    pub mask: Array2<u8>,
    /// Its Canny edges.
    pub edges: Array2<u8>,
}

/// The call to time.
pub type Call = Box<dyn FnMut() -> Result<()>>;

/// Makes a call's buffers.
pub type Prepare = fn(Pictures) -> Result<Call>;

/// Each workload by name. Those that the peers are timed on come first.
pub static WORKLOADS: &[(&str, Prepare)] = &[
    ("copy", |p| {
        writing(p.gray.dim(), move |mut out| {
            out.assign(&p.gray);
            Ok(())
        })
    }),
    ("gray", |p| writing(p.gray.dim(), move |out| color::gray_into(p.rgb.view(), out))),
    ("hsv", |p| writing(p.rgb.dim(), move |out| color::hsv_into(p.rgb.view(), out))),
    ("threshold", |p| {
        writing(p.gray.dim(), move |out| {
            threshold::fixed_into(p.gray.view(), 127, Polarity::Bright, out)
        })
    }),
    ("otsu", |p| {
        writing(p.gray.dim(), move |out| threshold::otsu_into(p.gray.view(), Polarity::Bright, out))
    }),
    ("adaptive_mean_31", |p| {
        writing(p.gray.dim(), move |out| {
            threshold::adaptive_mean_into(p.gray.view(), 31, 5, Polarity::Bright, out)
        })
    }),
    ("gaussian_5", |p| {
        writing(p.gray.dim(), move |out| filter::gaussian_into(p.gray.view(), 5, 1.1, out))
    }),
    ("gaussian_19", |p| {
        writing(p.gray.dim(), move |out| filter::gaussian_into(p.gray.view(), 19, 3.0, out))
    }),
    ("sobel", |p| {
        let mut dy = Array2::zeros(p.gray.dim());
        writing(p.gray.dim(), move |dx| edges::sobel_into(p.gray.view(), dx, dy.view_mut()))
    }),
    ("canny", |p| canny(p, Norm::L1)),
    ("erode_3", |p| {
        let element = Element::rectangle(3, 3)?;
        writing(p.mask.dim(), move |out| morphology::erode_into(p.mask.view(), &element, out))
    }),
    ("dilate_15", |p| dilate(p, Element::rectangle(15, 15)?)),
    ("hough", |p| {
        let options = hough::Options::new(min_votes(&p));
        calling(move || hough::lines(p.edges.view(), &options))
    }),
    ("contours", |p| {
        let mut found = Contours::default();
        calling(move || contours::find_into(p.mask.view(), Retrieval::Tree, &mut found))
    }),
    ("components", |p| {
        writing(p.mask.dim(), move |out| {
            components::label_into(p.mask.view(), Connectivity::Eight, out)
        })
    }),
    ("components_stats", components_with_statistics),
    ("moments", |p| calling(move || Ok(Moments::of_mask(p.mask.view())?.hu()))),
    ("template_32", |p| {
        let (height, width) = p.gray.dim();
        writing((height - 31, width - 31), move |out| {
            let template = Template::new(
                p.gray.slice(s![height / 2..height / 2 + 32, width / 2..width / 2 + 32]),
            )?;
            template::scores_into(p.gray.view(), &template, Measure::CoefficientNormalized, out)
        })
    }),
    ("resize_area", |p| scale(p, Interpolation::Area)),
    ("warp_perspective", |p| {
        let (height, width, _) = p.rgb.dim();
        let (a, b) = (0.05 / width as f64, 0.05 / height as f64);
        let map =
            Homography::from_matrix(Matrix3::new(1.05, 0.03, -20.0, -0.02, 1.05, 10.0, a, b, 1.0))?;
        writing(p.rgb.dim(), move |out| {
            warp::warp_rgb_into(p.rgb.view(), &map, Sampling::default(), out)
        })
    }),
    ("in_range", |p| {
        writing(p.gray.dim(), move |out| color::in_range_into(p.rgb.view(), [50; 3], [200; 3], out))
    }),
    ("integral", |p| {
        let (height, width) = p.gray.dim();
        writing((height + 1, width + 1), move |out| integral::sums_into(p.gray.view(), out))
    }),
    ("box_5", |p| {
        writing(p.gray.dim(), move |out| filter::box_blur_into(p.gray.view(), 5, 5, out))
    }),
    ("median_3", |p| median(p, 3)),
    ("median_5", |p| median(p, 5)),
    ("median_21", |p| median(p, 21)),
    ("adaptive_gaussian_11", |p| {
        writing(p.gray.dim(), move |out| {
            threshold::adaptive_gaussian_into(p.gray.view(), 11, 5, Polarity::Bright, out)
        })
    }),
    ("canny_l2", |p| canny(p, Norm::L2)),
    ("dilate_101", |p| dilate(p, Element::rectangle(101, 101)?)),
    ("dilate_ellipse_15", |p| dilate(p, Element::ellipse(15, 15)?)),
    ("hough_segments", |p| {
        let options = hough::Options::new(min_votes(&p));
        calling(move || hough::segments(p.edges.view(), &options, 50, 5))
    }),
    ("resize_nearest", |p| scale(p, Interpolation::Nearest)),
    ("resize_bilinear", |p| scale(p, Interpolation::Bilinear)),
    ("resize_area_gray", |p| {
        let (height, width) = p.gray.dim();
        writing((height * 2 / 5, width * 2 / 5), move |out| {
            resize::resize_into(p.gray.view(), Interpolation::Area, out)
        })
    }),
    ("shrink_2", |p| shrink(p, 2)),
    ("shrink_4", |p| shrink(p, 4)),
    ("rectify_patch", |p| {
        let outline = Rect::new(200, 300, 90, 60).into();
        writing((48, 72, 3), move |out| warp::rectify_rgb_into(p.rgb.view(), &outline, out))
    }),
];

fn calling<R>(mut work: impl FnMut() -> Result<R> + 'static) -> Result<Call> {
    Ok(Box::new(move || black_box(work()).map(drop)))
}

fn writing<T: Clone + Default + 'static, D: Dimension + 'static, R>(
    shape: impl IntoDimension<Dim = D>,
    mut work: impl FnMut(ArrayViewMut<'_, T, D>) -> Result<R> + 'static,
) -> Result<Call> {
    let mut out = Array::from_elem(shape.into_dimension(), T::default());
    calling(move || work(black_box(out.view_mut())))
}

fn min_votes(p: &Pictures) -> u32 {
    p.edges.nrows().min(p.edges.ncols()) as u32 / 4
}

fn canny(p: Pictures, norm: Norm) -> Result<Call> {
    writing(p.gray.dim(), move |out| edges::canny_into(p.gray.view(), 50.0, 150.0, norm, out))
}

fn dilate(p: Pictures, element: Element) -> Result<Call> {
    writing(p.mask.dim(), move |out| morphology::dilate_into(p.mask.view(), &element, out))
}

fn median(p: Pictures, size: usize) -> Result<Call> {
    writing(p.gray.dim(), move |out| filter::median_into(p.gray.view(), size, out))
}

fn components_with_statistics(p: Pictures) -> Result<Call> {
    let mut found = Components::default();
    writing(p.mask.dim(), move |out| {
        components::find_into(p.mask.view(), Connectivity::Eight, &mut found)?;
        found.labels_into(out)?;
        Ok(found.iter().map(|one| (one.area(), one.bounds(), one.centroid())).collect::<Vec<_>>())
    })
}

fn scale(p: Pictures, interpolation: Interpolation) -> Result<Call> {
    let (height, width, _) = p.rgb.dim();
    writing((height * 2 / 5, width * 2 / 5, 3), move |out| {
        resize::resize_rgb_into(p.rgb.view(), interpolation, out)
    })
}

fn shrink(p: Pictures, factor: usize) -> Result<Call> {
    let (height, width, _) = p.rgb.dim();
    writing((height / factor, width / factor, 3), move |out| {
        resize::shrink_rgb_into(p.rgb.view(), factor, out)
    })
}
