//! WGSL as a list of words.

/// Words, numbers, single signs and runs of space.
pub type Tokens<'a> = Vec<&'a str>;

pub fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub fn tokens(mut text: &str) -> Tokens<'_> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let goes_on = |letter: char| match first {
            '0'..='9' => is_word(letter) || letter == '.',
            _ => is_word(first) && is_word(letter) || first.is_whitespace() && letter.is_whitespace(),
        };
        let (token, rest) = text.split_at(text.find(|letter| !goes_on(letter)).unwrap_or(text.len()).max(1));
        tokens.push(token);
        text = rest;
    }
    tokens
}

/// Without the spaces.
pub fn solid<'a>(tokens: &[&'a str]) -> Tokens<'a> {
    tokens.iter().copied().filter(|token| !token.trim().is_empty()).collect()
}
