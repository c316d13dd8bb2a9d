//! Valid WGSL that some browser mishandles, and that no shader may therefore have. `docs/browsers.md` gives the sources.

use std::path::{Path, PathBuf};

/// Each linked shader in one of its forms, by that form's extension.
pub fn linked(extension: &str) -> Vec<PathBuf> {
    let rooms = std::fs::read_dir(env!("OUT_DIR")).unwrap().flat_map(|room| std::fs::read_dir(room.unwrap().path()));
    let files = rooms.flatten().map(|file| file.unwrap().path());
    let found: Vec<_> = files.filter(|path| path.extension().is_some_and(|kind| kind == extension)).collect();
    assert!(!found.is_empty());
    found
}

pub fn parsed(path: &Path) -> naga::Module {
    let mut source = std::fs::read_to_string(path).unwrap();
    if source.contains("terrain_at(") {
        source += "var<private> finest_wavelength: f32; fn terrain_at(at: vec3f) -> vec4f { return at.xyzz; }";
    }
    naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{path:?}: {error}"))
}

const BARRED: [(&str, &str); 12] = [
    ("@diagnostic", "WebKit takes it only as a directive"),
    ("override ", "WebKit draws nothing if a stage is given a constant that it does not use"),
    ("ptr<storage", "Chromium before 123 has no such parameters"),
    ("ptr<uniform", "Chromium before 123 has no such parameters"),
    ("ptr<workgroup", "Chromium before 123 has no such parameters"),
    ("dot4I8Packed", "older browsers lack the extension"),
    ("dot4U8Packed", "older browsers lack the extension"),
    ("pack4xI8", "older browsers lack the extension"),
    ("pack4xU8", "older browsers lack the extension"),
    (".inertia[", "WebKit fails on a swizzled column of a three-row matrix in a buffer"),
    ("_inverse[", "WebKit fails on a swizzled column of a three-row matrix in a buffer"),
    (".carried[", "WebKit fails on a swizzled column of a three-row matrix in a buffer"),
];

/// WebKit's limit on all the variables of one function.
const MAX_LOCAL_BYTES: u32 = 8192;

#[test]
fn no_shader_has_a_barred_construct() {
    let library = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders/graph")).unwrap();
    for path in linked("wgsl").into_iter().chain(library.map(|file| file.unwrap().path())) {
        let source = std::fs::read_to_string(&path).unwrap();
        for (text, why) in BARRED {
            assert!(!source.contains(text), "{path:?} has {text}: {why}");
        }
    }
}

#[test]
fn no_shader_reaches_through_a_pointer_without_a_star() {
    let mut pointers = 0;
    for path in linked("wgsl") {
        let source = std::fs::read_to_string(&path).unwrap();
        for function in source.split("\nfn ") {
            let before =
                |sign| function.match_indices(sign).filter_map(|(at, _)| function[..at].rsplit([' ', '(']).next());
            for name in before(" = &").chain(before(": ptr<")) {
                pointers += 1;
                for text in
                    [" ", "(", "-", "&", "["].map(|lead| [".", "["].map(|sign| format!("{lead}{name}{sign}"))).concat()
                {
                    assert!(!function.contains(&text), "{path:?} has {text}");
                }
            }
        }
    }
    assert!(pointers > 0);
}

#[test]
fn locals_are_small_and_storage_textures_are_only_written() {
    for path in linked("wgsl") {
        let module = parsed(&path);
        let entry_points = module.entry_points.iter().map(|entry| &entry.function);
        for function in module.functions.iter().map(|(_, function)| function).chain(entry_points) {
            let sizes =
                function.local_variables.iter().map(|(_, local)| module.types[local.ty].inner.size(module.to_ctx()));
            assert!(sizes.sum::<u32>() <= MAX_LOCAL_BYTES, "{:?} in {path:?}", function.name);
        }
        for (_, kind) in module.types.iter() {
            if let naga::TypeInner::Image { class: naga::ImageClass::Storage { access, .. }, .. } = kind.inner {
                assert_eq!(access, naga::StorageAccess::STORE, "{path:?}");
            }
        }
    }
}
