//! Whether an OBJ is cut short. It has no mark at its end, so this goes by what a whole file would not have.

use super::list_of;
use crate::mesh::read::ending::{cut_short, ends_open, ends_within_number, ends_within_word, last_corner_strays};
use crate::mesh::read::lines::{Line, lines};
use crate::mesh::soup::{Corner, Soup};
use crate::{File, ImportError};

/// Statements other than faces that use vertices.
const OTHER_ELEMENTS: [&str; 4] = ["l", "p", "curv", "surf"];
const WITHIN_A_LINE: &str = "it ends within a line";
/// More than padding: a copy that stops may leave the rest of the file as zeros.
const MAX_ZEROS: usize = 16;

/// The last line, if nothing ends it.
fn unended_line(text: &str) -> Option<Line<'_>> {
    lines(text.rsplit('\n').next()?).next().filter(|line| !line.keyword.starts_with('#'))
}

/// What the text alone shows.
pub fn check_text(file: &File, text: &str, vertices: usize, triangles: usize) -> Result<(), ImportError> {
    let written = text.trim_end_matches('\0');
    if text.len() - written.len() > MAX_ZEROS && !written.ends_with('\n') {
        return Err(cut_short(file, "it ends in zeros"));
    }
    if unended_line(text).is_some_and(|line| is_broken(&line, text)) {
        return Err(cut_short(file, WITHIN_A_LINE));
    }
    if triangles == 0 && !lines(text).any(|line| OTHER_ELEMENTS.iter().any(|keyword| line.is(keyword))) {
        let cause = match vertices {
            0 => "is cut short or is not an OBJ: it has no vertices. Copy or export it again",
            _ => "is cut short or is a point cloud: it has vertices and no faces. Copy it again, or export a mesh",
        };
        return Err(ImportError::unsupported(format!("{} {cause}.", file.name())));
    }
    let header = text.lines().map(str::trim).take_while(|line| !line.starts_with("v ")).take(100);
    for clause in header.filter_map(|line| line.strip_prefix('#')).flat_map(|comment| comment.split([',', ';'])) {
        // A polygon is one triangle or more, so triangles are never fewer than faces, however those were counted.
        let Some((things, declared)) = declared_count(clause) else { continue };
        if declared > if things == "vertices" { vertices } else { triangles } {
            return Err(cut_short(file, &format!("a comment at its top counts {declared} {things}, and it has fewer")));
        }
    }
    Ok(())
}

fn is_broken(line: &Line, text: &str) -> bool {
    let keyword = line.keyword.to_ascii_lowercase();
    let parts = |word: &str| word.split('/').filter(|part| part.ends_with(|end: char| end.is_ascii_digit())).count();
    let form = |word: &str| (parts(word), word.matches('/').count());
    match keyword.as_str() {
        "v" | "vn" => line.numbers::<3>().1 < 3 || ends_within_number(text),
        "vt" => line.numbers::<2>().1 < 2,
        "f" => line.words().count() < 3 || line.words().next().map(form) != line.words().last().map(form),
        "o" => true,
        _ => "usemtl".starts_with(&keyword),
    }
}

/// As in `Vertices: 2503`, `face count = 4968` or `12 triangles`, with no other word.
fn declared_count(clause: &str) -> Option<(&'static str, usize)> {
    let (mut things, mut count) = (None, None);
    for word in clause.split([' ', '\t', ':', '=', '#']).filter(|word| !word.is_empty()) {
        let is_repeat = match word.to_ascii_lowercase().as_str() {
            "vertices" | "vertex" | "verts" => things.replace("vertices").is_some(),
            "faces" | "face" | "triangles" | "triangle" | "polygons" => things.replace("faces").is_some(),
            "count" | "number" | "num" | "of" | "total" => false,
            other => count.replace(other.parse().ok()?).is_some(),
        };
        if is_repeat {
            return None;
        }
    }
    things.zip(count)
}

/// What the faces show: vertices that were written for faces that never came. `last_face` is as the file has it.
pub fn check_faces(file: &File, text: &str, soup: &Soup, last_face: &[Corner]) -> Result<(), ImportError> {
    if soup.triangles.is_empty() {
        return Ok(());
    }
    let Usage { used, waiting, runs, starts_object } = Usage::of(text, soup);
    let count = used[0].len();
    let unused = used[0].iter().filter(|&&is_used| !is_used).count();
    // A list that no face uses at all is only idle.
    let [vertices, uvs, normals] = used.map(|list| list.iter().rev().position(|&is_used| is_used).unwrap_or(0));
    let unended = unended_line(text);
    let is_open = || ends_open(soup, soup.triangles.len());

    let is_mid_face = match &unended {
        Some(line) if line.is("f") => {
            let is_bare_index = ends_within_word(text) && !line.rest.contains(['/', '-', '#']);
            is_bare_index && last_corner_strays(soup, last_face, 1) || uvs + normals > 0 && is_open()
        }
        Some(line) if list_of(line).is_some() => starts_object,
        _ => false,
    };
    if is_mid_face {
        return Err(cut_short(file, WITHIN_A_LINE));
    }
    // Whole files have stray vertices too, so it takes more of them where the surface ends closed.
    let few = if unended.is_some() { 4 } else { 4.max(count / 100) };
    let is_scattered = unused > few.max(count / if unended.is_some() { 25 } else { 10 });
    let is_many = vertices > 8.max(count / 20) || waiting[0] > 2 && waiting[1] + waiting[2] > 0;
    if is_many || (vertices > few || is_scattered) && is_open() {
        let cause = format!("is cut short: no face uses {unused} of its {count} vertices");
        let remedy = "Copy it again or, if it is whole, export it without its loose vertices";
        return Err(ImportError::unsupported(format!("{} {cause}. {remedy}.", file.name())));
    }
    // SketchUp and others write each face's vertices just before it.
    let is_interleaved = runs > 3 && runs > soup.triangles.len() / 16;
    if (waiting[1] + waiting[2] > 0 || waiting[0] > 0 && is_interleaved) && is_open() {
        return Err(cut_short(file, "it ends with the corners of a face that never comes"));
    }
    if uvs.max(normals) > few && is_open() {
        return Err(cut_short(file, "no face uses its last normals or texture coordinates, and its surface is open"));
    }
    Ok(())
}

struct Usage {
    /// For each of the three lists, whether each entry is used.
    used: [Vec<bool>; 3],
    /// How many of each come after the last element.
    waiting: [usize; 3],
    /// How many times elements follow new vertices.
    runs: usize,
    /// Whether an object or a group starts after the last element.
    starts_object: bool,
}

impl Usage {
    fn of(text: &str, soup: &Soup) -> Self {
        let totals = [soup.points.len(), soup.uvs.len(), soup.normals.len()];
        let mut used = totals.map(|count| vec![false; count]);
        let mut mark = |Corner { point, uv, normal }| {
            let entries = used.iter_mut().zip([point, uv, normal]).filter_map(|(list, at)| list.get_mut(at as usize));
            entries.for_each(|is_used| *is_used = true);
        };
        soup.triangles.iter().flat_map(|face| face.corners).for_each(&mut mark);
        let (mut so_far, mut waiting, mut runs, mut starts_object) = ([0; 3], [0; 3], 0, false);
        for line in lines(text) {
            if let Some(list) = list_of(&line) {
                so_far[list] += 1;
                waiting[list] += 1;
            } else if line.is("f") || OTHER_ELEMENTS.iter().any(|keyword| line.is(keyword)) {
                runs += usize::from(waiting[0] > 0);
                (waiting, starts_object) = ([0; 3], false);
                if !line.is("f") {
                    line.words().filter_map(|word| super::corner(word, so_far, totals)).for_each(&mut mark);
                }
            } else {
                starts_object |= line.is("o") || line.is("g");
            }
        }
        Self { used, waiting, runs, starts_object }
    }
}
