//! The workloads that make a picture from a picture, or measure its values.

use gamevision_core::border::{self, Outside};
use gamevision_core::color::{self, KMeans};
use gamevision_core::components::Connectivity;
use gamevision_core::edges::{self, Norm};
use gamevision_core::frame::{Format, Frame, Range};
use gamevision_core::geometry::{Point, Rect};
use gamevision_core::histogram::{self, Clahe, Distance, Histogram};
use gamevision_core::morphology::{self, Element};
use gamevision_core::nalgebra::Matrix3;
use gamevision_core::ndarray::{Array2, Array3, ArrayView2, ArrayViewMut2, s};
use gamevision_core::orient::{self, Orientation};
use gamevision_core::resize::{self, Interpolation, Pyramid};
use gamevision_core::threshold::Polarity::Bright;
use gamevision_core::threshold::{self, Bernsen};
use gamevision_core::warp::{self, Homography, Sampling};
use gamevision_core::{Result, filter, integral, mask};

use super::{Calls, Family, Pictures, calling, writing};

/// A size is a window's side, a number of things, or for scaling a percentage.
#[rustfmt::skip]
pub(super) static FAMILIES: &[Family] = &[
    ("gray", &[], |p, _| forms!(color::gray, color::gray_into, p.rgb.view())),
    ("nv12_rgb", &[], |p, _| to_rgb(frame(p, Format::Nv12)?)),
    ("nv12_gray", &[], |p, _| to_gray(frame(p, Format::Nv12)?.with_range(Range::Full))),
    ("i420_rgb", &[], |p, _| to_rgb(frame(p, Format::I420)?)),
    ("yuyv_rgb", &[], |p, _| to_rgb(frame(p, Format::Yuyv)?)),
    ("yuyv_gray", &[], |p, _| to_gray(frame(p, Format::Yuyv)?.with_range(Range::Full))),
    ("bgra_rgb", &[], |p, _| to_rgb(frame(p, Format::Bgra)?)),
    ("bgra_gray", &[], |p, _| to_gray(frame(p, Format::Bgra)?)),
    ("bgra_view_gray", &[], |p, _| {
        let (height, width) = p.gray.dim();
        let bgra: &_ = Box::leak(Box::new(Array3::from_elem((height, width + 16, 4), 90)));
        let view = bgra.slice(s![.., ..width, ..3;-1]);
        forms!(color::gray, color::gray_into, view)
    }),
    ("hsv", &[], |p, _| forms!(color::hsv, color::hsv_into, p.rgb.view())),
    ("from_hsv", &[], |p, _| forms!(color::from_hsv, color::from_hsv_into, p.rgb.view())),
    ("lab", &[], |p, _| forms!(color::lab, color::lab_into, p.rgb.view())),
    ("darkest", &[], |p, _| forms!(color::darkest, color::darkest_into, p.rgb.view())),
    ("in_range", &[], |p, _| {
        forms!(color::in_range, color::in_range_into, p.rgb.view(), [50; 3], [200; 3])
    }),
    ("kmeans", &[3, 16], |p, n| {
        let (height, width) = p.gray.dim();
        let patch = p.rgb.slice(s![height / 2 - 200..height / 2, width / 2 - 200..width / 2, ..]);
        calling(move || KMeans::new(n).find(patch))
    }),

    ("threshold", &[], |p, _| {
        forms!(threshold::fixed, threshold::fixed_into, p.gray.view(), 127, Bright)
    }),
    ("otsu", &[], |p, _| writing(
        || Ok(threshold::otsu(p.gray.view(), Bright).0),
        |out| threshold::otsu_into(p.gray.view(), Bright, out.view_mut()),
    )),
    ("adaptive_mean", &[11, 31], |p, n| {
        forms!(threshold::adaptive_mean, threshold::adaptive_mean_into, p.gray.view(), n, 5, Bright)
    }),
    ("adaptive_gaussian", &[11, 51], |p, n| {
        use threshold::{adaptive_gaussian, adaptive_gaussian_into};
        forms!(adaptive_gaussian, adaptive_gaussian_into, p.gray.view(), n, 5, Bright)
    }),
    ("bernsen", &[9, 31], |p, n| {
        let (gray, options) = (p.gray.view(), Bernsen::new(n, 24));
        writing(
            move || threshold::bernsen(gray, options),
            move |(a, b)| threshold::bernsen_into(gray, options, a.view_mut(), b.view_mut()),
        )
    }),

    ("and", &[], |p, _| forms!(mask::and, mask::and_into, p.mask.view(), p.edges.view())),
    ("or", &[], |p, _| forms!(mask::or, mask::or_into, p.mask.view(), p.edges.view())),
    ("xor", &[], |p, _| forms!(mask::xor, mask::xor_into, p.mask.view(), p.edges.view())),
    ("not", &[], |p, _| forms!(mask::not, mask::not_into, p.mask.view())),
    ("count", &[], |p, _| calling(|| Ok(mask::count(p.mask.view())))),
    ("abs_difference", &[], |p, _| {
        forms!(mask::abs_difference, mask::abs_difference_into, p.gray.view(), p.mask.view())
    }),
    ("masked_copy", &[], |p, _| forms!(mask::copy, mask::copy_into, p.gray.view(), p.mask.view())),
    ("masked_copy_rgb", &[], |p, _| {
        forms!(mask::copy_rgb, mask::copy_rgb_into, p.rgb.view(), p.mask.view())
    }),
    ("masked_mean", &[], |p, _| calling(|| mask::mean_and_deviation(p.gray.view(), p.mask.view()))),
    ("masked_mean_rgb", &[], |p, _| {
        calling(|| mask::mean_and_deviation_rgb(p.rgb.view(), p.mask.view()))
    }),

    ("histogram", &[], |p, _| calling(|| Ok(Histogram::of(p.gray.view())))),
    ("histogram_masked", &[], |p, _| calling(|| Histogram::of_masked(p.gray.view(), p.mask.view()))),
    ("histogram_distance", &[], |p, _| {
        let (one, other) = (Histogram::of(p.gray.view()), Histogram::of(p.mask.view()));
        calling(move || Ok(one.distance(&other, Distance::Hellinger)))
    }),
    ("equalize", &[], |p, _| forms!(histogram::equalize, histogram::equalize_into, p.gray.view())),
    ("clahe", &[4, 16], |p, n| {
        let options = Clahe::new(2.0).with_tiles(n, n);
        forms!(histogram::clahe, histogram::clahe_into, p.gray.view(), options)
    }),
    ("integral", &[], |p, _| forms!(integral::sums, integral::sums_into, p.gray.view())),

    ("gaussian", &[5, 19], |p, n| {
        forms!(filter::gaussian, filter::gaussian_into, p.gray.view(), n, sigma(n))
    }),
    ("gaussian_rgb", &[5, 19], |p, n| {
        forms!(filter::gaussian_rgb, filter::gaussian_rgb_into, p.rgb.view(), n, sigma(n))
    }),
    ("box", &[3, 25], |p, n| forms!(filter::box_blur, filter::box_blur_into, p.gray.view(), n, n)),
    ("box_rgb", &[3, 25], |p, n| {
        forms!(filter::box_blur_rgb, filter::box_blur_rgb_into, p.rgb.view(), n, n)
    }),
    ("median", &[3, 5, 21], |p, n| forms!(filter::median, filter::median_into, p.gray.view(), n)),
    ("median_rgb", &[3, 9], |p, n| {
        forms!(filter::median_rgb, filter::median_rgb_into, p.rgb.view(), n)
    }),
    ("kernel", &[3, 9], |p, n| {
        let weight = |(y, x)| ((y * n + x) % 5 + 1) as f32 / (3 * n * n) as f32;
        let kernel: &_ = Box::leak(Box::new(Array2::from_shape_fn((n, n), weight)));
        forms!(filter::correlate, filter::correlate_into, p.gray.view(), kernel.view())
    }),
    ("sobel", &[], |p, _| writing(
        || Ok(edges::sobel(p.gray.view())),
        |(dx, dy)| edges::sobel_into(p.gray.view(), dx.view_mut(), dy.view_mut()),
    )),
    ("laplacian", &[], |p, _| forms!(edges::laplacian, edges::laplacian_into, p.gray.view())),
    ("canny", &[], |p, _| {
        forms!(edges::canny, edges::canny_into, p.gray.view(), 50.0, 150.0, Norm::L1)
    }),
    ("canny_l2", &[], |p, _| {
        forms!(edges::canny, edges::canny_into, p.gray.view(), 50.0, 150.0, Norm::L2)
    }),

    ("erode", &[3, 101], |p, n| morph(p, square(n)?, morphology::erode, morphology::erode_into)),
    ("dilate", &[5, 15], |p, n| morph(p, square(n)?, morphology::dilate, morphology::dilate_into)),
    ("open_ellipse", &[5, 15], |p, n| {
        morph(p, Element::ellipse(n, n)?, morphology::open, morphology::open_into)
    }),
    ("close", &[3, 9], |p, n| morph(p, square(n)?, morphology::close, morphology::close_into)),
    ("gradient", &[3, 9], |p, n| {
        morph(p, square(n)?, morphology::gradient, morphology::gradient_into)
    }),
    ("top_hat", &[5, 31], |p, n| {
        morph(p, square(n)?, morphology::top_hat, morphology::top_hat_into)
    }),
    ("close_gray", &[9], |p, n| {
        let element: &_ = Box::leak(Box::new(square(n)?));
        forms!(morphology::close, morphology::close_into, p.gray.view(), element)
    }),
    ("open_gray_ellipse", &[5], |p, n| {
        let element: &_ = Box::leak(Box::new(Element::ellipse(n, n)?));
        forms!(morphology::open, morphology::open_into, p.gray.view(), element)
    }),
    ("reconstruct", &[], |p, _| {
        use morphology::{reconstruct, reconstruct_into};
        forms!(reconstruct, reconstruct_into, p.edges.view(), p.gray.view(), Connectivity::Eight)
    }),
    ("clear_border", &[], |p, _| {
        use morphology::{clear_border, clear_border_into};
        forms!(clear_border, clear_border_into, p.mask.view(), Connectivity::Four)
    }),

    ("resize_nearest", &[40, 130], |p, n| scale_rgb(p, n, Interpolation::Nearest)),
    ("resize_bilinear", &[40, 130], |p, n| scale_rgb(p, n, Interpolation::Bilinear)),
    ("resize_bilinear_gray", &[15, 70], |p, n| scale(p, n, Interpolation::Bilinear)),
    ("resize_area", &[15, 40], |p, n| scale_rgb(p, n, Interpolation::Area)),
    ("resize_area_gray", &[15, 40], |p, n| scale(p, n, Interpolation::Area)),
    ("shrink", &[2, 4], |p, n| forms!(resize::shrink_rgb, resize::shrink_rgb_into, p.rgb.view(), n)),
    ("pyramid", &[], |p, _| calling(|| Pyramid::of_rgb(p.rgb.view(), 2, 32))),
    ("warp_affine", &[], |p, _| {
        let ((height, width), sampling) = (p.gray.dim(), Sampling::default());
        let center = Point::new(width as f32 / 2.0, height as f32 / 2.0);
        let map = Homography::rotation(center, 10_f32.to_radians(), 1.0)?;
        writing(
            move || warp::warp(p.gray.view(), &map, width, height, sampling),
            move |out| warp::warp_into(p.gray.view(), &map, sampling, out.view_mut()),
        )
    }),
    ("warp_perspective", &[], |p, _| {
        let ((height, width), sampling) = (p.gray.dim(), Sampling::default());
        let (a, b) = (0.05 / width as f64, 0.05 / height as f64);
        let tilt = Matrix3::new(1.05, 0.03, -20.0, -0.02, 1.05, 10.0, a, b, 1.0);
        let map = Homography::from_matrix(tilt)?;
        writing(
            move || warp::warp_rgb(p.rgb.view(), &map, width, height, sampling),
            move |out| warp::warp_rgb_into(p.rgb.view(), &map, sampling, out.view_mut()),
        )
    }),
    ("rectify", &[64, 400], |p, n| {
        let outline = Rect::new(50, 80, 300, 200).into();
        writing(
            move || warp::rectify_rgb(p.rgb.view(), &outline, n, n),
            move |out| warp::rectify_rgb_into(p.rgb.view(), &outline, out.view_mut()),
        )
    }),
    ("turn", &[], |p, _| {
        forms!(orient::apply, orient::apply_into, p.gray.view(), Orientation::Rotate90)
    }),
    ("turn_rgb", &[], |p, _| {
        forms!(orient::apply_rgb, orient::apply_rgb_into, p.rgb.view(), Orientation::Rotate90)
    }),
    ("flip", &[], |p, _| {
        forms!(orient::apply, orient::apply_into, p.gray.view(), Orientation::FlipHorizontal)
    }),
    ("flip_rgb", &[], |p, _| {
        forms!(orient::apply_rgb, orient::apply_rgb_into, p.rgb.view(), Orientation::FlipHorizontal)
    }),
    ("border", &[4, 100], |p, n| {
        let area = Rect::new(0, 0, p.gray.ncols() as u32, p.gray.nrows() as u32).grown(n as i32);
        forms!(border::pad_rgb, border::pad_rgb_into, p.rgb.view(), area, Outside::Mirror)
    }),
];

/// A frame of the picture's size, made even. Its bytes mean nothing, which costs the same.
fn frame(p: &Pictures, format: Format) -> Result<Frame<'static>> {
    let (height, width) = (p.gray.nrows() & !1, p.gray.ncols() & !1);
    let (stride, rows) = match format {
        Format::Bgra => (4 * width, height),
        Format::Yuyv => (2 * width, height),
        _ => (width, height * 3 / 2),
    };
    let bytes = Vec::from_iter(p.rgb.iter().copied().cycle().take(stride * rows));
    Frame::new(format, bytes.leak(), width, height, stride)
}

fn to_rgb(frame: Frame<'static>) -> Result<Calls> {
    writing(move || Ok(frame.rgb()), move |out| frame.rgb_into(out.view_mut()))
}

fn to_gray(frame: Frame<'static>) -> Result<Calls> {
    writing(move || Ok(frame.gray()), move |out| frame.gray_into(out.view_mut()))
}

fn sigma(size: usize) -> f64 {
    if size == 5 { 1.1 } else { 3.0 }
}

fn square(side: usize) -> Result<Element> {
    Element::rectangle(side, side)
}

fn morph(
    p: &'static Pictures,
    element: Element,
    make: fn(ArrayView2<'_, u8>, &Element) -> Array2<u8>,
    write: fn(ArrayView2<'_, u8>, &Element, ArrayViewMut2<'_, u8>) -> Result<()>,
) -> Result<Calls> {
    let copy = element.clone();
    writing(
        move || Ok(make(p.mask.view(), &element)),
        move |out| write(p.mask.view(), &copy, out.view_mut()),
    )
}

fn scale(p: &'static Pictures, percent: usize, by: Interpolation) -> Result<Calls> {
    let (height, width) = (p.gray.nrows() * percent / 100, p.gray.ncols() * percent / 100);
    writing(
        move || resize::resize(p.gray.view(), width, height, by),
        move |out| resize::resize_into(p.gray.view(), by, out.view_mut()),
    )
}

fn scale_rgb(p: &'static Pictures, percent: usize, by: Interpolation) -> Result<Calls> {
    let (height, width) = (p.gray.nrows() * percent / 100, p.gray.ncols() * percent / 100);
    writing(
        move || resize::resize_rgb(p.rgb.view(), width, height, by),
        move |out| resize::resize_rgb_into(p.rgb.view(), by, out.view_mut()),
    )
}
