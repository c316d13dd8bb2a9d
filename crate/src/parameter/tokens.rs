//! Cuts scene text into JSON tokens, passing over space and comments. Cutting takes no memory and refuses nothing.

/// A bracket, colon, comma, quoted string or bare word. A string or comment that is never closed is a token too.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// In bytes from the start of the scene text.
    pub offset: usize,
}

impl Token<'_> {
    /// Or meant as one.
    pub fn is_number(self) -> bool {
        matches!(self.text.as_bytes(), [b'0'..=b'9' | b'-' | b'+' | b'.', ..])
    }

    /// The text that a quoted string stands for (RFC 8259, section 7), if it is well formed.
    pub fn unquoted(self) -> Option<String> {
        let mut rest = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if rest.bytes().any(|byte| byte < b' ') {
            return None;
        }
        let mut text = String::with_capacity(rest.len());
        while let Some((plain, escaped)) = rest.split_once('\\') {
            let (letter, after) = unescape(escaped)?;
            text.push_str(plain);
            text.push(letter);
            rest = after;
        }
        text.push_str(rest);
        Some(text)
    }
}

/// Reads what follows a backslash: the character that it stands for, and the text after that.
fn unescape(text: &str) -> Option<(char, &str)> {
    let Some((unit, rest)) = utf16_unit(text) else {
        let index = b"\"\\/bfnrt".iter().position(|known| Some(known) == text.as_bytes().first())?;
        return Some((char::from(b"\"\\/\x08\x0c\n\r\t"[index]), &text[1..]));
    };
    if let Some(letter) = char::from_u32(unit.into()) {
        return Some((letter, rest));
    }
    let (low, rest) = utf16_unit(rest.strip_prefix('\\')?)?;
    Some((char::decode_utf16([unit, low]).next()?.ok()?, rest))
}

fn utf16_unit(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.strip_prefix('u')?.split_at_checked(4)?;
    let unit = digits.chars().try_fold(0, |unit, digit| Some(unit << 4 | digit.to_digit(16)? as u16))?;
    Some((unit, rest))
}

pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The next token; at the end, an empty one.
    pub fn take(&mut self) -> Token<'a> {
        let rest = skip_blanks(&self.text[self.offset..]);
        let length = match rest.as_bytes() {
            [] => 0,
            [b'"', ..] => string_length(rest.as_bytes()),
            [b'/', b'*', ..] => rest.len(),
            [first, ..] if is_punctuation(char::from(*first)) => 1,
            _ => rest.find(|c| is_blank(c) || is_punctuation(c)).unwrap_or(rest.len()),
        };
        let offset = self.text.len() - rest.len();
        self.offset = offset + length;
        Token { text: &rest[..length], offset }
    }
}

/// Beyond JSON's own: the byte-order mark, and the no-break space of text copied from a web page.
fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | '\u{feff}' | '\u{a0}')
}

fn is_punctuation(c: char) -> bool {
    matches!(c, '{' | '}' | '[' | ']' | ':' | ',' | '"' | '/')
}

fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        if text.starts_with("//") {
            text = text.trim_start_matches(|c| c != '\n' && c != '\r');
        } else if let Some((_, after)) = text.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            text = after;
        } else {
            return text;
        }
    }
}

/// Up to the closing quote or, where that was forgotten, the end of the line.
fn string_length(bytes: &[u8]) -> usize {
    let mut escaped = false;
    for (index, &byte) in bytes.iter().enumerate().skip(1) {
        match byte {
            b'"' if !escaped => return index + 1,
            b'\n' | b'\r' => return index,
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    bytes.len()
}
