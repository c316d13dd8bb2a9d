//! The linked shaders, which the build packs into one library of declarations.

static LIBRARY: &str = include_str!(concat!(env!("OUT_DIR"), "/library.wgsl"));

/// A linked shader module, by its path under `shaders/`.
macro_rules! shader {
    ($path:literal) => {
        $crate::gpu::Shader { name: $path, choice: include_bytes!(concat!(env!("OUT_DIR"), "/", $path, ".bits")) }
    };
}

#[derive(Clone, Copy, PartialEq)]
pub struct Shader {
    pub name: &'static str,
    /// One bit for each declaration of the library.
    pub choice: &'static [u8],
}

impl Shader {
    /// For a kernel that is all joined code.
    pub const fn empty(name: &'static str) -> Self {
        Self { name, choice: &[] }
    }

    pub(super) fn source(self) -> String {
        let mut source = String::new();
        for (index, declaration) in LIBRARY.split('\0').take(8 * self.choice.len()).enumerate() {
            if self.choice[index / 8] >> (index % 8) & 1 == 1 {
                source.push_str(declaration);
                source.push('\n');
            }
        }
        source
    }
}

#[test]
fn short_shaders_do_what_the_plain_ones_do() {
    // naga refers to everything by number, so its account of a function holds no name.
    let meaning = |path: &std::path::Path| {
        let module = portability::parsed(path);
        let entry_points = module.entry_points.iter().map(|entry| &entry.function);
        let functions = module.functions.iter().map(|(_, function)| function).chain(entry_points);
        let names: Vec<_> = module.entry_points.iter().map(|entry| entry.name.clone()).collect();
        (names, functions.map(|function| format!("{:?}", function.expressions)).collect::<Vec<_>>())
    };
    for path in portability::linked("short") {
        assert!(meaning(&path) == meaning(&path.with_extension("wgsl")), "{path:?}");
    }
}

#[cfg(test)]
mod portability;
