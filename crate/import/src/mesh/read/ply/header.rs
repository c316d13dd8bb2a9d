//! The header of a PLY file: its elements, and the types of their properties.

use crate::mesh::read::ending::cut_short;
use crate::mesh::read::lines::{Line, lines};
use crate::{File, ImportError};

pub const END: &str = "end_header";

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

/// With its size in bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

pub struct Property {
    /// In lower case.
    pub name: String,
    pub scalar: Scalar,
    /// The type of its length, if it is a list.
    pub length: Option<Scalar>,
}

pub struct Element {
    /// In lower case.
    pub name: String,
    pub count: u64,
    pub properties: Vec<Property>,
}

pub struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// As MeshLab names them, by `comment TextureFile`.
    pub textures: Vec<String>,
}

impl Scalar {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "char" | "int8" => Self::Signed(1),
            "short" | "int16" => Self::Signed(2),
            "int" | "int32" => Self::Signed(4),
            "int64" => Self::Signed(8),
            "uchar" | "uint8" => Self::Unsigned(1),
            "ushort" | "uint16" => Self::Unsigned(2),
            "uint" | "uint32" => Self::Unsigned(4),
            "uint64" => Self::Unsigned(8),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => return None,
        })
    }
}

impl Element {
    /// The place of the first property that has one of these names.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        self.properties.iter().position(|property| names.contains(&property.name.as_str()))
    }

    pub fn find_all<const N: usize>(&self, names: [&[&str]; N]) -> Option<[usize; N]> {
        let places = names.map(|names| self.find(names));
        places.iter().all(Option::is_some).then(|| places.map(Option::unwrap_or_default))
    }
}

impl Header {
    pub fn read(file: &File) -> Result<Self, ImportError> {
        let opening = file.opening();
        let Some((text, _)) = opening.split_once(END) else {
            let cause = format!("{} is cut short or is not a PLY: it has no {END}", file.name());
            return Err(ImportError::unsupported(format!("{cause}. Copy or export it again.")));
        };
        let mut header = Self { encoding: Encoding::Text, elements: Vec::new(), textures: Vec::new() };
        for line in lines(&text.replace("\r\n", "\n")).skip_while(|line| !line.is("ply")) {
            header.add(&line).ok_or_else(|| line.refuse(file, "is not as a PLY header has it"))?;
        }
        if header.elements.is_empty() { Err(cut_short(file, "its header lists nothing")) } else { Ok(header) }
    }

    fn add(&mut self, line: &Line) -> Option<()> {
        let rest = line.rest.to_ascii_lowercase();
        let words: Vec<&str> = rest.split_whitespace().collect();
        match (line.keyword.to_ascii_lowercase().as_str(), &words[..]) {
            ("format", ["ascii", ..]) => self.encoding = Encoding::Text,
            ("format", ["binary_little_endian", ..]) => self.encoding = Encoding::LittleEndian,
            ("format", ["binary_big_endian", ..]) => self.encoding = Encoding::BigEndian,
            ("element", &[name, count, ..]) => {
                self.elements.push(Element { name: name.into(), count: count.parse().ok()?, properties: Vec::new() });
            }
            ("property", &["list", length, scalar, name, ..]) => {
                self.push(name, scalar, Some(Scalar::named(length)?))?
            }
            ("property", &[scalar, name, ..]) => self.push(name, scalar, None)?,
            ("format" | "element" | "property", _) => return None,
            ("comment", [key @ "texturefile", _, ..]) => {
                self.textures.push(line.rest[key.len()..].trim().trim_matches('"').into());
            }
            _ => {}
        }
        Some(())
    }

    fn push(&mut self, name: &str, scalar: &str, length: Option<Scalar>) -> Option<()> {
        let property = Property { name: name.into(), scalar: Scalar::named(scalar)?, length };
        self.elements.last_mut()?.properties.push(property);
        Some(())
    }
}
