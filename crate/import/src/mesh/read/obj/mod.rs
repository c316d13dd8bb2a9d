//! Wavefront OBJ: polygons with their normals, texture coordinates, vertex colours and materials.

mod cut;

use glam::{Vec2, Vec3};

use super::lines::{Line, linear, lines, plain_text};
use super::polygon::Cutter;
use super::{Folder, check_vertices, mtl};
use crate::mesh::Distinct;
use crate::mesh::soup::{Corner, NONE, Soup, check_count};
use crate::{File, ImportError, Reading};

/// What the parts of a corner point into.
const LISTS: [&str; 3] = ["v", "vt", "vn"];

fn list_of(line: &Line) -> Option<usize> {
    LISTS.iter().position(|keyword| line.is(keyword))
}

pub fn recognises(file: &File) -> bool {
    lines(&file.opening()).any(|line| line.is("v") && line.numbers::<3>().1 == 3)
}

/// One name with spaces in it, or several names.
fn libraries<'a>(line: &Line<'a>) -> Vec<&'a str> {
    let are_several = line.words().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    if are_several { line.words().collect() } else { vec![line.rest.trim_matches('"')] }
}

pub fn references(file: &File) -> Vec<String> {
    lines(&plain_text(file))
        .filter(|line| line.is("mtllib"))
        .flat_map(|line| libraries(&line))
        .map(Into::into)
        .collect()
}

pub fn read<'a>(file: &File, folder: &mut Folder<'a>) -> Result<Soup<'a>, ImportError> {
    let text = plain_text(file);
    let (mut triangle_count, mut totals) = (0, [0; 3]);
    let mut library_names = Distinct::default();
    for line in lines(&text) {
        if let Some(list) = list_of(&line) {
            totals[list] += 1;
        } else if line.is("f") {
            triangle_count += line.words().count().saturating_sub(2);
        } else if line.is("mtllib") {
            library_names.extend(libraries(&line));
        }
    }
    check_count(file.name(), triangle_count as u64)?;
    totals.iter().try_for_each(|&total| check_vertices(file.name(), total as u64))?;
    let is_checked = folder.reading != Reading::First;
    if is_checked {
        cut::check_text(file, &text, totals[0], triangle_count)?;
    }

    let mut soup = Soup { triangles: Vec::with_capacity(triangle_count), ..Soup::default() };
    read_vertices(file, &text, &mut soup)?;
    let library = mtl::Library::read(library_names, folder, &mut soup);

    let (mut so_far, mut material) = ([0; 3], NONE);
    let (mut corners, mut cutter) = (Vec::new(), Cutter::default());
    for line in lines(&text) {
        if let Some(list) = list_of(&line) {
            so_far[list] += 1;
        } else if line.is("usemtl") {
            material = library.index(line.rest, folder);
        } else if line.is("f") {
            corners.clear();
            for word in line.words() {
                let refusal = || line.refuse(file, "names a vertex that the file does not have");
                corners.push(corner(word, so_far, totals).ok_or_else(refusal)?);
            }
            cutter.add(&corners, material, &mut soup);
        }
    }
    if is_checked {
        cut::check_faces(file, &text, &soup, &corners)?;
    }
    Ok(soup)
}

fn read_vertices(file: &File, text: &str, soup: &mut Soup) -> Result<(), ImportError> {
    for line in lines(text) {
        if line.is("v") {
            let ([x, y, z, red, green, blue], count) = line.numbers();
            if count < 3 {
                return Err(line.refuse(file, "is not three numbers"));
            }
            soup.add_point(Vec3::new(x, y, z), (count == 6).then_some(Vec3::new(red, green, blue)));
        } else if line.is("vn") {
            soup.normals.push(line.numbers().0.into());
        } else if line.is("vt") {
            let ([u, v], _) = line.numbers();
            soup.uvs.push(Vec2::new(u, 1.0 - v));
        }
    }
    // Scanners write colours up to 255.
    let white = if soup.colors.iter().any(|color| color.max_element() > 2.0) { 255.0 } else { 1.0 };
    soup.colors.iter_mut().for_each(|color| *color = linear(*color / white));
    Ok(())
}

/// Reads `point/uv/normal`. Indices count from 1, or back from the latest if they are negative.
fn corner(word: &str, so_far: [usize; 3], totals: [usize; 3]) -> Option<Corner> {
    let mut parts = word.split('/');
    let [point, uv, normal] = [0, 1, 2].map(|list| {
        let written: i64 = parts.next()?.parse().ok()?;
        let index = if written < 0 { so_far[list] as i64 + written } else { written - 1 };
        (0..totals[list] as i64).contains(&index).then_some(index as u32)
    });
    Some(Corner { point: point?, normal: normal.unwrap_or(NONE), uv: uv.unwrap_or(NONE) })
}
