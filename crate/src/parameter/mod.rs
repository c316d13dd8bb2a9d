//! How a parameter is declared, read from JSON text, refused and described. It knows no parameter of its own.

#[macro_use]
mod declare;
#[cfg(feature = "schema")]
pub mod describe;
mod dirty;
mod error;
mod field;
pub mod limits;
mod names;
mod one_or_more;
pub mod packed;
pub mod pointer;
mod reflect;
mod rule;
mod table;
mod text;
mod tokens;
mod values;

pub use dirty::Dirty;
pub use error::*;
pub use field::*;
pub use names::*;
pub use one_or_more::OneOrMore;
pub use reflect::{Node, Reflect};
pub use rule::*;
pub use table::{Member, Members, Table};
pub use text::{read_json, read_json_at};
pub use values::Named;
