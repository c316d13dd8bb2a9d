//! Elevation or depth in NetCDF: an even grid, one that is stretched or curved, a mesh's nodes, or GMT's old layout.

mod meaning;

use super::damaged;
use crate::heightmap::crs::Crs;
use crate::heightmap::place::Placement;
use crate::heightmap::raster::check_sides;
use crate::heightmap::scatter::{MAX_POINTS, Points};
use crate::heightmap::title::Role;
use crate::heightmap::{MAX_SIDE, Raster};
use crate::netcdf::{Dataset, Dimension, Span, Variable};
use crate::{File, ImportError, Reading, waves};
use meaning::{coordinate, spread, title};

/// A grid over the limit is thinned by up to this much. No file of the allowed size holds a larger one.
const MAX_THINNING: usize = 4;
const NUMBERS_PER_READ: usize = 1 << 22;

pub fn recognises(file: &File) -> bool {
    // A wave model also writes the depth.
    Dataset::of(file).and_then(meaning::land).is_some() && !waves::recognises(file, &Default::default())
}

pub fn read(file: &File) -> Result<Raster, ImportError> {
    let dataset = Dataset::open(file)?;
    let (land, heights) = meaning::land(dataset).ok_or_else(|| {
        ImportError::unsupported(format!(
            "{} has no grid of elevation or depth. It holds {}.",
            file.name(),
            dataset.contents()
        ))
    })?;
    let reader = Reader { dataset, land, crs: heights.crs };
    let over = spread(land);
    let nodes = coordinate(dataset, Role::East, &over).zip(coordinate(dataset, Role::North, &over));
    let mut raster = match (&over[..], nodes) {
        (&[first, second], _) => reader.grid([first, second], nodes)?,
        (_, Some(nodes)) => reader.nodes(nodes.into())?,
        _ => reader.old_gmt()?,
    };
    raster.notes.insert(0, format!("Read its variable {}.", land.name));
    Ok(raster)
}

struct Reader<'a> {
    dataset: Dataset<'a>,
    land: &'a Variable,
    /// What the land's own attributes say.
    crs: Crs,
}

impl<'a> Reader<'a> {
    fn crs_with(&self, coordinates: [&Variable; 2]) -> Crs {
        let own = coordinates.into_iter().filter_map(title).fold(self.crs, |crs, title| crs.or(title.crs));
        own.or(meaning::mapping(self.dataset, self.land))
    }

    fn grid(&self, over: [&Dimension; 2], nodes: Option<(&Variable, &Variable)>) -> Result<Raster, ImportError> {
        let along = |role, at: usize| coordinate(self.dataset, role, &over[at..=at]);
        let is_transposed = along(Role::East, 0).is_some() || along(Role::North, 1).is_some();
        let [east, north] = [(Role::East, !is_transposed), (Role::North, is_transposed)].map(|(role, is_second)| {
            let dimension = over[usize::from(is_second)];
            // Indices in place of coordinates, as some models write, are no use beside true ones.
            let named =
                self.dataset.variable(&dimension.name).filter(|one| spread(one) == [dimension] && nodes.is_none());
            along(role, is_second.into()).or(named)
        });
        let has_unit = |axis| title(axis).is_some_and(|title| title.crs.is_geographic.is_some());
        let axes = east.zip(north).filter(|(east, _)| nodes.is_none() || has_unit(east));
        if let (None, Some(nodes)) = (axes, nodes) {
            return self.nodes(nodes.into());
        }

        let every = over[0].size.max(over[1].size).div_ceil(MAX_SIDE).clamp(1, MAX_THINNING);
        let [outer, inner] = over.map(|dimension| dimension.size.div_ceil(every));
        let [columns, rows] = if is_transposed { [outer, inner] } else { [inner, outer] };
        check_sides(self.dataset.file, columns as u64, rows as u64)?;
        let mut values = self.values(every)?;
        if is_transposed {
            values = (0..values.len()).map(|at| values[at % columns * rows + at / columns]).collect();
        }
        let mut raster = Raster::new(columns, values);
        raster.mark_voids(None, Reading::Current);
        if every > 1 {
            raster.notes.push(format!("It is over the limit, so one sample in {every} was read along each side."));
        }
        let Some(axes) = axes.map(<[_; 2]>::from) else {
            // Rows run from the south, as on a graph.
            raster.flip(false, true);
            raster.convert_heights(self.crs, [1.0, 0.0]);
            return Ok(raster);
        };
        let thinned = |axis| self.dataset.numbers(axis).map(|all| all.into_iter().step_by(every).collect::<Vec<f64>>());
        self.lay_out(raster, [thinned(axes[0])?, thinned(axes[1])?], self.crs_with(axes))
    }

    /// Puts a raster that is in the file's order on its lines of easting and northing.
    fn lay_out(&self, mut raster: Raster, mut lines: [Vec<f64>; 2], mut crs: Crs) -> Result<Raster, ImportError> {
        let file = self.dataset.file;
        if lines.iter().flatten().any(|line| !line.is_finite()) {
            return Err(damaged(file, "NetCDF grid", "some of its coordinates are missing"));
        }
        // GDAL calls any coordinates degrees if it was given no system.
        if crs.is_geographic == Some(true) && lines[1].iter().any(|latitude| latitude.abs() > 91.0) {
            crs.is_geographic = None;
        }
        if crs.is_geographic == Some(true) {
            let eastings = &mut lines[0];
            (1..eastings.len())
                .for_each(|at| eastings[at] -= 360.0 * ((eastings[at] - eastings[at - 1]) / 360.0).round());
        }
        let ends = lines.each_ref().map(|lines| [lines[0], lines[lines.len() - 1]]);
        let steps = [0, 1].map(|axis| (ends[axis][1] - ends[axis][0]) / (lines[axis].len() - 1) as f64);
        let is_even = |axis: usize| {
            // Single precision cannot hold the lines of a fine grid any better.
            let slack = 0.25 * steps[axis].abs() + 2e-7 * ends[axis][0].abs();
            lines[axis]
                .iter()
                .zip(0..)
                .all(|(line, at)| (line - ends[axis][0] - steps[axis] * f64::from(at)).abs() <= slack)
        };
        if !(is_even(0) && is_even(1)) {
            self.check_points(raster.values.len())?;
            let places = lines[1].iter().flat_map(|&north| lines[0].iter().map(move |&east| [east, north])).collect();
            return Points { places, heights: raster.values }.into_raster(file, crs);
        }
        raster.flip(steps[0] < 0.0, steps[1] > 0.0);
        let (corner, northing) = (ends.map(|[first, last]| first.min(last)), (ends[1][0] + ends[1][1]) / 2.0);
        raster.place(Placement { cell: steps.map(f64::abs), corner, northing }, crs, [1.0, 0.0]);
        Ok(raster)
    }

    /// Every so many along each dimension. A part at a time, since they come as doubles.
    fn values(&self, every: usize) -> Result<Vec<f32>, ImportError> {
        let mut spans: Vec<Span> =
            self.land.dimensions.iter().map(|one| Span { step: every, ..Span::all(one) }).collect();
        let outer = spans.iter().position(|span| span.end != 1).unwrap_or(0);
        let per_index: usize = spans[outer + 1..].iter().map(|span| span.end.div_ceil(every)).product();
        let (size, part) = (spans[outer].end, every * (NUMBERS_PER_READ / per_index.max(1)).max(1));
        let mut values = Vec::with_capacity(size.div_ceil(every) * per_index);
        for start in (0..size).step_by(part) {
            (spans[outer].start, spans[outer].end) = (start, size.min(start + part));
            values.extend(self.dataset.slab(self.land, &spans)?.into_iter().map(|value| value as f32));
        }
        Ok(values)
    }

    fn check_points(&self, count: usize) -> Result<(), ImportError> {
        if count <= MAX_POINTS {
            return Ok(());
        }
        let name = self.dataset.file.name();
        Err(ImportError::limit(format!("{name} has more than {MAX_POINTS} points that are on no even grid. Crop it.")))
    }

    fn nodes(&self, coordinates: [&'a Variable; 2]) -> Result<Raster, ImportError> {
        self.check_points(self.land.dimensions.iter().map(|dimension| dimension.size).fold(1, usize::saturating_mul))?;
        let [east, north] = coordinates.map(|coordinate| self.dataset.numbers(coordinate));
        let mut points = Points::default();
        for ((east, north), height) in east?.into_iter().zip(north?).zip(self.values(1)?) {
            if (east + north).is_finite() {
                points.push([east, north], height.into());
            }
        }
        points.into_raster(self.dataset.file, self.crs_with(coordinates))
    }

    /// Its rows run from the north. Its ranges reach the cells' edges or their middles, so only their centre is used.
    fn old_gmt(&self) -> Result<Raster, ImportError> {
        let unsound = || damaged(self.dataset.file, "GMT grid", "its sizes disagree");
        let pair = |name| -> Result<[f64; 2], ImportError> {
            self.dataset.numbers(self.dataset.variable(name).ok_or_else(unsound)?)?.try_into().map_err(|_| unsound())
        };
        let (ranges, spacing) = ([pair("x_range")?, pair("y_range")?], pair("spacing")?);
        let sides = pair("dimension")?.map(|side| side as usize);
        check_sides(self.dataset.file, sides[0] as u64, sides[1] as u64)?;
        if spread(self.land)[0].size != sides[0] * sides[1] {
            return Err(unsound());
        }
        let mut raster = Raster::new(sides[0], self.values(1)?);
        raster.mark_voids(None, Reading::Current);
        let lines = [(0, 1.0), (1, -1.0)].map(|(axis, sense): (usize, f64)| {
            let from_middle = |at: usize| sense * spacing[axis] * (at as f64 - (sides[axis] - 1) as f64 / 2.0);
            (0..sides[axis]).map(|at| (ranges[axis][0] + ranges[axis][1]) / 2.0 + from_middle(at)).collect()
        });
        let [east, north] = ["x_range", "y_range"].map(|name| self.dataset.variable(name).unwrap_or(self.land));
        self.lay_out(raster, lines, self.crs_with([east, north]))
    }
}
