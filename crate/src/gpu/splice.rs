//! WGSL made at run time that travels with a bind group, into each pipeline that is built on that group.

use super::Bindings;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub struct Splice {
    /// Pipelines that are not specialised for this feature do without it.
    pub feature: u32,
    /// The start of a stand-in function in the linked shaders, such as `fn name(`.
    pub replaces: &'static str,
    /// Declares that function anew.
    pub wgsl: Rc<str>,
}

impl Splice {
    pub(super) fn among<'a>(groups: &[&'a Bindings], features: u32, source: &str) -> Option<&'a Self> {
        let applies = |splice: &&Self| features & splice.feature != 0 && source.contains(splice.replaces);
        groups.iter().filter_map(|group| group.splice.as_ref()).find(applies)
    }

    pub(super) fn applied(splice: Option<&Self>, source: &str) -> String {
        splice.map_or_else(|| source.into(), |splice| source.replace(splice.replaces, "fn replaced(") + &splice.wgsl)
    }
}
