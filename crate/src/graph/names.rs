//! Turns what users call things into WGSL names.

use std::collections::HashMap;

/// WGSL's keywords and reserved words (sections 3.6 and 16.2), and then what a graph's function itself refers to.
const RESERVED: &str = "alias break case const const_assert continue continuing default diagnostic discard else enable \
    false fn for if let loop override requires return struct switch true var while abstract active alignas alignof as \
    asm asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield \
    coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate \
    debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external \
    fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import inline \
    instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil \
    noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset \
    partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless \
    register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert \
    static_cast std subroutine super target template this thread_local throw trait try type typedef typeid typename \
    typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield \
    abs acos array asin atan atan2 axis bool ceil clamp cos cross distance dot exp f32 floor fract i32 invocation length \
    log mat2x3f mat3x3f mat4x3f max min mix normalize nudge numbers position position_d round saturate select settings sign sin \
    first_thread sqrt step tan tanh thread threads time time_d transpose u32 vec2f vec2u vec3f vec3u vec4f";

/// The names in one scope.
#[derive(Default)]
pub struct Names {
    /// With the last number that was put after each.
    taken: HashMap<String, usize>,
}

impl Names {
    /// A name that is new here. So is that name with `_d` after it, for its derivative.
    pub fn claim(&mut self, label: &str) -> String {
        let stem = safe(label);
        let mut number = self.taken.get(&stem).copied().unwrap_or(1);
        let mut name = stem.clone();
        while self.taken.contains_key(&name) || self.taken.contains_key(&format!("{name}_d")) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        for taken in [stem, format!("{name}_d"), name.clone()] {
            self.taken.insert(taken, number);
        }
        name
    }
}

/// ASCII letters and digits, with one underscore for each run of anything else.
fn safe(label: &str) -> String {
    let words = label.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    // The library's names all begin with "node_", "Node" or "NODE_".
    let is_library = name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("node"));
    if name.is_empty() {
        "value".into()
    } else if name.starts_with(|first: char| first.is_ascii_digit()) || is_library {
        format!("the_{name}")
    } else if ["NULL", "Self"].contains(&&*name) || RESERVED.split(' ').any(|word| word == name) {
        name + "_value"
    } else {
        name
    }
}
