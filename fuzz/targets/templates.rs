//! Any bytes as a file of glyph templates: what opens can be saved and opened again.
#![no_main]

use gamevision_core::ocr::Templates;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(templates) = Templates::from_bytes(bytes) {
        let again = Templates::from_bytes(&templates.to_bytes()).unwrap();
        assert_eq!(again.alphabet(), templates.alphabet());
    }
});
