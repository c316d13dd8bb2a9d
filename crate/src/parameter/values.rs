//! Numbers, flags, text, vectors, lists and maps as fields.

use super::{Field, OceanError, Path, Put, Rule, fields_of, mismatch, packed, plain, put_item};
use serde_json::{Map, Value};

/// Spells a number through the JSON writer, which spares the wasm a second float formatter.
fn spelled(number: f64) -> String {
    plain(number).to_string()
}

impl Field for f64 {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        let number = value.as_f64().ok_or_else(|| mismatch("a number", value, path))?;
        let [min, max] = rule.range;
        if (min..=max).contains(&number) {
            return Ok(number);
        }
        let space = if matches!(rule.unit, "" | "°") { "" } else { " " };
        let cause = format!("must be from {} to {}{space}{}, not {value}", spelled(min), spelled(max), rule.unit);
        Err(if rule.is_limit { path.over_limit(&cause) } else { path.invalid(&cause) })
    }

    fn as_default(&self) -> Option<Value> {
        Some(plain(*self))
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        keys.is_empty().then(|| *self = value).map(|()| rule)
    }

    const BLANK: Option<Self> = Some(0.0);
}

impl Field for u32 {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        let number = f64::read(value, rule, path)?;
        if number == f64::from(number as u32) {
            Ok(number as u32)
        } else {
            Err(mismatch("a whole number", value, path))
        }
    }

    fn as_default(&self) -> Option<Value> {
        Some((*self).into())
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        keys.is_empty().then(|| *self = value.round() as u32).map(|()| rule)
    }

    const BLANK: Option<Self> = Some(0);
}

impl Field for bool {
    fn read(value: &Value, _: &Rule, path: &Path) -> Result<Self, OceanError> {
        value.as_bool().ok_or_else(|| mismatch("true or false", value, path))
    }

    fn as_default(&self) -> Option<Value> {
        Some((*self).into())
    }
}

fn read_text(text: &str, rule: &Rule, path: &Path) -> Result<String, OceanError> {
    if text.len() > rule.max_bytes {
        return Err(path.over_limit(&format!("has a name of over {} bytes", rule.max_bytes)));
    }
    Ok(text.into())
}

impl Field for String {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        read_text(value.as_str().ok_or_else(|| mismatch("text", value, path))?, rule, path)
    }

    fn as_default(&self) -> Option<Value> {
        Some(self.as_str().into())
    }
}

impl<T: Field> Field for Option<T> {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        if value.is_null() { Ok(None) } else { T::read(value, rule, path).map(Some) }
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        if self.is_none() && keys.is_empty() {
            *self = T::BLANK;
        }
        self.as_mut()?.put(keys, rule, value)
    }
}

impl<const N: usize> Field for [f64; N] {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        let items = value.as_array().filter(|items| items.len() == N);
        let items = items.ok_or_else(|| mismatch(&format!("a list of {N} numbers"), value, path))?;
        let mut numbers = [0.0; N];
        for (index, item) in items.iter().enumerate() {
            numbers[index] = f64::read(item, rule, &path.index(index))?;
        }
        Ok(numbers)
    }

    fn as_default(&self) -> Option<Value> {
        Some(Value::Array(self.map(plain).into()))
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        put_item(self, keys, rule, value)
    }
}

/// Gives `take` each item of a list, packed or not, with the list's length.
fn read_list(
    value: &Value,
    rule: &Rule,
    path: &Path,
    take: &mut dyn FnMut(&Value, usize) -> Result<(), OceanError>,
) -> Result<(), OceanError> {
    if let Some((length, mut items)) = packed::items(value) {
        check_count(length, rule, path)?;
        return items.try_for_each(|item| take(&item, length));
    }
    let items = value.as_array().ok_or_else(|| mismatch("a list", value, path))?;
    check_count(items.len(), rule, path)?;
    items.iter().try_for_each(|item| take(item, items.len()))
}

fn check_count(count: usize, rule: &Rule, path: &Path) -> Result<(), OceanError> {
    if count > rule.max_items {
        return Err(path.over_limit(&format!("has {count} entries; the limit is {}", rule.max_items)));
    }
    Ok(())
}

impl<T: Field> Field for Vec<T> {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        let mut list = Vec::new();
        read_list(value, rule, path, &mut |item, length| {
            let item = T::read(item, rule, &path.index(list.len()))?;
            list.reserve_exact(length - list.len());
            list.push(item);
            Ok(())
        })?;
        Ok(list)
    }

    fn as_default(&self) -> Option<Value> {
        Some(Value::Array(self.iter().map(|item| item.as_default().unwrap_or_else(|| Map::new().into())).collect()))
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        put_item(self, keys, rule, value)
    }
}

/// An object whose keys are names that the user chose.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// In place of the value that has this name, if one does.
    pub fn insert(&mut self, name: &str, value: T) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value,
            None => self.0.push((name.into(), value)),
        }
    }
}

impl<T: Field> Field for Named<T> {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        let mut named = Vec::new();
        let entries = fields_of(value, path)?;
        check_count(entries.len(), rule, path)?;
        for (name, entry) in entries {
            named.push((read_text(name, rule, path)?, T::read(entry, rule, &path.key(name))?));
        }
        Ok(Self(named))
    }

    fn as_default(&self) -> Option<Value> {
        Some(Map::new().into())
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        let (key, rest) = keys.split_first()?;
        self.0.iter_mut().find(|(name, _)| name == key)?.1.put(rest, rule, value)
    }
}
