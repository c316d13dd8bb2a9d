//! Valid WGSL that some browser mishandles, and that no shader may therefore have. `docs/browsers.md` gives the sources.

use crate::gpu::shaders::ENTRIES;
use naga::{Expression, Function, Module, SampleLevel, Statement};
use std::path::{Path, PathBuf};

/// Each linked shader in one of its forms, by that form's extension.
pub fn linked(extension: &str) -> Vec<PathBuf> {
    let shaders = ENTRIES.chunk_by(|a, b| a.shader.name == b.shader.name);
    shaders.map(|entries| Path::new(env!("OUT_DIR")).join(entries[0].shader.name).with_extension(extension)).collect()
}

pub fn parsed(path: &Path) -> naga::Module {
    let source = std::fs::read_to_string(path).unwrap();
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

/// Whether a condition asks about features alone, and so is the same for every pixel.
fn is_constant(module: &Module, function: &Function, condition: naga::Handle<Expression>) -> bool {
    match function.expressions[condition] {
        Expression::CallResult(called) => module.functions[called].name.as_deref() == Some("has"),
        Expression::Unary { expr, .. } => is_constant(module, function, expr),
        _ => false,
    }
}

/// Whether a block takes derivatives. `has_left` is set once some pixels may have returned, and none may be taken then.
fn takes_derivatives(
    module: &Module,
    function: &Function,
    block: &[Statement],
    is_for_some: bool,
    has_left: &mut bool,
) -> bool {
    let mut takes_any = false;
    for statement in block {
        let had_left = *has_left;
        let mut within =
            |block, is_choice: bool| takes_derivatives(module, function, block, is_for_some || is_choice, has_left);
        let takes = match statement {
            Statement::Emit(range) => range.clone().any(|handle| {
                matches!(
                    function.expressions[handle],
                    Expression::Derivative { .. }
                        | Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. }
                )
            }),
            Statement::Call { function: called, .. } => {
                let called = &module.functions[*called];
                takes_derivatives(module, called, &called.body, false, &mut false)
            }
            Statement::Block(body) => within(body, false),
            Statement::If { condition, accept, reject } => {
                let is_choice = !is_constant(module, function, *condition);
                within(accept, is_choice) | within(reject, is_choice)
            }
            Statement::Loop { body, continuing, .. } => within(body, true) | within(continuing, true),
            Statement::Switch { cases, .. } => cases.iter().fold(false, |takes, case| within(&case.body, true) | takes),
            Statement::Return { .. } => {
                *has_left |= is_for_some;
                false
            }
            _ => false,
        };
        assert!(!(takes && had_left), "{:?} takes derivatives after some pixels have returned", function.name);
        takes_any |= takes;
    }
    takes_any
}

#[test]
fn no_derivative_follows_a_return_that_only_some_pixels_take() {
    let check = |module: &Module| {
        let entry_points = module.entry_points.iter().map(|entry| &entry.function);
        entry_points.filter(|function| takes_derivatives(module, function, &function.body, false, &mut false)).count()
    };
    assert!(linked("wgsl").iter().map(|path| check(&parsed(path))).sum::<usize>() > 0);
    let wrong = "@fragment fn f(@location(0) x: f32) -> @location(0) f32 { if x > 0.0 { return x; } return dpdx(x); }";
    assert!(std::panic::catch_unwind(|| check(&naga::front::wgsl::parse_str(wrong).unwrap())).is_err());
}
