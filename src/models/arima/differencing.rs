//! Choosing d and D. This comes before the search, as criteria cannot be compared across differencings.

use crate::numeric::sample::{is_flat, magnitude, present, variation};
use crate::series::Differencing;
use crate::stats::{Decomposition, Kpss, fill_gaps};

/// The seasonal strength above which a seasonal difference forecasts better (Wang, Smith and Hyndman, 2006, as
/// calibrated in R's forecast package).
const STRONG_SEASON: f64 = 0.64;
const MOST_DIFFERENCES: usize = 2;
/// With fewer values than this, KPSS has no power. One difference is then taken if it calms the series.
pub(super) const FEW_VALUES: usize = 10;

/// Fills in whichever of d and D is not given: D by the strength of the season, then d by repeated KPSS tests.
pub(crate) fn suggest_differencing(
    values: &[f64],
    season: usize,
    ordinary: Option<usize>,
    seasonal: Option<usize>,
) -> Differencing {
    let filled = fill_gaps(values, season);
    let each_season_is_known = || {
        (0..season).all(|place| values.iter().skip(place).step_by(season).filter(|value| !value.is_nan()).count() >= 2)
    };
    let needs_seasonal = || {
        ordinary.unwrap_or(0) < MOST_DIFFERENCES
            && present(values).count() > 2 * season
            && each_season_is_known()
            && Decomposition::new(&filled, season).is_some_and(|parts| parts.strength() > STRONG_SEASON)
    };
    let seasonal = seasonal.unwrap_or_else(|| usize::from(needs_seasonal()));

    let is_enough = |&ordinary: &usize| {
        let differencing = Differencing { ordinary, seasonal };
        let changes = differencing.apply(&filled, season);
        let spare = present(values).count().saturating_sub(differencing.lost(season));
        let next = Differencing { ordinary: 1, seasonal: 0 }.apply(&changes, season);
        if spare <= 2 || is_flat(&changes, magnitude(values)) {
            return true;
        }
        if spare < FEW_VALUES {
            return ordinary + seasonal > 0 || variation(&next) >= variation(&changes);
        }
        Kpss::new(&changes, false, Kpss::default_lags(changes.len())).is_none_or(|test| test.is_stationary())
    };
    let most = MOST_DIFFERENCES.saturating_sub(seasonal);
    Differencing { ordinary: ordinary.unwrap_or_else(|| (0..most).find(is_enough).unwrap_or(most)), seasonal }
}
