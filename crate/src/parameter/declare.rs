//! Macros that declare a parameter once, with its type, default, unit, range, help, and what an edit of it dirties.
//!
//! From that one line come the Rust field, the reader that enforces the range, and the JSON Schema that the
//! TypeScript types, the panel and the reference are made from. A `snake_case` field is `camelCase` in JSON.

/// A JSON object: `name: Type = default, rule => FLAG | FLAG;`. The rule is optional, and so are the flags, which are
/// constants of `Dirty`.
macro_rules! parameters {
    ($(
        $(#[doc = $about:literal])+
        $name:ident {$(
            $(#[doc = $help:literal])+
            $field:ident: $type:ty = $default:expr $(, $rule:expr)? $(=> $($flag:ident)|+)?;
        )*}
    )+) => {$(
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name { $( $(#[doc = $help])+ pub $field: $type, )* }

        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $default, )* }
            }
        }

        impl $name {
            pub(super) const FIELDS: &[&str] = &[$( stringify!($field) ),*];
            const TABLE: $crate::parameter::Table = $crate::parameter::Table {
                names: Self::FIELDS,
                rules: &[$( &rule!($($rule)?) ),*],
                dirty: &[$( dirty!($($($flag)+)?) ),*],
            };
        }

        impl $crate::parameter::Members for $name {
            fn visit_members(&mut self, visit: &mut dyn FnMut(&mut [&mut dyn $crate::parameter::Member])) {
                visit(&mut [$( &mut self.$field ),*])
            }
        }

        impl $crate::parameter::Field for $name {
            fn read(
                value: &serde_json::Value,
                rule: &$crate::parameter::Rule,
                path: &$crate::parameter::Path,
            ) -> Result<Self, $crate::parameter::OceanError> {
                let mut read = Self::default();
                Self::TABLE.read(&mut read, value, rule, path)?;
                Ok(read)
            }

            fn put(&mut self, keys: &[String], _: &'static $crate::parameter::Rule, value: f64) -> $crate::parameter::Put {
                Self::TABLE.put(self, keys, value)
            }
        }

        impl $crate::parameter::Reflect for $name {
            fn node(&self) -> $crate::parameter::Node<'_> {
                $crate::parameter::Node::of_fields(&Self::TABLE, &[$( &self.$field ),*])
            }
        }

        #[cfg(feature = "schema")]
        impl $crate::parameter::describe::Describe for $name {
            fn describe(_: &$crate::parameter::Rule, defs: &mut $crate::parameter::describe::Defs) -> serde_json::Value {
                let defaults = Self::default();
                let properties = vec![$( $crate::parameter::describe::property(
                    stringify!($field), concat!($($help),+), &defaults.$field, &rule!($($rule)?), defs,
                ) ),*];
                $crate::parameter::describe::object(stringify!($name), concat!($($about),+), properties, defs)
            }
        }
    )+};
}

macro_rules! rule {
    () => {
        $crate::parameter::ANY
    };
    ($rule:expr) => {
        $rule
    };
}

macro_rules! dirty {
    () => {
        $crate::parameter::Dirty::ALL
    };
    ($($flag:ident)+) => {
        $crate::parameter::Dirty::NOTHING$( .union($crate::parameter::Dirty::$flag) )+
    };
}

/// A JSON string out of a fixed list.
macro_rules! choices {
    ($( $(#[doc = $about:literal])+ $name:ident { $( $variant:ident = $text:literal ),+ $(,)? } )+) => {$(
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $( $variant ),+ }

        impl $name {
            pub const NAMES: &[&str] = &[$( $text ),+];
            pub const ALL: &[Self] = &[$( Self::$variant ),+];
        }

        impl $crate::parameter::Field for $name {
            fn read(
                value: &serde_json::Value,
                _: &$crate::parameter::Rule,
                path: &$crate::parameter::Path,
            ) -> Result<Self, $crate::parameter::OceanError> {
                Ok(Self::ALL[$crate::parameter::read_choice(value, Self::NAMES, path)?])
            }

            fn as_default(&self) -> Option<serde_json::Value> {
                Some(Self::NAMES[*self as usize].into())
            }
        }

        impl $crate::parameter::Reflect for $name {
            fn node(&self) -> $crate::parameter::Node<'_> {
                $crate::parameter::Node::Text(Self::NAMES[*self as usize])
            }
        }

        #[cfg(feature = "schema")]
        impl $crate::parameter::describe::Describe for $name {
            fn describe(_: &$crate::parameter::Rule, _: &mut $crate::parameter::describe::Defs) -> serde_json::Value {
                serde_json::json!({ "type": "string", "enum": Self::NAMES })
            }
        }
    )+};
}

/// A JSON object whose `tag` says which variant it is; an absent tag means the first.
/// With `keep_others`, fields of the other variants may stay in it, so that switching the tag loses nothing.
macro_rules! variants {
    (
        $(#[doc = $about:literal])+
        $name:ident, tag: $tag:literal, keep_others: $keep:literal { $( $variant:ident($type:ty) = $text:literal ),+ $(,)? }
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name { $( $variant($type) ),+ }

        impl $name {
            const KEPT: &[&[&str]] = if $keep { &[$( <$type>::FIELDS ),+] } else { &[] };
        }

        impl $crate::parameter::Field for $name {
            fn read(
                value: &serde_json::Value,
                _: &$crate::parameter::Rule,
                path: &$crate::parameter::Path,
            ) -> Result<Self, $crate::parameter::OceanError> {
                const NAMES: &[&str] = &[$( $text ),+];
                let chosen = value.get($tag).map_or(Ok(0), |tag| $crate::parameter::read_choice(tag, NAMES, &path.key($tag)))?;
                let rule = $crate::parameter::Rule { tag: $tag, kept: Self::KEPT, ..$crate::parameter::ANY };
                let mut read = None;
                $( if NAMES[chosen] == $text {
                    read = Some(Self::$variant(<$type>::read(value, &rule, path)?));
                } else if $keep {
                    <$type>::read(value, &rule, path)?;
                } )+
                read.ok_or_else(|| path.invalid("has no known form"))
            }

            fn put(&mut self, keys: &[String], rule: &'static $crate::parameter::Rule, value: f64) -> $crate::parameter::Put {
                let own = match self {
                    $( Self::$variant(inner) => $crate::parameter::Field::put(inner, keys, rule, value), )+
                };
                // A number of another variant is known too, and setting it does nothing.
                own $( .or_else(|| {
                    $keep.then(<$type>::default).and_then(|mut kept| $crate::parameter::Field::put(&mut kept, keys, rule, value))
                }) )+
            }
        }

        impl $crate::parameter::Reflect for $name {
            fn node(&self) -> $crate::parameter::Node<'_> {
                match self {
                    $( Self::$variant(inner) => $crate::parameter::Reflect::node(inner).tagged($tag, &$text), )+
                }
            }
        }

        #[cfg(feature = "schema")]
        impl $crate::parameter::describe::Describe for $name {
            fn describe(rule: &$crate::parameter::Rule, defs: &mut $crate::parameter::describe::Defs) -> serde_json::Value {
                let variants = vec![$( ($text, <$type>::describe(rule, defs)) ),+];
                $crate::parameter::describe::union(stringify!($name), concat!($($about),+), $tag, variants, Self::KEPT, defs)
            }
        }
    };
}
