//! Reads and sets the fields of any object from a table of them, so that each object adds data and hardly any code.

use super::names::{edits, json_name};
use super::{Dirty, Field, OceanError, Path, Put, Rule, fields_of};
use serde_json::Value;

/// An object's fields, in the order of their declaration.
pub struct Table {
    /// As Rust spells them.
    pub names: &'static [&'static str],
    pub rules: &'static [&'static Rule],
    pub dirty: &'static [Dirty],
}

/// An object whose fields can be reached in the order of its table.
pub trait Members {
    fn visit_members(&mut self, visit: &mut dyn FnMut(&mut [&mut dyn Member]));
}

/// A `Field` of any type.
pub trait Member {
    /// Replaces the default by what was authored.
    fn read_over(&mut self, value: &Value, rule: &Rule, path: &Path) -> Result<(), OceanError>;

    fn put_number(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put;
}

impl<T: Field> Member for T {
    fn read_over(&mut self, value: &Value, rule: &Rule, path: &Path) -> Result<(), OceanError> {
        if value.is_null()
            && let Some(default) = self.as_default()
        {
            path.spell(default);
        }
        *self = T::read(value, rule, path)?;
        Ok(())
    }

    fn put_number(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        self.put(keys, rule, value)
    }
}

fn is_named(field: &str, key: &str) -> bool {
    json_name(field).eq(key.chars())
}

impl Table {
    /// Reads each entry of `value` into its field, and refuses unknown ones.
    #[inline(never)]
    pub fn read(&self, object: &mut dyn Members, value: &Value, rule: &Rule, path: &Path) -> Result<(), OceanError> {
        let mut outcome = Ok(());
        object.visit_members(&mut |members| outcome = self.read_members(members, value, rule, path));
        outcome
    }

    fn read_members(
        &self,
        members: &mut [&mut dyn Member],
        value: &Value,
        rule: &Rule,
        path: &Path,
    ) -> Result<(), OceanError> {
        let known = || self.names.iter().chain(rule.kept.iter().copied().flatten());
        for (key, entry) in fields_of(value, path)? {
            match known().position(|field| is_named(field, key)) {
                Some(own) if own < members.len() => members[own].read_over(entry, self.rules[own], &path.key(key))?,
                None if rule.tag.is_empty() || key != rule.tag => {
                    let names = known().chain([&rule.tag]).filter(|name| !name.is_empty());
                    let names = names.map(|name| json_name(name).collect::<String>());
                    let nearest = names.min_by_key(|name| edits(key, name)).unwrap_or_default();
                    return Err(path.key(key).invalid(&format!("is not a known field; the nearest is \"{nearest}\"")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// See `Field::put`.
    #[inline(never)]
    pub fn put(&self, object: &mut dyn Members, keys: &[String], value: f64) -> Put {
        let (key, rest) = keys.split_first()?;
        let (own, mut outcome) = (self.names.iter().position(|field| is_named(field, key))?, None);
        object.visit_members(&mut |members| outcome = members[own].put_number(rest, self.rules[own], value));
        outcome
    }
}
