//! Years, quarters, months and plain counts. Everything works in whole periods, never in days.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How often a series has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Frequency {
    /// Once a year.
    Annual,
    /// Four times a year.
    Quarterly,
    /// Twelve times a year.
    Monthly,
    /// Numbered values whose pattern repeats after this many; 1 means no season.
    Undated(usize),
}

impl Frequency {
    /// The longest season that an undated series may have.
    pub const LONGEST_SEASON: usize = 60;

    /// The number of periods in a seasonal cycle.
    pub fn season(self) -> usize {
        match self {
            Self::Annual => 1,
            Self::Quarterly => 4,
            Self::Monthly => 12,
            Self::Undated(season) => season.max(1),
        }
    }

    /// Whether periods stand for dates.
    pub fn is_dated(self) -> bool {
        !matches!(self, Self::Undated(_))
    }

    /// Two years, or two cycles. Numbered values without a season get eight steps.
    pub fn default_horizon(self) -> usize {
        if self == Self::Undated(1) { 8 } else { 2 * self.season() }
    }

    /// What one period is called: "quarter".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Annual => "year",
            Self::Quarterly => "quarter",
            Self::Monthly => "month",
            Self::Undated(_) => "period",
        }
    }

    /// "1 quarter", "8 quarters".
    pub fn count(self, periods: usize) -> String {
        format!("{periods} {}{}", self.noun(), if periods == 1 { "" } else { "s" })
    }
}

impl fmt::Display for Frequency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Annual => "Annual",
            Self::Quarterly => "Quarterly",
            Self::Monthly => "Monthly",
            Self::Undated(_) => "Undated",
        })
    }
}

/// One step on a series' time axis, spelled `2001`, `2001Q1`, `2001-01` or `1`.
///
/// ```
/// use costcast::series::Period;
/// assert_eq!(Period::quarter(2001, 4).after(1).to_string(), "2002Q1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Period {
    /// The kind of period.
    pub frequency: Frequency,
    /// Periods since the start of year 0, or an undated value's own number.
    pub index: i32,
}

impl Period {
    /// A calendar year.
    pub fn year(year: i32) -> Self {
        Self { frequency: Frequency::Annual, index: year }
    }

    /// A quarter, from 1 to 4.
    pub fn quarter(year: i32, quarter: i32) -> Self {
        Self { frequency: Frequency::Quarterly, index: 4 * year + quarter - 1 }
    }

    /// A month, from 1 to 12.
    pub fn month(year: i32, month: i32) -> Self {
        Self { frequency: Frequency::Monthly, index: 12 * year + month - 1 }
    }

    /// The period this many steps later.
    pub fn after(self, steps: usize) -> Self {
        Self { index: self.index + steps as i32, ..self }
    }

    /// The number of steps since `earlier`, unless that is later or of another frequency.
    pub fn since(self, earlier: Self) -> Option<usize> {
        usize::try_from(self.index - earlier.index).ok().filter(|_| self.frequency == earlier.frequency)
    }

    /// The period of a frequency that contains this one, unless that frequency is finer or either is undated.
    pub fn within(self, frequency: Frequency) -> Option<Self> {
        let (own, other) = (self.frequency.season() as i32, frequency.season() as i32);
        let is_coarser = self.frequency.is_dated() && frequency.is_dated() && other <= own;
        is_coarser.then(|| Self { frequency, index: self.index.div_euclid(own / other) })
    }

    /// The year (or the cycle, from 1), and the place within it (from 0).
    pub fn cycle_and_place(self) -> (i32, usize) {
        let season = self.frequency.season() as i32;
        let index = if self.frequency.is_dated() { self.index } else { self.index - 1 + season };
        (index.div_euclid(season), index.rem_euclid(season) as usize)
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, place) = self.cycle_and_place();
        match self.frequency {
            Frequency::Quarterly => write!(f, "{year}Q{}", place + 1),
            Frequency::Monthly => write!(f, "{year}-{:02}", place + 1),
            Frequency::Annual | Frequency::Undated(_) => write!(f, "{}", self.index),
        }
    }
}
