//! 3MF, whose archive and XML the codec reads. It is in the unit that it names, with Z up.

use glam::Vec3;
use serde_json::{Value, json};

use super::lines::linear;
use super::{Folder, unpack};
use crate::mesh::soup::{Corner, NONE, Soup, Triangle};
use crate::mesh::{Axis, Distinct, MAX_TRIANGLES, Units};
use crate::{File, ImportError, MAX_FILE_BYTES};

/// An archive lists its names at its end.
const DIRECTORY_BYTES: usize = 64 << 10;

/// An archive with a model part, or that part alone.
pub fn recognises(file: &File) -> bool {
    let bytes = file.bytes();
    if !bytes.starts_with(b"PK\x03\x04") {
        let opening = file.opening();
        return opening.trim_start().starts_with('<') && opening.contains("/3dmanufacturing/core/");
    }
    let directory = &bytes[bytes.len().saturating_sub(DIRECTORY_BYTES)..];
    let lists = |name: &[u8]| directory.windows(name.len()).any(|found| found.eq_ignore_ascii_case(name));
    lists(b".model") && lists(b"_rels/.rels")
}

pub fn read<'a>(file: &File, folder: &mut Folder<'a>) -> Result<Soup<'a>, ImportError> {
    let request = json!({ "kind": "3mf", "maxTriangles": MAX_TRIANGLES, "maxBytes": MAX_FILE_BYTES });
    let unpacked = unpack(file.name(), &request, file.bytes())?;
    let mut parts = unpacked.splitn(2, |&byte| byte == b'\n');
    let head: Value = serde_json::from_slice(parts.next().unwrap_or_default()).unwrap_or_default();
    let (words, _) = parts.next().unwrap_or_default().as_chunks::<4>();
    let (points, corners) = words.split_at(3 * head["points"].as_u64().unwrap_or(0) as usize);

    let (units, scale) = match head["unit"].as_str().unwrap_or("millimeter") {
        "micron" => (Units::Millimetres, 0.001),
        unit => {
            let cause = "which is not one of 3MF's. Export it again in millimetres";
            let unknown = || ImportError::unsupported(format!("{} is in the unit \"{unit}\", {cause}.", file.name()));
            (Units::named(unit).ok_or_else(unknown)?, 1.0)
        }
    };
    if head["aids"] == true {
        folder.note("Left out the supports, modifiers and negative volumes that are there for printing.".into());
    }
    if head["textures"] == true {
        folder.note("Textures and mixed materials in a 3MF are left out. Export it as GLB to keep them.".into());
    }

    let mut soup = Soup { units: Some(units), up: Some(Axis::Z), ..Soup::default() };
    // A colour belongs to a corner here, and to a point in a soup.
    let mut painted = Distinct::default();
    for corners in corners.as_chunks::<2>().0.as_chunks::<3>().0 {
        let corner = |pair| Corner { point: painted.insert_full(pair).0 as u32, normal: NONE, uv: NONE };
        soup.triangles.push(Triangle { corners: corners.map(corner), material: NONE });
    }
    for [point, [red, green, blue, alpha]] in painted {
        let position = points.as_chunks::<3>().0[u32::from_le_bytes(point) as usize].map(f32::from_le_bytes);
        let color = (alpha > 0).then(|| linear(Vec3::from([red, green, blue].map(f32::from)) / 255.0));
        soup.add_point(Vec3::from(position) * scale, color);
    }
    Ok(soup)
}
