//! What an EPSG code implies, since GeoTIFF 1.1 writes nothing else. The codes come from the EPSG Geodetic Parameter
//! Dataset v11.022 (© IOGP, epsg.org), by the unit and the direction of each system's first axis in PROJ's `proj.db`.

use super::units::{FATHOM, FOOT, SURVEY_FOOT};
use super::{Crs, Cylinder, Sense};

/// `a-b` is a range, and `a~b` every second code of one. A range may span codes of other kinds of thing. The several
/// feet differ by a few millionths, so they are one here.
const PROJECTED_IN_FEET: &str = "\
    2136 2155 2159-2160 2194 2204 2222-2289 2314 2867-2930 2964-2968 2992~2994 3080 3089~3091 3102 3359~3365 3404 \
    3407 3417-3438 3441-3446 3451-3459 3479~3487 3490~3512 3515~3553 3560-3570 3582~3590 3593 3598~3600 3605 \
    3608~3636 3640~3664 3668~3674 3676-3677 3679-3680 3682-3683 3686~3692 3696~3700 3728-3739 3753-3760 3991-3992 \
    4217 4399-4413 4418-4433 4438-4457 5588-5589 5623-5625 5646 5654-5655 6128-6202 6391 6405~6413 6416~6438 \
    6441~6479 6484~6496 6499~6507 6510 6515~6565 6568~6578 6582~6590 6593~6609 6612~6618 6625-6627 6633 6785~6863 \
    6868 6880 6885~6887 6923~6925 6966 6997 7057-7070 7119-7128 7132 7258~7370 7587-7645 8035-8036 8065-8068 \
    8091~8093 8096~8172 8177 8180~8182 8185 8189 8193 8197 8200~8210 8213 8216 8220 8224~8226 8312~8348 8380~8384 \
    8387 8518-8540 9748-9749 10481-10516 10622 20050 23301-23333 24100 26729-26813 26847-26870 29872 32001-32058 \
    32064-32077 32099 32164-32167 32664-32667";
const PROJECTED_UNITS: [(&str, f64); 5] = [
    (PROJECTED_IN_FEET, FOOT),
    ("2066 3139-3140 30200", LINK),
    ("5472 24370-24374 24382 27291-27292", 3.0 * FOOT),
    ("3167 24571 29871", 100.0 * LINK),
    ("22300", 1000.0),
];
const VERTICAL_IN_FEET: &str = "5614 5702 5754 6130-6132 6358-6360 8050-8053 8228 8897";
const DEPTHS: &str = "\
    5336 5612 5614 5706 5715 5734 5739 5789 5831 5861-5867 5873 6357-6359 7976 8051 8053 8358 8378 8897 9287-9288 \
    9672 10150-10151 10349 10364 10370-10379 10547-10552 10649-10650 10678";
const LINK: f64 = 0.66 * FOOT;

pub const WEB_MERCATOR: u16 = 3857;

fn lists(codes: &str, code: u16) -> bool {
    codes.split(' ').any(|range| {
        let (first, last) = range.split_once(['-', '~']).unwrap_or((range, range));
        let [first, last] = [first, last].map(|code| code.parse::<u16>().unwrap_or(0));
        (first..=last).contains(&code) && (!range.contains('~') || (code - first).is_multiple_of(2))
    })
}

pub fn projected(code: u16) -> Crs {
    let cylinder = match code {
        // 900913, 102100 and 102113 do not fit a key, and some writers keep their low 16 bits.
        WEB_MERCATOR | 3785 | 48945 | 36564 | 36577 | 53004 => Some(Cylinder::WebMercator),
        3349 | 3395 | 3832 | 41001 | 54004 => Some(Cylinder::mercator(0.0, 1.0, 0.0)),
        2934 | 3000..=3002 | 5329..=5331 | 21100 | 25700 => Some(Cylinder::mercator(0.0, 0.997, 900_000.0)),
        3388 => Some(Cylinder::mercator(42.0, 1.0, 0.0)),
        3752 | 3994 => Some(Cylinder::mercator(-41.0, 1.0, 0.0)),
        5641 => Some(Cylinder::mercator(-2.0, 1.0, 1e7)),
        3786 | 4087 | 4088 | 32662 | 32663 | 54001 => {
            Some(Cylinder::Equidistant { parallel: 0.0, false_northing: 0.0 })
        }
        _ => None,
    };
    let unit = PROJECTED_UNITS.iter().find(|(codes, _)| lists(codes, code)).map_or(1.0, |(_, unit)| *unit);
    Crs { is_geographic: Some(false), unit: Some(unit), cylinder, ..Crs::default() }
}

pub fn vertical(code: u16) -> Crs {
    let height_unit = Some(if lists(VERTICAL_IN_FEET, code) { FOOT } else { 1.0 });
    Crs { height_unit, sense: lists(DEPTHS, code).then_some(Sense::Down), ..Crs::default() }
}

/// Metres in a unit of length.
pub fn length(code: u16) -> Option<f64> {
    Some(match code {
        9001 | 9031 => 1.0,
        1025 => 0.001,
        1033 => 0.01,
        9036 => 1000.0,
        9003 => SURVEY_FOOT,
        9002 | 9004..=9006 | 9041 | 9051 | 9061 | 9070 | 9080..=9083 | 9094 | 9095 | 9300 => FOOT,
        9037 | 9040 | 9050 | 9060 | 9084..=9087 | 9096 | 9099 => 3.0 * FOOT,
        9034 | 9039 | 9043 | 9053 | 9063 | 9098 | 9302 => LINK,
        9033 | 9038 | 9042 | 9052 | 9062 | 9097 | 9301 => 100.0 * LINK,
        9014 => FATHOM,
        _ => return None,
    })
}

/// Degrees in a unit of angle.
pub fn angle(code: u16) -> f64 {
    match code {
        9101 => 1_f64.to_degrees(),
        9103 => 1.0 / 60.0,
        9104 => 1.0 / 3600.0,
        9105 | 9106 => 0.9,
        _ => 1.0,
    }
}
