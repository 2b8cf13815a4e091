//! The workloads in kornia, on bytes wherever it takes them and otherwise on ready-made floats.

use std::fmt::Debug;

use kornia_image::{Image, ImageSize};
use kornia_imgproc::connected_components::{Connectivity, connected_components};
use kornia_imgproc::contours::{ContourApproximationMode, FindContoursExecutor, RetrievalMode};
use kornia_imgproc::morphology::{self, Kernel, KernelShape};
use kornia_imgproc::padding::PaddingMode;
use kornia_imgproc::{canny, color, filter, threshold, warp};

use crate::{Call, Raw, calling, perspective};

pub(crate) fn prepare(operation: &str, raw: &Raw) -> Option<Call> {
    let size = ImageSize { width: raw.width, height: raw.height };
    let plane = |bytes: &[u8]| Image::<u8, 1>::new(size, bytes.to_vec()).ok();
    let floats = |bytes: &[u8]| bytes.iter().map(|&byte| f32::from(byte)).collect();
    let (gray, mask) = (plane(&raw.gray)?, plane(&raw.mask)?);
    let rgb = Image::<u8, 3>::new(size, raw.rgb.clone()).ok()?;
    let square = |size| Kernel::new(KernelShape::Box { size });
    match operation {
        "gray" => writing(size, move |out| color::gray_from_rgb_u8(&rgb, out)),
        "hsv" => {
            let rgb = Image::new(size, floats(&raw.rgb)).ok()?;
            writing(size, move |out| color::hsv_from_rgb_f32(&rgb, out))
        }
        "threshold" => writing(size, move |out| threshold::threshold_binary(&gray, out, 127, 255)),
        "gaussian_5" => {
            writing(size, move |out| filter::gaussian_blur_u8(&gray, out, (5, 5), (1.1, 1.1)))
        }
        "gaussian_19" => {
            writing(size, move |out| filter::gaussian_blur_u8(&gray, out, (19, 19), (3.0, 3.0)))
        }
        "sobel" => {
            let gray = Image::<f32, 1>::new(size, floats(&raw.gray)).ok()?;
            let mut dy = gray.clone();
            writing(size, move |dx| filter::spatial_gradient_float_parallel_row(&gray, dx, &mut dy))
        }
        "canny" => writing(size, move |out| canny::canny(&gray, out, 50.0, 150.0, false)),
        "erode_3" => writing(size, move |out| {
            morphology::erode(&mask, out, &square(3), PaddingMode::Constant, [255])
        }),
        "dilate_15" => writing(size, move |out| {
            morphology::dilate(&mask, out, &square(15), PaddingMode::Constant, [0])
        }),
        "contours" => {
            let mut finder = FindContoursExecutor::new();
            calling(move || {
                let found = finder.find_contours_view(
                    &mask,
                    RetrievalMode::Tree,
                    ContourApproximationMode::Simple,
                );
                found.expect("kornia accepts the workload").len()
            })
        }
        "components" => {
            writing(size, move |out| connected_components(&mask, out, Connectivity::Eight))
        }
        "warp_perspective" => {
            let map = perspective(raw);
            writing(size, move |out| warp::warp_perspective_u8(&rgb, out, &map))
        }
        _ => None,
    }
}

fn writing<T: Clone + Default + 'static, const CHANNELS: usize, R, E: Debug>(
    size: ImageSize,
    mut work: impl FnMut(&mut Image<T, CHANNELS>) -> Result<R, E> + 'static,
) -> Option<Call> {
    let mut out = Image::from_size_val(size, T::default()).ok()?;
    calling(move || work(&mut out).expect("kornia accepts the workload"))
}
