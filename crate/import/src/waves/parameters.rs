//! Which columns, or variables, hold a sea state's height, period and direction.

use std::ops::RangeInclusive;

use super::SeaState;
use super::period::Period;
use super::titles::{Convention, Title};

/// In seconds. Outside it are the marks of a missing period, and other quantities of the same name: ERA5's `tp` is rain.
const PERIODS: RangeInclusive<f64> = 0.2..=40.0;
const MISSING_HEIGHTS: [f64; 7] = [99.9, 99.99, 999.0, 999.9, 999.99, 9999.0, 9999.9];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Part {
    Whole,
    Swell,
    WindSea,
}

/// `None` for what is not of the waves, or is a remark on them.
fn part(title: &Title) -> Option<Part> {
    let of_wind = title.is("wind") && title.says("wave sea") || title.is("sea") && !title.is("surface state");
    Some(match () {
        () if title.is("qc flag std sd error err uncertainty min minimum") || title.says("partition quality") => {
            return None;
        }
        // WAVEWATCH III calls all its waves wind waves, and NDBC's may be called swell.
        () if title.says("combined") || title.is("t01 t02 t0m1 dpd apd wpd") || of_wind && title.is("swell") => {
            Part::Whole
        }
        () if title.says("swell hswell") || title.is("sw1 sw2 shts mpts mdts swp swd") => Part::Swell,
        () if of_wind || title.is("windsea ww shww mpww mdww wwh wwp wwd") => Part::WindSea,
        () if title.says("wind wnd current gust") => return None,
        () => Part::Whole,
    })
}

/// The lower, the surer.
fn height_rank(title: &Title, has_period: bool) -> Option<u8> {
    let is_height = title.says("height hgt") || title.is("ht");
    Some(match () {
        // The daily maximum of Open-Meteo is of the significant height, and no single wave's.
        () if title.has("wave_height_max") && title.is("height") && !title.says("signif") => 5,
        () if title.says("max crest") || title.is("rms tenth highest") && !title.is("third") => return None,
        () if title.is("hs hm0 hmo vhm0 wvht htsgw wssh vcar shts shww wwh hswell") => 0,
        () if title.is("hsig hsign") || is_height && title.says("sig") => 1,
        () if title.is("swh vavh whth h13") || title.has("h1/3") => 2,
        () if title.is("mean average") => return None,
        () if is_height && title.says("wave swell") || title.is("waveheight wellenhöhe") => 3,
        () if has_period && title.opens_with("height") => 4,
        () => return None,
    })
}

fn direction_rank(title: &Title) -> Option<u8> {
    let is_direction = title.says("dir") || title.is("heading bearing");
    Some(match () {
        () if is_spread(title) => return None,
        () if title.is("mwd vmdr dm dmean mdir wavd sswmd mdts mdww swd wwd") => 0,
        () if is_direction && title.says("mean") => 0,
        () if title.is("dp dirp pdir pkdir vped wpdi dirpw pwd thetap") => 1,
        () if is_direction && title.says("wave swell peak domin") => 1,
        () if is_direction => 2,
        () => return None,
    })
}

fn is_spread(title: &Title) -> bool {
    title.says("spread") || title.is("spr sprp dspr dspd vpsp")
}

/// The columns of one part of the sea.
struct Columns {
    height: (usize, f64),
    periods: Vec<(Period, usize)>,
    direction: Option<(usize, Convention)>,
    spread: Option<(usize, f64)>,
}

impl Columns {
    fn find(titles: &[Title], wanted: Part, convention: Convention) -> Option<Self> {
        let own = || titles.iter().enumerate().filter(|(_, title)| part(title) == Some(wanted));
        let best = |rank: &dyn Fn(usize, &Title) -> Option<u8>| {
            own().filter_map(|(at, title)| Some((rank(at, title)?, at))).min().map(|(_, at)| at)
        };
        let is_period = |(_, title): &(usize, &Title)| !title.says("dir spread");
        let mut periods: Vec<_> = own().filter(is_period).filter_map(|(at, x)| Some((Period::of(x)?, at))).collect();
        periods.sort();
        periods.truncate(4);
        let height = best(&|_, title| height_rank(title, !periods.is_empty()))?;
        // A bare "direction" after a speed is the wind's or the current's.
        let follows_speed = |at: usize| at > 0 && titles[at - 1].says("speed spd wspd");
        let direction = best(&|at, title| direction_rank(title).filter(|&rank| rank < 2 || !follows_speed(at)));
        let spread = best(&|_, title| is_spread(title).then(|| u8::from(title.says("mean"))));
        Some(Self {
            height: (height, titles[height].metres().unwrap_or(1.0)),
            periods,
            direction: direction.map(|at| (at, titles[at].convention(convention))),
            spread: spread.map(|at| (at, titles[at].degrees())),
        })
    }

    fn period(&self, value: &impl Fn(usize) -> Option<f64>) -> Option<(Period, usize, f64)> {
        let read = |&(kind, at): &(Period, usize)| Some((kind, at, kind.peak(value(at)?)));
        self.periods.iter().filter_map(read).find(|(_, _, period)| PERIODS.contains(period))
    }

    fn state(&self, value: &impl Fn(usize) -> Option<f64>) -> Option<SeaState> {
        let (column, metres) = self.height;
        let is_missing = |raw: &f64| MISSING_HEIGHTS.contains(raw) || *raw == 99.0 && metres > 0.1 || *raw > 1e4;
        let height = metres * value(column).filter(|raw| *raw >= 0.0 && !is_missing(raw))?;
        // A scene's own rule for a height alone. With no period either, a height of 0 is a sensor that has stopped.
        let usual = (height > 0.0).then(|| (5.0 * height.sqrt()).max(*PERIODS.start()));
        Some(SeaState {
            height,
            period: self.period(value).map(|(_, _, period)| period).or(usual)?,
            direction: self.direction.and_then(|(at, convention)| convention.measured(value(at)?)),
            spread: self.spread.and_then(|(at, unit)| Some(value(at)? * unit)).filter(|x| (1.0..=90.0).contains(x)),
        })
    }
}

/// The columns of the whole sea, or else those of its swell and its wind sea.
pub struct Parameters(Vec<Columns>);

impl Parameters {
    pub fn find(titles: &[Title], convention: Convention) -> Option<Self> {
        let find = |part| Columns::find(titles, part, convention);
        let parts = || [Part::Swell, Part::WindSea].into_iter().filter_map(find).collect();
        Some(Self(find(Part::Whole).map_or_else(parts, |whole| vec![whole]))).filter(|found| !found.0.is_empty())
    }

    /// Whether a title is one of a sea state's.
    pub fn knows(title: &Title) -> bool {
        height_rank(title, true).or(direction_rank(title)).is_some() || Period::of(title).is_some() || is_spread(title)
    }

    pub fn height(&self) -> usize {
        self.0[0].height.0
    }

    pub fn columns(&self) -> Vec<usize> {
        let of = |part: &Columns| {
            let angles = [part.direction.map(|(at, _)| at), part.spread.map(|(at, _)| at), Some(part.height.0)];
            part.periods.iter().map(|&(_, at)| at).chain(angles.into_iter().flatten()).collect::<Vec<_>>()
        };
        self.0.iter().flat_map(of).collect()
    }

    pub fn is_direction(&self, column: usize) -> bool {
        self.0.iter().any(|part| part.direction.is_some_and(|(at, _)| at == column))
    }

    /// Parts add by their energy, and the higher gives the period and the direction.
    pub fn state(&self, value: impl Fn(usize) -> Option<f64>) -> Option<SeaState> {
        self.0
            .iter()
            .filter_map(|part| part.state(&value))
            .reduce(|a, b| SeaState { height: a.height.hypot(b.height), ..if a.height >= b.height { a } else { b } })
    }

    /// How one record is read.
    pub fn describe(&self, titles: &[Title], value: impl Fn(usize) -> Option<f64>) -> Vec<String> {
        let describe = |part: &Columns| {
            let name = |at: usize| format!("\"{:.60}\"", titles[at].text);
            let unit = [(0.01, "cm"), (1e-3, "mm"), (0.3048, "feet")].into_iter().find(|x| x.0 == part.height.1);
            let mut note = format!("Read {} as Hs in {}", name(part.height.0), unit.map_or("metres", |x| x.1));
            let period = part.period(&value);
            note.extend(period.map(|(kind, at, _)| format!(", {} as {}", name(at), kind.describe())));
            note.extend(part.direction.map(|(at, convention)| format!(", {} as {}", name(at), convention.describe())));
            note + if period.is_some() { "." } else { ". It has no period, so Tp is the usual 5 √Hs." }
        };
        self.0.iter().map(describe).collect()
    }
}
