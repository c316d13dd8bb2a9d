//! The linked shaders, which the build packs into one library of declarations, and their variants.

use super::library::{self, Needs, VOLUMES};
use super::shaders::JOINS_CODE;
use std::rc::Rc;

/// A loop over the bands of a triangle takes derivatives. WebKit takes this only as a directive, and not on a function.
const FREE_DERIVATIVES: &str = "diagnostic(off,derivative_uniformity);";

pub struct Shader {
    pub name: &'static str,
    /// For each volume of the library, one bit for each of its declarations.
    pub choices: [&'static [u8]; VOLUMES.len()],
}

/// An entry point, with what the build found that it uses.
pub struct Entry {
    pub shader: &'static Shader,
    pub name: &'static str,
    /// Those that it asks about with `has`. No other makes a new variant of it.
    pub features: u32,
    pub variables: &'static [u16],
    /// A bit for each location that a fragment writes.
    pub outputs: u8,
    pub workgroup: [u32; 3],
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What pipelines are specialised for.
#[derive(Clone, Default, PartialEq)]
pub struct Variant {
    /// Bits that `constants.wesl` names.
    pub features: u32,
    /// WGSL made from graphs, which takes the place of a shader's stand-ins. Its pipelines are kept while it is.
    pub code: Option<Rc<str>>,
}

impl From<u32> for Variant {
    fn from(features: u32) -> Self {
        Self { features, code: None }
    }
}

impl Variant {
    /// Only what matters to entry points that ask about `features`.
    pub(super) fn masked(&self, features: u32) -> Self {
        let code = self.code.clone().filter(|_| features & JOINS_CODE != 0);
        Self { features: self.features & features | (u32::from(code.is_some()) * JOINS_CODE), code }
    }
}

impl Shader {
    pub(super) fn is_within(&self, needs: Needs) -> bool {
        self.choices.iter().zip(needs).all(|(choice, is_needed)| is_needed || choice.is_empty())
    }

    /// The features go into the text, since WebKit draws nothing if a stage is given a constant that it does not use.
    pub(super) fn source(&self, Variant { features, code }: &Variant) -> String {
        let mut source = format!("{FREE_DERIVATIVES}const FEATURES={features}u;\n{}\n", code.as_deref().unwrap_or(""));
        for (volume, choice) in self.choices.iter().enumerate() {
            library::choose(volume, choice, &mut |declaration| {
                append_for(*features, declaration, &mut source);
                source.push('\n');
            });
        }
        source
    }
}

/// Follows the marks of `build/variants.rs`: `+N` or `-N` opens a stretch that is only for pipelines with or without
/// the features N, and `.` closes one.
fn append_for(features: u32, declaration: &str, source: &mut String) {
    let mut stretches = declaration.split('\x01');
    source.extend(stretches.next());
    let mut open = Vec::new();
    for stretch in stretches {
        let (sign, mut text) = stretch.split_at(1);
        if sign == "." {
            open.pop();
        } else if let Some((wanted, rest)) = text.split_once(' ') {
            open.push((wanted.parse::<u32>().unwrap_or(0) & features != 0) == (sign == "+"));
            text = rest;
        }
        if !open.contains(&false) {
            source.push_str(text);
        }
    }
}

#[cfg(test)]
pub(super) mod portability;
#[cfg(test)]
mod tests;
