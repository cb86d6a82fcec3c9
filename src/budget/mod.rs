//! Carrying an estimate through a forecast index to the cost at completion.
//!
//! Time is counted in months of thirty days. An index value stands at its period's middle, and the index moves
//! geometrically between them.

mod curve;
mod index;
mod outturn;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use curve::Curve;
pub use outturn::{Costs, Escalate, Outturn, Spend};

use crate::series::{Period, Series};
use crate::{Error, Result};

/// An estimate, and when it will be spent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// The cost at the base date's prices.
    pub estimate: f64,
    /// What is written before an amount, such as `$`.
    pub currency: String,
    /// The date of the estimate's prices.
    pub base: Date,
    /// The date of the tender.
    pub tender: Date,
    /// The start of construction.
    pub start: Date,
    /// Its length.
    pub months: usize,
    /// How the spending is spread over it.
    pub curve: Curve,
    /// The delay to the tender and to construction whose cost is shown, in months.
    pub delay: usize,
    /// The month, from 1, that starts the financial year.
    pub first_month: usize,
    /// The seed of the sample paths.
    pub seed: u32,
}

impl Budget {
    /// The largest estimate.
    pub const LARGEST: f64 = 1e15;
    /// The most months of construction, or of delay.
    pub const MOST_MONTHS: usize = 240;

    /// A two-year build, tendered a year after `base`.
    pub fn example(base: Date) -> Self {
        let tender = base.saturating_add(jiff::Span::new().years(1));
        Self {
            estimate: 10_000_000.0,
            currency: "$".into(),
            base,
            tender,
            start: tender,
            months: 24,
            curve: Curve::S,
            delay: 6,
            first_month: 7,
            seed: 1,
        }
    }

    /// The number of periods that an index must be forecast for, to reach the end of the delayed build.
    pub fn horizon(&self, index: &Series) -> Result<usize> {
        self.check()?;
        index::periods_to(index, self.end() + self.delay as f64)
    }

    /// The last day of construction.
    pub(crate) fn completion(&self) -> Date {
        let months = jiff::Span::new().try_months(self.months as i64).unwrap_or_default();
        self.start.saturating_add(months).saturating_sub(jiff::Span::new().days(1))
    }

    fn end(&self) -> f64 {
        position(self.start) + self.months as f64
    }

    fn check(&self) -> Result<()> {
        if !(self.estimate > 0.0 && self.estimate <= Self::LARGEST) {
            return Err(Error::setting("The estimate", self.estimate, "above zero, and have at most 15 digits"));
        }
        Error::require_within("The length of construction, in months,", self.months, 1, Self::MOST_MONTHS)?;
        Error::require_within("The delay, in months,", self.delay, 0, Self::MOST_MONTHS)?;
        Error::require_within("The first month of the financial year", self.first_month, 1, 12)?;
        let require_order = |name: &str, date: Date, other: &str, earlier: Date| match date < earlier {
            true => Err(Error::setting(name, spell(date), format!("no earlier than {other}, {}", spell(earlier)))),
            false => Ok(()),
        };
        require_order("The tender date", self.tender, "the price base date", self.base)?;
        require_order("The start of construction", self.start, "the tender date", self.tender)?;
        self.curve.check(self.estimate)
    }
}

/// The date at which a period's value stands.
pub fn middle(period: Period) -> Date {
    let months = index::middle_of(period);
    let (year, month) = ((months / 12.0).floor(), months.rem_euclid(12.0));
    Date::new(year as i16, month as i8 + 1, 1 + (30.0 * month.fract()) as i8).unwrap_or_default()
}

/// "16 August 2026".
pub fn spell(date: Date) -> String {
    format!("{} {} {}", date.day(), crate::notation::MONTHS[date.month() as usize - 1], date.year())
}

/// Months since the start of year 0.
fn position(date: Date) -> f64 {
    12.0 * f64::from(date.year()) + f64::from(date.month() - 1) + f64::from(date.day() - 1) / 30.0
}
