//! ARIMA orders: one in particular, and the set that a user's settings allow.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::series::Differencing;
use crate::{Error, Result};

/// A set of ARIMA candidates. Whatever is `None` is searched, so a typed order is a set of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArimaSpec {
    /// p, d and q.
    pub plain: [Option<usize>; 3],
    /// P, D and Q.
    pub seasonal: [Option<usize>; 3],
    /// Whether the differenced series has a mean.
    pub constant: Option<bool>,
}

impl ArimaSpec {
    /// The highest p, d and q that may be typed.
    pub const HIGHEST_PLAIN: [usize; 3] = [12, 2, 12];
    /// The highest P, D and Q that may be typed.
    pub const HIGHEST_SEASONAL: [usize; 3] = [4, 2, 4];

    /// Exactly ARIMA(p,d,q)(P,D,Q).
    pub fn exactly(plain: [usize; 3], seasonal: [usize; 3], constant: bool) -> Self {
        Self { plain: plain.map(Some), seasonal: seasonal.map(Some), constant: Some(constant) }
    }

    pub(crate) fn label(&self) -> String {
        let spell =
            |orders: [Option<usize>; 3]| orders.map(|order| order.map_or("auto".into(), |n| n.to_string())).join(",");
        match (self.plain, self.seasonal) {
            ([None, None, None], [None, None, None]) => "Automatic ARIMA".into(),
            (plain, [None | Some(0), None | Some(0), None | Some(0)]) => format!("ARIMA({})", spell(plain)),
            (plain, seasonal) => format!("ARIMA({})({})", spell(plain), spell(seasonal)),
        }
    }

    /// The spec as it applies to a series with this season, or the reason that it cannot.
    pub(in crate::models) fn checked(mut self, season: usize) -> Result<Self> {
        let orders = self.plain.into_iter().chain(self.seasonal);
        let highest = Self::HIGHEST_PLAIN.into_iter().chain(Self::HIGHEST_SEASONAL);
        for ((order, highest), name) in orders.zip(highest).zip(["p", "d", "q", "P", "D", "Q"]) {
            Error::require_within(&format!("The order {name}"), order.unwrap_or(0), 0, highest)?;
        }
        if season == 1 {
            if let Some(order) = self.seasonal.into_iter().flatten().find(|&order| order > 0) {
                return Err(Error::setting("A seasonal order", order, "0, as this series has no season"));
            }
            self.seasonal = [Some(0); 3];
        }
        Ok(self)
    }

    /// p, q, P and Q, in the order of [`Order::terms`].
    pub(in crate::models) fn terms(&self) -> [Option<usize>; 4] {
        [self.plain[0], self.plain[2], self.seasonal[0], self.seasonal[2]]
    }
}

/// One ARIMA model's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::models) struct Order {
    /// The lengths of the AR, MA, seasonal AR and seasonal MA polynomials. Coefficients are listed in this order,
    /// then the constant, then the inputs'.
    pub(in crate::models) terms: [usize; 4],
    pub(in crate::models) differencing: Differencing,
    pub(in crate::models) season: usize,
    pub(in crate::models) constant: bool,
    /// The number of the inputs' coefficients.
    pub(in crate::models) input_terms: usize,
}

impl Order {
    /// The smallest order that a spec allows.
    pub(in crate::models) fn simplest(spec: &ArimaSpec, differencing: Differencing, season: usize) -> Self {
        let constant = spec.constant.unwrap_or(differencing.lost(season) == 0);
        Self { terms: spec.terms().map(|terms| terms.unwrap_or(0)), differencing, season, constant, input_terms: 0 }
    }

    pub(in crate::models) fn serial_terms(&self) -> usize {
        self.terms.iter().sum()
    }

    pub(in crate::models) fn parameters(&self) -> usize {
        self.serial_terms() + usize::from(self.constant) + self.input_terms
    }

    /// Where each polynomial sits in a list of coefficients.
    pub(in crate::models) fn blocks(&self) -> [std::ops::Range<usize>; 4] {
        let mut end = 0;
        self.terms.map(|length| {
            end += length;
            end - length..end
        })
    }

    /// The spec that holds only this order.
    pub(in crate::models) fn spec(&self) -> ArimaSpec {
        let ([p, q, seasonal_p, seasonal_q], Differencing { ordinary, seasonal }) = (self.terms, self.differencing);
        ArimaSpec::exactly([p, ordinary, q], [seasonal_p, seasonal, seasonal_q], self.constant)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec().label())?;
        if self.spec().seasonal != [Some(0); 3] {
            f.write_str(&crate::notation::subscript(self.season))?;
        }
        f.write_str(if self.constant { " with constant" } else { "" })
    }
}
