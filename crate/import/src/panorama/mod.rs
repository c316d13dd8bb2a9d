//! HDR panoramas, as a sky and a sun.

mod radiance;

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec3, Vec4, vec3};
use serde_json::Value;
use spindrift_model::Panorama;

pub(crate) use radiance::recognises;

use crate::{Content, File, Import, ImportError, progress};
use radiance::{Picture, radiance};

/// WebGPU's default limit.
const MAX_WIDTH: usize = 8192;
/// The sun is sought in a copy this wide, and takes what is within so many radians of it.
const SEARCH_WIDTH: usize = 512;
const SUN_REACH: f32 = 0.05;
/// A sun is at least this many times as bright as the sky about it.
const SUN_CONTRAST: f32 = 8.0;

fn luminance(color: Vec3) -> f32 {
    color.dot(vec3(0.2126, 0.7152, 0.0722))
}

/// The upper half of an equirectangular map.
#[derive(Clone, Copy)]
struct Grid {
    width: usize,
    height: usize,
}

impl Grid {
    fn at_most(self, width: usize) -> Self {
        let factor = self.width.div_ceil(width);
        Self { width: self.width / factor, height: (self.height / factor).max(1) }
    }

    fn direction(self, x: usize, y: usize) -> Vec3 {
        let (east, north) = (TAU * ((x as f32 + 0.5) / self.width as f32 - 0.5)).sin_cos();
        let (level, up) = (FRAC_PI_2 * (y as f32 + 0.5) / self.height as f32).sin_cos();
        vec3(level * east, up, -level * north)
    }

    fn solid_angle(self, direction: Vec3) -> f32 {
        direction.with_y(0.0).length() * TAU * FRAC_PI_2 / (self.width * self.height) as f32
    }

    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }

    /// The mean of what `source` has under each texel of a smaller grid.
    fn reduced(self, to: Self, source: impl Fn(usize, usize) -> Vec3) -> impl Iterator<Item = Vec3> {
        let under = |at: usize, old: usize, new: usize| at * old / new..(at + 1) * old / new;
        to.places().map(move |(x, y)| {
            let rows = under(y, self.height, to.height);
            let places = rows.flat_map(|row| under(x, self.width, to.width).map(move |column| (column, row)));
            let sum: Vec4 = places.map(|(column, row)| source(column, row).extend(1.0)).sum();
            sum.truncate() / sum.w
        })
    }

    /// The direction and the radiance of each texel of a coarse copy.
    fn survey(self, source: impl Fn(usize, usize) -> Vec3) -> Vec<(Vec3, Vec3)> {
        let coarse = self.at_most(SEARCH_WIDTH);
        coarse.places().map(|(x, y)| coarse.direction(x, y)).zip(self.reduced(coarse, source)).collect()
    }
}

/// What is brighter than `ceiling` within `reach` of `direction` is the sun's.
struct Sun {
    direction: Vec3,
    reach: f32,
    ceiling: f32,
}

impl Sun {
    fn find(grid: Grid, survey: &[(Vec3, Vec3)]) -> Self {
        let brightest = survey.iter().max_by(|a, b| luminance(a.1).total_cmp(&luminance(b.1)));
        let (direction, peak) = brightest.copied().unwrap_or((Vec3::Y, Vec3::ZERO));
        let reach = SUN_REACH.max(1.5 * TAU / grid.width as f32);
        // The brightest texel of an even disc may lie at its edge.
        let near = survey.iter().filter(|(other, _)| other.distance(direction) < 2.0 * reach);
        let direction =
            near.map(|(other, radiance)| *other * luminance(*radiance)).sum::<Vec3>().normalize_or(direction);
        let ring = survey.iter().filter(|(other, _)| (reach..2.0 * reach).contains(&other.distance(direction)));
        let sum: Vec4 = ring.map(|(_, radiance)| radiance.extend(1.0)).sum();
        let about = luminance(sum.truncate()) / sum.w;
        Self { direction, reach, ceiling: if luminance(peak) > SUN_CONTRAST * about { 2.0 * about } else { f32::MAX } }
    }

    /// What is left for the sky.
    fn taken_from(&self, radiance: Vec3, direction: impl FnOnce() -> Vec3) -> Vec3 {
        let is_sun = luminance(radiance) > self.ceiling && direction().distance(self.direction) < self.reach;
        if is_sun { radiance * (self.ceiling / luminance(radiance)) } else { radiance }
    }
}

pub fn build(file: &File) -> Result<Panorama, ImportError> {
    let Picture { width, texels } = radiance::read_upper_half(file)?;
    progress::report(0.3);
    let grid = Grid { width, height: texels.len() / width };
    let whole = |x: usize, y: usize| radiance(texels[y * width + x]);
    let sun = Sun::find(grid, &grid.survey(whole));
    let sky = |x: usize, y: usize| sun.taken_from(whole(x, y), || grid.direction(x, y));

    let (mut sunlight, mut toward) = (Vec3::ZERO, Vec3::ZERO);
    for (x, y) in grid.places().filter(|&(x, y)| luminance(whole(x, y)) > sun.ceiling) {
        let direction = grid.direction(x, y);
        let light = (whole(x, y) - sky(x, y)) * grid.solid_angle(direction);
        (sunlight, toward) = (sunlight + light, toward + direction * luminance(light));
    }
    let survey = grid.survey(sky);
    let mean = |value: fn(Vec3) -> Vec3, weight: fn(f32) -> f32| {
        let share = |direction: &Vec3| grid.solid_angle(*direction) * weight(direction.y);
        let sum: Vec4 =
            survey.iter().map(|(direction, radiance)| value(*radiance).extend(1.0) * share(direction)).sum();
        sum.truncate() / sum.w
    };
    let sky_light = mean(|radiance| radiance, |rise| rise);
    // A lone lamp in a black sky still has an exposure.
    let scale = 1.0 / luminance(sky_light).max(1e-3 * luminance(sunlight) / PI);
    if !scale.is_finite() {
        return Err(ImportError::unsupported(format!(
            "{} is black above its horizon, so it gives no light.",
            file.name()
        )));
    }
    progress::report(0.6);

    let mut size = grid.at_most(MAX_WIDTH);
    let mut panorama = Panorama {
        size: [size.width as u32, size.height as u32],
        levels: vec![grid.reduced(size, sky).map(|radiance| pack(radiance * scale)).collect()],
        sun_direction: toward.normalize_or(sun.direction).into(),
        sunlight: (sunlight * scale).into(),
        sky_light: (sky_light * scale).into(),
        low_sky: luminance(mean(|radiance| radiance * radiance, |rise| 1.0 - rise)).sqrt() * scale,
    };
    while let Some(level) = panorama.levels.last().filter(|_| size.height >= 2) {
        let half = Grid { width: size.width / 2, height: size.height / 2 };
        let level = size.reduced(half, |x, y| unpack(level[y * size.width + x])).map(pack).collect();
        panorama.levels.push(level);
        size = half;
    }
    Ok(panorama)
}

/// As `rgb9e5ufloat` (EXT_texture_shared_exponent).
fn pack(radiance: Vec3) -> u32 {
    let radiance = radiance.min(Vec3::splat(65_408.0));
    let exponent = (radiance.max_element().to_bits() >> 23).saturating_sub(111);
    let mantissas = (radiance / unit(exponent) + 0.5).as_uvec3().min(glam::UVec3::splat(511));
    mantissas.x | mantissas.y << 9 | mantissas.z << 18 | exponent << 27
}

fn unpack(texel: u32) -> Vec3 {
    Vec3::from([0, 9, 18].map(|shift| (texel >> shift & 511) as f32)) * unit(texel >> 27)
}

fn unit(exponent: u32) -> f32 {
    f32::from_bits((exponent + 103) << 23)
}

pub(crate) fn import(files: &[File], main: usize) -> Result<Import, ImportError> {
    let panorama = build(&files[main])?;
    let sun = match Vec3::from(panorama.sunlight) {
        Vec3::ZERO => "It shows no sun, so its light casts no shadows.".into(),
        _ => format!("Its sun stands {:.0}° high.", panorama.sun_direction[1].asin().to_degrees()),
    };
    let ignored = files.iter().enumerate().filter(|(index, _)| *index != main);
    let ignored = ignored.map(|(_, file)| format!("Ignored {}: a panorama opens alone.", file.name()));
    let notes = std::iter::once(sun).chain(ignored).collect();
    Ok(Import { content: Content::Panorama { panorama, file: main }, notes, details: Value::Null })
}
