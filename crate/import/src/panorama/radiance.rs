//! Radiance's picture format (Ward 1991), read a row at a time so that only the sky's half takes memory.

use glam::Vec3;

use crate::{File, ImportError};

const MAX_WIDTH: usize = 16_384;

/// Three mantissas and their exponent.
pub type Rgbe = [u8; 4];

pub struct Picture {
    pub width: usize,
    /// From the zenith to the horizon.
    pub texels: Vec<Rgbe>,
}

pub fn recognises(file: &File) -> bool {
    [&b"#?RADIANCE"[..], b"#?RGBE"].iter().any(|mark| file.bytes().starts_with(mark))
}

pub fn radiance([red, green, blue, exponent]: Rgbe) -> Vec3 {
    // The range is narrowed so that sums of squares stay finite.
    let scale = f32::from_bits((u32::from(exponent).clamp(88, 168) - 9) << 23);
    if exponent == 0 { Vec3::ZERO } else { (Vec3::from([red, green, blue].map(f32::from)) + 0.5) * scale }
}

pub fn read_upper_half(file: &File) -> Result<Picture, ImportError> {
    let (name, mut rest) = (file.name(), file.bytes());
    let refuse = |cause: &str| ImportError::unsupported(format!("{name} {cause}."));
    if !recognises(file) {
        return Err(refuse("is not a Radiance picture. Save the panorama as .hdr"));
    }
    let damaged = || refuse("is damaged or incomplete. Download it again");
    let mut line = || Some(rest.split_off(..=rest.iter().position(|&letter| letter == b'\n')?)?.trim_ascii());
    loop {
        match line().ok_or_else(damaged)? {
            b"" => break,
            b"FORMAT=32-bit_rle_xyze" => return Err(refuse("holds XYZ colours. Convert it with `ra_xyze -r`")),
            _ => {}
        }
    }
    let layout = String::from_utf8_lossy(line().ok_or_else(damaged)?);
    let [rows @ ("-Y" | "+Y"), height, "+X", width] = layout.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(refuse("is stored turned or mirrored. Save it again from an image editor"));
    };
    let (width, height): (usize, usize) = width.parse().ok().zip(height.parse().ok()).ok_or_else(damaged)?;
    if width > MAX_WIDTH {
        return Err(ImportError::limit(format!("{name} is wider than the 16,384 pixels allowed a panorama.")));
    }
    if height < 2 || (width / 2).abs_diff(height) > width / 50 {
        return Err(refuse(&format!(
            "is {width} by {height} pixels, and an equirectangular panorama is twice as wide as high"
        )));
    }
    let (mut texels, mut row, is_upright) = (Vec::new(), vec![[0; 4]; width], rows == "-Y");
    for index in 0..if is_upright { height / 2 } else { height } {
        read_row(&mut rest, &mut row).ok_or_else(damaged)?;
        if is_upright {
            texels.extend(&row);
        } else if index >= height - height / 2 {
            texels.extend(row.iter().rev());
        }
    }
    if !is_upright {
        texels.reverse();
    }
    Ok(Picture { width, texels })
}

fn read_row(rest: &mut &[u8], row: &mut [Rgbe]) -> Option<()> {
    if !rest.starts_with(&[2, 2, (row.len() >> 8) as u8, row.len() as u8]) {
        let plain = rest.split_off(..4 * row.len())?;
        row.as_flattened_mut().copy_from_slice(plain);
        return Some(());
    }
    rest.split_off(..4)?;
    // Each of the four parts is run-length coded on its own.
    for part in 0..4 {
        let mut left = &mut *row;
        while !left.is_empty() {
            let code = usize::from(*rest.split_off_first().filter(|&&code| code != 0)?);
            let (count, stored) = if code > 128 { (code - 128, 1) } else { (code, code) };
            let values = rest.split_off(..stored)?.iter().cycle();
            left.split_off_mut(..count)?.iter_mut().zip(values).for_each(|(texel, value)| texel[part] = *value);
        }
    }
    Some(())
}
