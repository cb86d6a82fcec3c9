//! What drives a series: other series and events, how each is prepared, and what may become of them.

mod driver;
mod scenario;

use std::fmt;
use std::sync::Arc;

pub(super) use driver::{Driver, Prospect};
pub use scenario::{Assumption, Scenario};
use serde::{Deserialize, Serialize};

use super::arima::ArimaSpec;
use crate::series::{Differencing, Period, Series, Transform};

/// The most inputs that one model may have.
pub const MOST_INPUTS: usize = 30;

/// One input of a model. Whatever is `None` is chosen automatically.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The series or event.
    pub source: Source,
    /// Its scale. By default it is logs, where they suit.
    pub transform: Option<Transform>,
    /// Its differencing. By default it is the target's.
    pub differencing: Option<Differencing>,
    /// Whether its mean is taken away after differencing.
    pub is_centred: bool,
    /// Whether its seasonal pattern is taken away.
    pub is_adjusted: bool,
    /// The AR and MA orders of the model that prewhitens and forecasts it.
    pub own_orders: [Option<usize>; 2],
    /// Its delay b, denominator order r and numerator order s. With a delay given, it is never left out.
    pub lags: [Option<usize>; 3],
    /// Whether it stays in the model even if the search for its delay finds it useless.
    pub is_required: bool,
}

/// Where an input's values come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// Another series, which may start and end at other periods than the target.
    Series(Arc<Series>),
    /// Something that happened at a period.
    Event(Event, Period),
}

/// The shape of something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// For one period, like a lockdown.
    Pulse,
    /// From then on, like a tax change.
    Step,
    /// By a little more each period from then on.
    Ramp,
}

impl Event {
    /// Every shape.
    pub const ALL: [Self; 3] = [Self::Pulse, Self::Step, Self::Ramp];

    fn value(self, periods_since: i32) -> f64 {
        match self {
            Self::Pulse => f64::from(periods_since == 0),
            Self::Step => f64::from(periods_since >= 0),
            Self::Ramp => f64::from((periods_since + 1).max(0)),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Input {
    /// The highest b, r and s that may be typed.
    pub const HIGHEST_LAGS: [usize; 3] = [24, 2, 6];

    /// A series, with everything left automatic.
    pub fn series(series: Arc<Series>) -> Self {
        let source = Source::Series(series);
        Self {
            source,
            transform: None,
            differencing: None,
            is_centred: true,
            is_adjusted: true,
            own_orders: [None; 2],
            lags: [None; 3],
            is_required: false,
        }
    }

    /// An event that acts at once.
    pub fn event(event: Event, period: Period) -> Self {
        let (source, transform) = (Source::Event(event, period), Some(Transform::Plain));
        Self {
            source,
            transform,
            differencing: None,
            is_centred: false,
            is_adjusted: false,
            own_orders: [None; 2],
            lags: [Some(0); 3],
            is_required: true,
        }
    }

    /// The series' name, or "Step at 2010Q4".
    pub fn name(&self) -> String {
        match &self.source {
            Source::Series(series) => series.name.clone(),
            Source::Event(event, period) => format!("{event} at {period}"),
        }
    }

    pub(super) fn is_optional(&self) -> bool {
        !self.is_required && self.lags[0].is_none()
    }

    /// The series, unless this is an event.
    pub fn values(&self) -> Option<&Arc<Series>> {
        if let Source::Series(series) = &self.source { Some(series) } else { None }
    }

    /// The input without its values after `last`.
    pub fn known_at(&self, last: Period) -> Self {
        let head = |series: &Arc<Series>| {
            Source::Series(Arc::new(series.head((last.index + 1 - series.start.index).max(0) as usize)))
        };
        Self { source: self.values().map_or(self.source.clone(), head), ..self.clone() }
    }

    /// The model that prewhitens and forecasts it, under this differencing.
    fn own_model(&self, Differencing { ordinary, seasonal }: Differencing) -> ArimaSpec {
        let [p, q] = self.own_orders;
        let seasonal_terms = (seasonal == 0 && (self.is_adjusted || self.own_orders != [None; 2])).then_some(0);
        ArimaSpec {
            plain: [p, Some(ordinary), q],
            seasonal: [seasonal_terms, Some(seasonal), seasonal_terms],
            constant: Some(ordinary + seasonal < 2),
        }
    }
}
