//! Lines to cells, and cells to numbers. Nothing is copied, as a survey has millions of them.

/// A comma comes last, since beside any of the others it is a decimal one.
pub const SEPARATORS: [char; 5] = ['\t', ';', '|', ' ', ','];
/// Keeps a runaway line from taking memory.
const MAX_COLUMNS: usize = 64;

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Without their quotes and padding.
pub fn split<'a>(line: &'a str, separator: char, cells: &mut Vec<&'a str>) {
    cells.clear();
    let (mut start, mut is_quoted) = (0, false);
    for (at, byte) in line.bytes().chain([b'\n']).enumerate() {
        is_quoted ^= byte == b'"';
        let parts = byte == separator as u8 || (separator == ' ' && byte == b'\t');
        if (parts && !is_quoted || byte == b'\n') && cells.len() < MAX_COLUMNS {
            let cell =
                line[start..at].trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\u{1a}'));
            cells.extend(Some(cell).filter(|cell| separator != ' ' || !cell.is_empty()));
            start = at + 1;
        }
    }
}

/// Whether a cell shows that its file has decimal commas, or decimal points. `1,234` shows neither.
pub fn has_decimal_comma(cell: &str) -> Option<bool> {
    let at = cell.rfind(['.', ','])?;
    let (mark, is_comma) = (&cell[at..=at], cell[at..].starts_with(','));
    if cell[..at].contains(mark) { Some(!is_comma) } else { (!is_grouped(cell, mark)).then_some(is_comma) }
}

fn is_grouped(whole: &str, mark: &str) -> bool {
    let mut groups = whole.trim_start_matches(['-', '+']).split(mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// With its sign in front, where it had a hemisphere or a ledger's minus, and with no mark of metres or degrees.
fn signed(cell: &str) -> String {
    let negative = cell.strip_suffix(['S', 'W', '-']).or_else(|| cell.strip_prefix('(')?.strip_suffix(')'));
    let bare = negative.or(cell.strip_suffix(['N', 'E', 'm'])).unwrap_or(cell).trim_end().trim_end_matches('°');
    format!("{}{bare}", if negative.is_some() { "-" } else { "" })
}

/// A finite one. The mark that is not the file's decimal one parts thousands, where it stands as such a mark does.
pub fn number(cell: &str, decimal_comma: Option<bool>) -> Option<f64> {
    let respelt = || {
        let is_spacer = |letter: char| letter.is_whitespace() || matches!(letter, '\'' | '\u{2019}');
        let cell = signed(cell).replace('\u{2212}', "-");
        let (decimal, group) = match has_decimal_comma(&cell).or(decimal_comma) {
            Some(false) => (".", ","),
            Some(true) => (",", "."),
            None => (if cell.contains(',') { "," } else { "." }, " "),
        };
        let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, "0"));
        let whole = whole.replace(is_spacer, group);
        let is_sound = !fraction.is_empty() && (!whole.contains(group) || is_grouped(&whole, group));
        let exponent_or_point = if whole.contains(['e', 'E']) { String::new() } else { format!(".{fraction}") };
        // Fortran writes a D for an exponent.
        (whole.replace(group, "") + &exponent_or_point).replace(['d', 'D'], "e").parse().ok().filter(|_| is_sound)
    };
    let plain = cell.parse().ok().filter(|_| decimal_comma != Some(true) || !cell.contains('.'));
    let has_digit = || cell.bytes().any(|byte| byte.is_ascii_digit());
    plain.or_else(|| has_digit().then(respelt)?).filter(|number: &f64| number.is_finite())
}
