//! Lines and numbers of text, however it was saved.

/// Splits at LF, CRLF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// A finite number, with a decimal point or comma.
pub fn number(cell: &str) -> Option<f64> {
    let respelt = || cell.replacen(',', ".", 1).replace('\u{2212}', "-").parse().ok().filter(|_| !cell.ends_with(','));
    cell.parse().ok().or_else(respelt).filter(|value: &f64| value.is_finite())
}

/// The lines of a model's output, in which only the order of the words counts.
pub struct Words<'a> {
    lines: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    /// Beside decimal points, commas part the words.
    commas_part: bool,
    line: usize,
}

impl<'a> Words<'a> {
    /// Starts at the line that `is_first`, and passes over blank lines and SWAN's comments.
    pub fn new(text: &'a str, is_first: fn(&str) -> bool) -> Self {
        let is_read = |line: &str| {
            let line = line.trim_start_matches(|letter| is_space(letter) || letter == ',');
            !line.is_empty() && !line.starts_with(['$', '!'])
        };
        let lines = || lines(text).enumerate().skip_while(move |(_, line)| !is_first(line));
        let is_fraction = |word: &[u8]| word[0] == b'0' && word[1] == b'.' && word[2].is_ascii_digit();
        let has_fraction = |line: &str| is_read(line) && line.as_bytes().windows(3).any(is_fraction);
        let commas_part = lines().any(|(_, line)| has_fraction(line));
        Self { lines: Box::new(lines().filter(move |(_, line)| is_read(line))), commas_part, line: 0 }
    }

    pub fn line(&mut self) -> Option<&'a str> {
        let (index, line) = self.lines.next()?;
        self.line = index + 1;
        Some(line)
    }

    pub fn split(&self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let commas_part = self.commas_part;
        let words = line.split(move |letter| is_space(letter) || commas_part && letter == ',');
        words.filter(|word| word.contains(|letter| letter != ','))
    }

    /// The first word of the next line. A remark may follow it.
    pub fn word(&mut self) -> Option<&'a str> {
        let line = self.line()?;
        self.split(line).next()
    }

    /// From as many lines as they take.
    pub fn numbers(&mut self, count: usize) -> Result<Vec<f64>, String> {
        // Fortran drops the E from an exponent of three digits.
        let tiny = |word: &str| word.rsplit_once('-').filter(|(_, power)| power.len() == 3).and_then(|x| number(x.0));
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let line = self.line().ok_or(CUT_SHORT)?;
            for word in self.split(line).take(count - numbers.len()) {
                let value = number(word).or_else(|| tiny(word).map(|_| 0.0));
                numbers.push(value.ok_or_else(|| self.fault(&format!("\"{word:.20}\" is not a number")))?);
            }
        }
        Ok(numbers)
    }

    pub fn fault(&self, cause: &str) -> String {
        format!("cannot be read at line {}: {cause}.", self.line)
    }
}

pub const CUT_SHORT: &str = "ends in the middle of a record. Copy it again.";

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ';' | '|' | '"')
}
