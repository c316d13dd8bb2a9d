//! The kinds of period that tables give, and the peak period that each implies.

use super::titles::Title;

/// In the order of how well each gives the peak period.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Period {
    Peak,
    PeakFrequency,
    Energy,
    Significant,
    ZeroCrossing,
    Mean,
    Unnamed,
}

impl Period {
    pub fn of(title: &Title) -> Option<Self> {
        let named = |stems: &str| title.says("period") && title.says(stems);
        Some(match () {
            () if title.has("°c degc temp") => return None,
            () if title.is("tp tpk vtpk dpd pp1d tps tpsmoo rtp tpeak wppe pwp perpw") => Self::Peak,
            () if named("peak domin") || named("spectral") && title.says("maximum") => Self::Peak,
            () if title.is("fp") || title.says("peak") && title.says("freq") => Self::PeakFrequency,
            () if title.is("te tm10 vtm10 tmm10 t0m1 mwp mpts mpww") || title.has("tm-1 tm_10") => Self::Energy,
            () if named("energy inverse") => Self::Energy,
            () if title.is("tz tm02 tm2 t02 mp2 vtm02 vtza apd wpmh") || named("zero") => Self::ZeroCrossing,
            () if named("second") && title.says("moment") => Self::ZeroCrossing,
            () if title.is("tsig t13 th13 vavt") || title.has("t1/3") || named("signif") => Self::Significant,
            () if title.is("tm01 vtm01 tm1 t01 mp1 ta tm tmean tav wpfm") || named("mean average") => Self::Mean,
            () if title.is("period swp wwp") && !title.is("highest maximum") => Self::Unnamed,
            () if ["T (s)", "T [s]", "T s"].contains(&&*title.text) => Self::Unnamed,
            () => return None,
        })
    }

    /// The ratios are the moments of JONSWAP with γ = 3.3, and Goda (2000) for T1/3.
    pub fn peak(self, value: f64) -> f64 {
        match self {
            Self::Peak | Self::Unnamed => value,
            Self::PeakFrequency => value.recip(),
            Self::Energy => value / 0.9033,
            Self::Significant => value / 0.9345,
            Self::ZeroCrossing => value / 0.7775,
            Self::Mean => value / 0.8345,
        }
    }

    pub fn describe(self) -> String {
        let name = match self {
            Self::Peak => return "Tp".into(),
            Self::PeakFrequency => return "1/Tp".into(),
            Self::Unnamed => return "Tp (its title names no kind of period)".into(),
            Self::Energy => "the energy period",
            Self::Significant => "the significant period",
            Self::ZeroCrossing => "the zero-crossing period",
            Self::Mean => "the mean period",
        };
        format!("{name} (Tp is {:.2} times that)", self.peak(1.0))
    }
}
