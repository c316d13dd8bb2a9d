//! Fills in the catalogue's templates, and applies the chain rule.
//!
//! A template is `value;derivative parts`, and may begin with `temporary|`. In it `$a` to `$e` are the inputs, `$A` to
//! `$E` their derivatives, `$t` the temporary, `$r` the result, `$n` the inputs' width and `$o` the node's operator.
//! `{0.0}` is a number spread over that width.

use super::types::Type;

/// A value in the WGSL. Its code needs no brackets around it.
#[derive(Clone)]
pub struct Term {
    pub code: String,
    /// `None` is zero.
    pub derivative: Option<String>,
    pub r#type: Type,
}

impl Term {
    pub fn fixed(code: String, r#type: Type) -> Self {
        Self { code, derivative: None, r#type }
    }

    pub fn converted(&self, wanted: Type) -> Self {
        let Self { code, derivative, r#type } = self.clone();
        let (width, name) = (wanted.width(), wanted.wgsl());
        match (r#type, wanted) {
            _ if r#type == wanted => self.clone(),
            (_, Type::I32) => Self::fixed(format!("i32(floor({code}))"), wanted),
            (Type::I32, _) => Self::fixed(format!("f32({code})"), Type::F32).converted(wanted),
            _ => Self {
                code: format!("{name}({code})"),
                derivative: derivative.map(|derivative| format!("node_spread{width}({derivative}, {name}(1.0))")),
                r#type: wanted,
            },
        }
    }

    pub fn derivative_or_zero(&self) -> String {
        self.derivative.clone().unwrap_or_else(|| format!("{}()", self.r#type.derivative_wgsl()))
    }
}

/// What the marks in a template stand for.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub inputs: &'a [Term],
    /// Scalar inputs are spread over this type.
    pub spread: Type,
    pub temporary: &'a str,
    pub result: &'a str,
    pub operator: &'a str,
}

fn marks_in(template: &str) -> impl Iterator<Item = u8> {
    template.as_bytes().windows(2).filter(|pair| pair[0] == b'$').map(|pair| pair[1])
}

impl Marks<'_> {
    fn input(&self, index: u8) -> Term {
        let input = &self.inputs[usize::from(index)];
        if input.r#type == Type::F32 { input.converted(self.spread) } else { input.clone() }
    }

    pub fn fill(&self, template: &str) -> String {
        let (mut text, mut letters, is_spread) = (String::new(), template.bytes(), self.spread != Type::F32);
        while let Some(letter) = letters.next() {
            match letter {
                b'{' if is_spread => text += &format!("{}(", self.spread.wgsl()),
                b'}' if is_spread => text.push(')'),
                b'{' | b'}' => {}
                b'$' => match letters.next().unwrap_or(b'r') {
                    b'r' => text += self.result,
                    b't' => text += self.temporary,
                    b'o' => text += self.operator,
                    b'n' => text += &self.spread.width().to_string(),
                    mark @ b'a'.. => text += &self.input(mark - b'a').code,
                    mark => text += &self.input(mark - b'A').derivative_or_zero(),
                },
                _ => text.push(letter.into()),
            }
        }
        text
    }

    /// One term of a derivative, unless all that it derives from is fixed.
    pub fn term(&self, template: &str) -> Option<String> {
        let varies = |mark: u8| mark.is_ascii_uppercase() && self.inputs[usize::from(mark - b'A')].derivative.is_some();
        marks_in(template).any(varies).then(|| self.fill(template))
    }

    /// An input's derivative times the partial by that input, component by component.
    pub fn chained(&self, input: &Term, partial: &str) -> Option<String> {
        let (derivative, width) = (input.derivative.as_ref()?, self.spread.width());
        let is_scalar =
            |mark: u8| self.inputs.get(usize::from(mark - b'a')).is_some_and(|term| term.r#type == Type::F32);
        if width > 1 && !marks_in(partial).all(is_scalar) {
            let function = if input.r#type == self.spread { "scale" } else { "spread" };
            return Some(format!("node_{function}{width}({derivative}, {})", self.fill(partial)));
        }
        let factor = Self { spread: Type::F32, ..*self }.fill(partial);
        Some(match &*factor {
            _ if input.r#type != self.spread => format!("node_spread{width}({derivative}, vec{width}f({factor}))"),
            "1.0" => derivative.clone(),
            _ if factor.contains(' ') => format!("{derivative} * ({factor})"),
            _ => format!("{derivative} * {factor}"),
        })
    }
}
