//! Our side of `benches/compare`.

mod serve;

use gamevision_benches::primitives::{self, Pictures};
use gamevision_core::ndarray::{Array2, Array3};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    serve::serve(|_, operation, raw| {
        let plane = |bytes: &[u8]| Array2::from_shape_vec((raw.height, raw.width), bytes.to_vec());
        let pictures = Pictures {
            rgb: Array3::from_shape_vec((raw.height, raw.width, 3), raw.rgb.clone()).ok()?,
            gray: plane(&raw.gray).ok()?,
            mask: plane(&raw.mask).ok()?,
            edges: plane(&raw.edges).ok()?,
        };
        let (_, prepare) = primitives::WORKLOADS.iter().find(|&&(name, _)| name == operation)?;
        let mut call = prepare(pictures).expect("the workload suits the picture");
        Some(Box::new(move || call().expect("the workload suits the picture")))
    })
}
