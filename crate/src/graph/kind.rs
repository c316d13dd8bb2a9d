//! How a type of node is declared. Help and slider ranges exist only with the `schema` feature.

use super::types::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Accepts {
    /// A scalar or a vector. All such inputs of a node have one width, over which scalars are spread.
    Number,
    /// The same, where at least one is a vector.
    Vector,
    Array,
    Only(Type),
}

#[derive(Clone, Copy)]
pub struct Port {
    pub name: &'static str,
    pub accepts: Accepts,
    /// Whether it has to be given. If so, `value` is only what an editor starts it at.
    pub is_required: bool,
    pub value: f64,
    #[cfg(feature = "schema")]
    pub help: &'static str,
    #[cfg(feature = "schema")]
    pub slider: Option<[f64; 2]>,
}

pub const fn required(name: &'static str, accepts: Accepts, value: f64) -> Port {
    Port {
        name,
        accepts,
        is_required: true,
        value,
        #[cfg(feature = "schema")]
        help: "",
        #[cfg(feature = "schema")]
        slider: None,
    }
}

#[cfg_attr(not(feature = "schema"), allow(unused_variables))]
pub const fn optional(name: &'static str, only: Type, value: f64, slider: [f64; 2], help: &'static str) -> Port {
    Port {
        name,
        accepts: Accepts::Only(only),
        is_required: false,
        value,
        #[cfg(feature = "schema")]
        help,
        #[cfg(feature = "schema")]
        slider: Some(slider),
    }
}

/// What a node does. `formula.rs` explains the templates.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// Passes its input on.
    Alias,
    Parameter,
    Parameters,
    Subgraph,
    Output,
    Assign,
    /// Something that the role's function is given: its type, its WGSL, and a bit for each role that has it.
    Given(Type, &'static str, u8),
    /// Works on each component alone: `value; partial by a; partial by b`, and so on.
    Each(&'static str),
    /// Gives this type, or that of its inputs: `value; terms of the derivative`.
    Formula(Option<Type>, &'static str),
    Swizzle,
    Item,
    /// A function of the library that returns a `NodeField`. With a position, it has a `gradient` output too.
    Field(&'static str),
    Warp,
}

pub struct Kind {
    pub name: &'static str,
    pub inputs: &'static [Port],
    pub rule: Rule,
    #[cfg(feature = "schema")]
    pub group: &'static str,
    #[cfg(feature = "schema")]
    pub help: &'static str,
}

impl Kind {
    /// Of a node whose outputs do not depend on the graph.
    pub fn outputs(&self) -> &'static [&'static str] {
        match self.rule {
            Rule::Output | Rule::Assign => &[],
            Rule::Field(_) if self.inputs[0].name == "position" => &["value", "gradient"],
            _ => &["value"],
        }
    }
}

macro_rules! kinds {
    ($( $group:literal { $( $(#[doc = $help:literal])+ $name:literal $inputs:expr => $rule:expr; )+ } )+) => {
        pub static KINDS: &[Kind] = &[$($( Kind {
            name: $name,
            inputs: &$inputs,
            rule: $rule,
            #[cfg(feature = "schema")]
            group: $group,
            #[cfg(feature = "schema")]
            help: concat!($($help),+),
        }, )+)+];
    };
}
pub(super) use kinds;
