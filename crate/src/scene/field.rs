//! Reads JSON values into typed fields, holding each to its rule.

use super::refusal::{Path, Refusal};
use serde_json::{Map, Value};

/// Nothing lies farther from the origin than this, in metres.
pub const MAX_DISTANCE: f64 = 1e7;

/// What a field may hold. On a list or a vector, the range applies to each number in it.
#[derive(Clone, Copy)]
pub struct Rule {
    pub unit: &'static str,
    pub range: [f64; 2],
    /// The useful part of the range, for a slider.
    #[cfg(feature = "schema")]
    pub slider: Option<[f64; 2]>,
    /// Leaving the range is a `limit`, not an `invalid-scene`.
    pub is_limit: bool,
    pub max_items: usize,
    /// Of a text, or of a key that the user chose.
    pub max_bytes: usize,
    /// Keys that an object passes over: its union's tag, and the fields of the other variants.
    pub tag: &'static str,
    pub kept: &'static [&'static [&'static str]],
}

pub const ANY: Rule = Rule {
    unit: "",
    range: [f64::MIN, f64::MAX],
    #[cfg(feature = "schema")]
    slider: None,
    is_limit: false,
    max_items: usize::MAX,
    max_bytes: usize::MAX,
    tag: "",
    kept: &[],
};

/// Ids and names are repeated for each copy, sample and use, so their sizes are limited.
pub const NAME: Rule = Rule { max_bytes: 256, ..ANY };
/// A coordinate in the world.
pub const PLACE: Rule = Rule { is_limit: true, ..range("m", -MAX_DISTANCE, MAX_DISTANCE) };
pub const BEARING: Rule = range("°", -720.0, 720.0).slider(0.0, 360.0);

pub const fn range(unit: &'static str, min: f64, max: f64) -> Rule {
    Rule { unit, range: [min, max], ..ANY }
}

impl Rule {
    #[cfg(feature = "schema")]
    pub const fn slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some([min, max]), ..self }
    }

    #[cfg(not(feature = "schema"))]
    pub const fn slider(self, _: f64, _: f64) -> Self {
        self
    }

    pub const fn at_most(self, max_items: usize) -> Self {
        Self { max_items, ..self }
    }
}

pub trait Field: Sized {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal>;

    /// This value as JSON, for when it is a field's default. Objects have none, as their own fields do.
    fn as_default(&self) -> Option<Value> {
        None
    }

    /// Sets the number that `keys` lead to, as a track does.
    fn put(&mut self, _keys: &[String], _rule: &'static Rule, _value: f64) -> Put {
        None
    }

    /// What an unset field starts as when a track sets it. Only a number can do without the author.
    const BLANK: Option<Self> = None;
}

/// The rule of the number that was set; `None` if there is no such number.
pub type Put = Option<&'static Rule>;

pub fn put_item<T: Field>(items: &mut [T], keys: &[String], rule: &'static Rule, value: f64) -> Put {
    let (key, rest) = keys.split_first()?;
    items.get_mut(super::edit::index(key, items.len())?)?.put(rest, rule, value)
}

/// The Rust name of the field that the first of `keys` names.
pub fn field_named(fields: &[&'static str], keys: &[String]) -> Option<&'static str> {
    let key = keys.first()?;
    fields.iter().copied().find(|field| json_name(field).eq(key.chars()))
}

/// Replaces the default in `field` by what was authored.
pub fn read_into<T: Field>(field: &mut T, value: &Value, rule: &Rule, path: &Path) -> Result<(), Refusal> {
    if value.is_null()
        && let Some(default) = field.as_default()
    {
        path.spell(default);
    }
    *field = T::read(value, rule, path)?;
    Ok(())
}

/// A number as JSON, a whole one without its `.0`.
pub fn plain(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

pub fn mismatch(expected: &str, value: &Value, path: &Path) -> Refusal {
    let found = match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "an object".into(),
        Value::String(text) => format!("the text \"{}\"", shortened(text)),
        other => other.to_string(),
    };
    path.invalid(&format!("must be {expected}, not {found}"))
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}

/// Spells a number through the JSON writer, which spares the wasm a second float formatter.
fn spelled(number: f64) -> String {
    plain(number).to_string()
}

impl Field for f64 {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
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
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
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
    fn read(value: &Value, _: &Rule, path: &Path) -> Result<Self, Refusal> {
        value.as_bool().ok_or_else(|| mismatch("true or false", value, path))
    }

    fn as_default(&self) -> Option<Value> {
        Some((*self).into())
    }
}

fn read_text(text: &str, rule: &Rule, path: &Path) -> Result<String, Refusal> {
    if text.len() > rule.max_bytes {
        return Err(path.over_limit(&format!("has a name of over {} bytes", rule.max_bytes)));
    }
    Ok(text.into())
}

impl Field for String {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
        read_text(value.as_str().ok_or_else(|| mismatch("text", value, path))?, rule, path)
    }

    fn as_default(&self) -> Option<Value> {
        Some(self.as_str().into())
    }
}

impl<T: Field> Field for Option<T> {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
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
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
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

fn read_list<'a>(value: &'a Value, rule: &Rule, path: &Path) -> Result<&'a [Value], Refusal> {
    let items = value.as_array().ok_or_else(|| mismatch("a list", value, path))?;
    check_count(items.len(), rule, path)?;
    Ok(items)
}

fn check_count(count: usize, rule: &Rule, path: &Path) -> Result<(), Refusal> {
    if count > rule.max_items {
        return Err(path.over_limit(&format!("has {count} entries; the limit is {}", rule.max_items)));
    }
    Ok(())
}

impl<T: Field> Field for Vec<T> {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
        let items = read_list(value, rule, path)?;
        let mut list = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            list.push(T::read(item, rule, &path.index(index))?);
        }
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T: Field> Field for Named<T> {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
        let mut named = Vec::new();
        let entries = value.as_object().ok_or_else(|| mismatch("an object", value, path))?;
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

/// The letters of a Rust field's name in JSON.
pub fn json_name(field: &str) -> impl Iterator<Item = char> {
    field.trim_start_matches("r#").split('_').enumerate().flat_map(|(word, letters)| {
        letters.chars().enumerate().map(move |(at, c)| if word > 0 && at == 0 { c.to_ascii_uppercase() } else { c })
    })
}

type ReadEntry<'a> = dyn FnMut(&str, &Value, &Path) -> Result<(), Refusal> + 'a;

/// Hands each entry of an object to `read_entry` under its Rust name, and refuses unknown ones.
pub fn read_object(
    value: &Value,
    rule: &Rule,
    path: &Path,
    fields: &[&str],
    read_entry: &mut ReadEntry,
) -> Result<(), Refusal> {
    let known = || fields.iter().chain(rule.kept.iter().copied().flatten());
    for (key, entry) in value.as_object().ok_or_else(|| mismatch("an object", value, path))? {
        if let Some(field) = known().find(|field| json_name(field).eq(key.chars())) {
            read_entry(field, entry, &path.key(key))?;
        } else if rule.tag.is_empty() || key != rule.tag {
            let names = known().chain([&rule.tag]).filter(|name| !name.is_empty());
            let nearest = names.map(|name| json_name(name).collect::<String>()).min_by_key(|name| edits(key, name));
            let cause = format!("is not a known field; the nearest is \"{}\"", nearest.unwrap_or_default());
            return Err(path.key(key).invalid(&cause));
        }
    }
    Ok(())
}

/// The place of a name in `names`, in any letter case.
pub fn read_choice(value: &Value, names: &[&str], path: &Path) -> Result<usize, Refusal> {
    let found = value.as_str().and_then(|text| names.iter().position(|name| name.eq_ignore_ascii_case(text)));
    let found = found.ok_or_else(|| mismatch(&format!("one of {}", names.join(", ")), value, path))?;
    if value != names[found] {
        path.spell(names[found].into());
    }
    Ok(found)
}

/// Levenshtein distance, letter case aside.
pub fn edits(typed: &str, name: &str) -> usize {
    let mut row: Vec<usize> = (0..=name.len()).collect();
    for (i, a) in typed.bytes().take(64).enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, b) in name.bytes().enumerate() {
            let best = (diagonal + usize::from(!a.eq_ignore_ascii_case(&b))).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[name.len()]
}
