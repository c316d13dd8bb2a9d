//! An object, or a list of them. A pointer into it follows the form that it was written in.

use super::{Field, Node, OceanError, Path, Put, Reflect, Rule};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct OneOrMore<T> {
    pub items: Vec<T>,
    pub is_list: bool,
}

impl<T: Field> Field for OneOrMore<T> {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        let is_list = value.is_array();
        let items = if is_list { Vec::read(value, rule, path)? } else { vec![T::read(value, rule, path)?] };
        Ok(Self { items, is_list })
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        if self.is_list { self.items.put(keys, rule, value) } else { self.items[0].put(keys, rule, value) }
    }
}

impl<T: Reflect> Reflect for OneOrMore<T> {
    fn node(&self) -> Node<'_> {
        if self.is_list { self.items.node() } else { self.items[0].node() }
    }
}

#[cfg(feature = "schema")]
impl<T: super::describe::Describe> super::describe::Describe for OneOrMore<T> {
    fn describe(rule: &Rule, defs: &mut super::describe::Defs) -> Value {
        serde_json::json!({ "anyOf": [T::describe(rule, defs), Vec::<T>::describe(rule, defs)] })
    }
}
