//! The zip archive of a 3MF file, and the XML elements of its parts.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::mesh::TOO_MANY_BYTES;

const MAX_XML_DEPTH: usize = 64;
const USUAL_ROOT: &str = "3d/3dmodel.model";

pub struct Package<'a> {
    bytes: &'a [u8],
    /// `None` for a model part that has been taken out of its archive.
    archive: Option<ZipArchive<Cursor<&'a [u8]>>>,
    entries: HashMap<String, usize>,
    bytes_left: u64,
}

pub struct Element<'a>(BytesStart<'a>);

type Visit<'a> = &'a mut dyn FnMut(&Element) -> Result<(), String>;

/// Names of parts are the same in either case.
pub fn part_name(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8], max_bytes: u64) -> Result<Self, String> {
        let archive = (!bytes.trim_ascii_start().iter().take(4).any(|&byte| byte == b'<'))
            .then(|| ZipArchive::new(Cursor::new(bytes)))
            .transpose()
            .map_err(|_| "it is cut short, or is not the zip archive that a 3MF is")?;
        let names = archive.iter().flat_map(ZipArchive::file_names_raw);
        let entries = names.map(|name| part_name(&String::from_utf8_lossy(name))).zip(0..).collect();
        Ok(Self { bytes, archive, entries, bytes_left: max_bytes })
    }

    pub fn has(&self, part: &str) -> bool {
        self.entries.contains_key(part)
    }

    /// The part that holds the build.
    pub fn root(&mut self) -> Result<String, String> {
        let mut root = None;
        if self.has("_rels/.rels") {
            self.read("_rels/.rels", &mut |element| {
                if root.is_none() && element.get("Type").is_some_and(|kind| kind.ends_with("/3dmodel")) {
                    root = element.get("Target").map(|path| part_name(&path));
                }
                Ok(())
            })?;
        }
        Ok(root.unwrap_or(USUAL_ROOT.into()))
    }

    /// Shows each element of a part in turn, without ever holding its whole text.
    pub fn read(&mut self, part: &str, visit: Visit) -> Result<(), String> {
        let missing = || format!("it lacks its part {part}");
        let Some(archive) = &mut self.archive else {
            return if part == USUAL_ROOT { elements(&mut &*self.bytes, part, visit) } else { Err(missing()) };
        };
        let entry = archive.by_index(*self.entries.get(part).ok_or_else(missing)?);
        let entry = entry.map_err(|error| format!("its part {part} cannot be unpacked ({error})"))?;
        let size = entry.size();
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or(TOO_MANY_BYTES)?;
        // One byte more, so that the checksum is reached.
        elements(&mut BufReader::new(entry.take(size + 1)), part, visit)
    }
}

fn elements(source: &mut dyn BufRead, part: &str, visit: Visit) -> Result<(), String> {
    let (mut reader, mut buffer, mut depth) = (Reader::from_reader(source), Vec::new(), 0_usize);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(|error| format!("its part {part} is unreadable ({error})"))? {
            Event::Start(_) if depth == MAX_XML_DEPTH => {
                return Err(format!("it has more than the {MAX_XML_DEPTH} levels of XML allowed"));
            }
            Event::Start(element) => {
                depth += 1;
                visit(&Element(element))?;
            }
            Event::Empty(element) => visit(&Element(element))?,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err(format!("its part {part} is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl Element<'_> {
    /// Without its prefix, which each program chooses for itself.
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// The attribute with this name, whatever its prefix.
    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attributes().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.0.attributes();
        // Looking for repeats takes quadratic time.
        attributes.with_checks(false);
        attributes.map_while(Result::ok).filter_map(|attribute| {
            Some((attribute.key.local_name().into_inner(), attribute.normalized_value(XmlVersion::Implicit1_0).ok()?))
        })
    }

    /// The attributes with these names, where they are whole numbers.
    pub fn indices<const N: usize>(&self, names: [&str; N]) -> [Option<u32>; N] {
        self.parsed(names, |text| text.trim().parse().ok())
    }

    pub fn parsed<T: Copy, const N: usize>(&self, names: [&str; N], parse: fn(&str) -> Option<T>) -> [Option<T>; N] {
        let mut values = [None; N];
        for (name, value) in self.attributes() {
            if let Some(at) = names.iter().position(|wanted| *wanted == name) {
                values[at] = parse(&value);
            }
        }
        values
    }
}
