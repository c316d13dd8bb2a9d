//! Where a GeoTIFF lies and what its numbers mean, by OGC GeoTIFF 1.1 and by GDAL's own tag.

use tiff::tags::Tag;

use super::Tiff;
use super::image::Image;
use crate::Reading;
use crate::heightmap::crs::{Crs, Cylinder, Sense, epsg, units, wkt};
use crate::heightmap::place::Placement;
use crate::heightmap::title::{Role, Title, names_depths};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

const MODEL_TYPE: u16 = 1024;
const GEODETIC_CRS: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_CRS: u16 = 3072;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const ORIGIN_LATITUDE: u16 = 3081;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_CITATION: u16 = 4097;
const VERTICAL_UNIT: u16 = 4099;
/// Values that keys take.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const MERCATOR: u16 = 7;
const EQUIRECTANGULAR: u16 = 17;
const USER_DEFINED: u16 = 32767;

/// In radians. Less is not worth resampling for.
const LEAST_TURN: f64 = 2e-3;

pub struct Map {
    pub placement: Placement,
    pub runs_west: bool,
    pub runs_north: bool,
    /// For one that does not lie square to the map: the ways east and north that its columns and its rows follow each other.
    pub askew: Option<[[f64; 2]; 2]>,
    pub crs: Crs,
    /// Of the stored heights.
    pub scale_and_offset: [f64; 2],
}

impl Map {
    /// `None` for a plain TIFF.
    pub fn of(tiff: &mut Tiff, image: &Image, reading: Reading) -> Option<Self> {
        let [scale, tie, matrix, doubles] =
            [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag, Tag::GeoDoubleParamsTag]
                .map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
        let [texts, metadata] =
            [Tag::GeoAsciiParamsTag, GDAL_METADATA].map(|tag| tiff.get_tag_ascii_string(tag).unwrap_or_default());
        let keys =
            Keys { directory: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(), doubles, texts };

        // Steps on the map, east and north, from column to column and from row to row; and the first corner.
        let (column, row, [left, top]) = match (&scale[..], &tie[..], &matrix[..]) {
            (&[x, y, ..], &[i, j, _, east, north, ..], _) => ([x, 0.0], [0.0, -y], [east - i * x, north + j * y]),
            (_, _, &[a, b, _, east, d, e, _, north, ..]) => ([a, d], [b, e], [east, north]),
            (&[x, y, ..], ..) => ([x, 0.0], [0.0, -y], [0.0; 2]),
            _ => return None,
        };
        let [width, length] = [column[0] * image.size[0] as f64, row[1] * image.size[1] as f64];
        let corner = if [left, top] == [0.0; 2] { [0.0; 2] } else { [left + width.min(0.0), top + length.min(0.0)] };
        let cell = [column, row].map(|[east, north]| east.hypot(north));
        let mut placement = Placement { cell, corner, northing: top + length / 2.0 };

        let item = |role| gdal_item(&metadata, role, reading);
        let mut packing = ["scale", "offset"].map(|role| item(role)?.parse().ok());
        let mut crs = keys.as_first_read();
        if reading == Reading::Current {
            let height_unit = item("unittype").and_then(units::named_in);

            let band = item("description").and_then(Title::of).filter(|title| title.role == Role::Height);
            crs = Crs { height_unit, ..Crs::default() }
                .or(keys.crs())
                .or(band.map(|title| title.crs).unwrap_or_default());
            if crs.is_geographic == Some(true) {
                let degrees = keys.code(ANGULAR_UNIT).map_or(1.0, epsg::angle);
                (placement.cell, placement.northing) = (cell.map(|side| side * degrees), placement.northing * degrees);
            }
            // Under a vertical system these tags have a third axis. Some writers only repeat the cell there.
            if let (&[x, _, z, ..], &[_, _, stored, _, _, height, ..]) = (&scale[..], &tie[..])
                && keys.has_vertical()
                && z != 0.0
                && packing == [None; 2]
                && !(image.is_float() && z == x && z != 1.0)
            {
                packing = [Some(z), Some(height - stored * z)];
            }
        }
        let scale_and_offset = [packing[0].unwrap_or(1.0), packing[1].unwrap_or(0.0)];
        let ways = [0, 1].map(|axis| [column, row][axis].map(|step| step / cell[axis]));
        let askew = (reading == Reading::Current && ways[0][1].hypot(ways[1][0]) > LEAST_TURN).then_some(ways);
        Some(Self { placement, runs_west: column[0] < 0.0, runs_north: row[1] > 0.0, askew, crs, scale_and_offset })
    }
}

struct Keys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
    texts: String,
}

impl Keys {
    /// The count, and the value or where it starts.
    fn find(&self, id: u16, home: u16) -> Option<[u16; 2]> {
        self.directory.as_chunks::<4>().0.iter().skip(1).find(|key| key[..2] == [id, home]).map(|key| [key[2], key[3]])
    }

    fn code(&self, id: u16) -> Option<u16> {
        self.find(id, 0).map(|[_, code]| code).filter(|code| ![0, USER_DEFINED].contains(code))
    }

    fn double(&self, id: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.find(id, Tag::GeoDoubleParamsTag.to_u16())?[1])).copied()
    }

    fn text(&self, id: u16) -> Option<&str> {
        let [count, start] = self.find(id, Tag::GeoAsciiParamsTag.to_u16())?.map(usize::from);
        self.texts.get(start..(start + count).min(self.texts.len()))
    }

    fn has_vertical(&self) -> bool {
        (VERTICAL_CRS..=VERTICAL_UNIT).any(|id| self.find(id, 0).is_some())
    }

    fn as_first_read(&self) -> Crs {
        let unit = |id| self.code(id).filter(|code| matches!(code, 9002 | 9003)).and_then(epsg::length).or(Some(1.0));
        Crs {
            is_geographic: Some(self.code(MODEL_TYPE) == Some(GEOGRAPHIC)),
            unit: unit(LINEAR_UNIT),
            cylinder: (self.code(PROJECTED_CRS) == Some(epsg::WEB_MERCATOR)).then_some(Cylinder::WebMercator),
            height_unit: unit(VERTICAL_UNIT),
            sense: None,
        }
    }

    /// A key for one thing overrules a code, and a code overrules a citation.
    fn crs(&self) -> Crs {
        let model = self.code(MODEL_TYPE).filter(|model| [PROJECTED, GEOGRAPHIC].contains(model));
        let is_geographic = model.map(|model| model == GEOGRAPHIC);
        let projected = self.code(PROJECTED_CRS).filter(|_| is_geographic != Some(true)).map(epsg::projected);
        let unit = self.code(LINEAR_UNIT).and_then(epsg::length).or(self.double(LINEAR_UNIT_SIZE));
        let unit = unit.filter(|unit| *unit > 0.0 && is_geographic != Some(true));
        let height_unit = self.code(VERTICAL_UNIT).and_then(epsg::length);
        let keyed = Crs { is_geographic, unit, height_unit, ..Crs::default() };
        let coded = projected.unwrap_or_default().or(self.code(VERTICAL_CRS).map(epsg::vertical).unwrap_or_default());
        let known = keyed.or(coded).or(wkt::read(&self.texts));

        let false_northing = self.double(FALSE_NORTHING).unwrap_or(0.0) * known.unit.unwrap_or(1.0);
        let parallel = self.double(STANDARD_PARALLEL);
        let cylinder = match self.code(METHOD) {
            Some(MERCATOR) => {
                // Older writers put the standard parallel in the latitude of the origin.
                let parallel = parallel.or(self.double(ORIGIN_LATITUDE)).unwrap_or(0.0);
                Some(Cylinder::mercator(parallel, self.double(SCALE_AT_ORIGIN).unwrap_or(1.0), false_northing))
            }
            Some(EQUIRECTANGULAR) => Some(Cylinder::Equidistant { parallel: parallel.unwrap_or(0.0), false_northing }),
            _ => None,
        };
        let is_projected = self.code(METHOD).is_some();
        let vertical = self.text(VERTICAL_CITATION).unwrap_or_default();
        known.or(Crs {
            is_geographic: (is_projected || self.code(GEODETIC_CRS).is_some()).then_some(!is_projected),
            // As ERDAS Imagine and GDAL cite a unit that has no code.
            unit: self
                .texts
                .split_once("Units = ")
                .and_then(|(_, rest)| units::named_in(rest.split(['|', '\n']).next()?)),
            cylinder,
            height_unit: units::named_in(vertical),
            sense: names_depths(vertical).then_some(Sense::Down),
        })
    }
}

/// The text of the first `<Item … role="…">` of GDAL's metadata, unless that is of a later band.
fn gdal_item<'a>(metadata: &'a str, role: &str, reading: Reading) -> Option<&'a str> {
    let (before, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
    let item = before.rsplit('<').next()?;
    let is_later = item.contains("sample=") && !item.contains("sample=\"0\"");
    rest.split(['>', '<']).nth(1).map(str::trim).filter(|_| !is_later || reading == Reading::First)
}
