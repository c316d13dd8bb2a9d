//! Reads JSON as people write it: comments and trailing commas are welcome, and a repeated key is not.

use super::error::{Code, OceanError, Path};
use super::tokens::{Token, Tokens};
use super::{limits, packed};
use serde_json::{Map, Value};

/// Reads a scene or a graph, within the limits on size and depth.
pub fn read_json(text: &str) -> Result<Value, OceanError> {
    read_json_at(text, "")
}

/// Reads a value for `place` in a scene, a JSON Pointer, within the limits that hold there.
pub fn read_json_at(text: &str, place: &str) -> Result<Value, OceanError> {
    limits::check_text(text, place)?;
    let mut parser = Parser { text, tokens: Tokens::new(text) };
    let first = parser.tokens.take();
    let json = parser.value(first, &Path::Root)?;
    let after = parser.tokens.take();
    if after.text.is_empty() { Ok(json) } else { Err(parser.expected("the end of the text", after, &Path::Root)) }
}

/// Recursive descent, whose depth the limits have bounded.
struct Parser<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
}

impl<'a> Parser<'a> {
    fn value(&mut self, token: Token, path: &Path) -> Result<Value, OceanError> {
        match token.text {
            "{" => self.object(path),
            "[" => self.list(path),
            "true" => Ok(true.into()),
            "false" => Ok(false.into()),
            "null" => Ok(Value::Null),
            text if text.starts_with('"') => self.string(token, path).map(Value::String),
            _ if token.is_number() => self.number(token, path),
            _ => Err(self.expected("a value, with any text in straight double quotes", token, path)),
        }
    }

    fn number(&self, token: Token, path: &Path) -> Result<Value, OceanError> {
        let number = token.text.parse().map(Value::Number);
        number.map_err(|_| self.expected("a finite number, written like 0.5 or -2e3", token, path))
    }

    fn list(&mut self, path: &Path) -> Result<Value, OceanError> {
        let mut items = Vec::new();
        while let Some(token) = self.next_entry(items.is_empty(), "]", path)? {
            if token.text == "{" {
                limits::check_list(items.len() + 1, path)?;
            }
            items.push(self.value(token, &path.index(items.len()))?);
            if items.len() == packed::MIN_LENGTH && items.iter().all(Value::is_number) {
                return self.long_list(&items, path);
            }
        }
        Ok(Value::Array(items))
    }

    fn long_list(&mut self, first: &[Value], path: &Path) -> Result<Value, OceanError> {
        let mut numbers = first.iter().map(Value::to_string).collect::<Vec<_>>().join(",");
        let mut index = first.len();
        while let Some(token) = self.next_entry(false, "]", path)? {
            self.number(token, &path.index(index))?;
            numbers.extend([",", token.text]);
            index += 1;
        }
        numbers.shrink_to_fit();
        Ok(packed::pack(numbers))
    }

    fn object(&mut self, path: &Path) -> Result<Value, OceanError> {
        let mut entries = Map::new();
        while let Some(token) = self.next_entry(entries.is_empty(), "}", path)? {
            if !token.text.starts_with('"') {
                return Err(self.expected("a field's name in straight double quotes, or }", token, path));
            }
            let key = self.string(token, path)?;
            let inner = path.key(&key);
            if key == packed::KEY {
                return Err(self.expected("a field's name", token, path));
            }
            if entries.contains_key(&key) {
                return Err(inner.invalid(&format!("is given a second time at {}; keep one", self.place(token))));
            }
            let (colon, first) = (self.tokens.take(), self.tokens.take());
            if colon.text != ":" {
                return Err(self.expected("a colon", colon, &inner));
            }
            let value = self.value(first, &inner)?;
            entries.insert(key, value);
        }
        Ok(Value::Object(entries))
    }

    /// The first token of the next entry of a list or object, or `None` once `close` has ended it.
    fn next_entry(&mut self, is_first: bool, close: &str, path: &Path) -> Result<Option<Token<'a>>, OceanError> {
        let mut token = self.tokens.take();
        if !is_first && token.text != close {
            if token.text != "," {
                return Err(self.expected(&format!("a comma or {close}"), token, path));
            }
            token = self.tokens.take();
        }
        Ok((token.text != close).then_some(token))
    }

    fn string(&self, token: Token, path: &Path) -> Result<String, OceanError> {
        const WELL_FORMED: &str = r#"text that closes on its line, with \\ for a backslash and \t for a tab"#;
        token.unquoted().ok_or_else(|| self.expected(WELL_FORMED, token, path))
    }

    fn expected(&self, wanted: &str, token: Token, path: &Path) -> OceanError {
        let found: String = match token.text {
            "" => "the end of the text".into(),
            text if text.starts_with("/*") => "a comment that is never closed".into(),
            text => text.chars().take(40).collect(),
        };
        let message = format!("The scene is not valid JSON at {}: expected {wanted}; found {found}", self.place(token));
        OceanError::at(Code::InvalidScene, path.pointer(), message)
    }

    /// Counts as an editor does: from 1, in characters, and with any kind of line end.
    fn place(&self, token: Token) -> String {
        let (mut line, mut column, mut previous) = (1, 1, '\0');
        for c in self.text[..token.offset].chars() {
            match (previous, c) {
                ('\r', '\n') | (_, '\u{feff}') => {}
                (_, '\r' | '\n') => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            previous = c;
        }
        format!("line {line}, column {column}")
    }
}
