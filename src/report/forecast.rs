//! A forecast in a sentence and in a table.

use jiff::civil::Date;

use super::model::verdict;
use super::{Cell, Table};
use crate::budget::middle;
use crate::evaluate::Holdout;
use crate::jobs::{Analysis, Outlook};
use crate::models::anomalies::adjust;
use crate::models::{Adequacy, Forecast, Level};
use crate::notation::{MONTHS, decimals_for, fixed};
use crate::series::{Frequency, Period, Series};

/// The decimals that show a forecast, and tell the ends of its first range apart.
pub(crate) fn decimals(forecast: &Forecast) -> usize {
    let (low, high) = forecast.interval(0, Level::USUAL[0]);
    let (size, width) = (low.abs().max(high.abs()), high - low);
    decimals_for(size, 4).max(if width > 1e-3 * size { decimals_for(width, 1) } else { 0 })
}

/// The actual value where there is one, and the forecast after that.
fn value_at(series: &Series, forecast: &Forecast, period: Period) -> Option<f64> {
    match period.since(forecast.period(0)) {
        Some(step) => Some(forecast.median(step)),
        None => series.at(period),
    }
}

/// The percentage change from an earlier value, which has a meaning only between positive ones.
pub(super) fn change(from: Option<f64>, to: f64) -> Option<f64> {
    from.filter(|&from| from > 0.0 && to >= 0.0).map(|from| 100.0 * (to / from - 1.0))
}

/// The latest past period in the same season as a step of the forecast, so that a seasonal swing cannot pass for growth.
fn comparable_period(series: &Series, forecast: &Forecast, step: usize) -> Period {
    let (last, back) = (forecast.period(step), (step + 1).next_multiple_of(series.frequency().season()));
    Period { index: last.index - back as i32, ..last }
}

/// A period as a sentence has it.
fn spell(period: Period) -> String {
    match (period.frequency, period.cycle_and_place()) {
        (Frequency::Monthly, (year, month)) => format!("{} {year}", MONTHS[month]),
        (Frequency::Undated(_), _) => format!("period {period}"),
        _ => period.to_string(),
    }
}

/// What the reader of a forecast must know first, on a given day.
pub fn cautions(Analysis { series, summary, diagnostics, .. }: &Analysis, today: Option<Date>) -> Vec<String> {
    let years = |today: Date| today.duration_since(middle(series.end().after(1))).as_hours() as f64 / (24.0 * 365.25);
    let age = today.filter(|_| series.frequency().is_dated()).map(years).filter(|&years| years > 1.25).map(|_| {
        format!(
            "The data end in {}, so the forecast starts there and knows nothing of what has happened since.",
            spell(series.end())
        )
    });
    let is_inadequate = summary.members.is_empty() && diagnostics.adequacy == Adequacy::PatternLeft;
    let doubt = is_inadequate.then(|| format!("{} Its ranges may be too narrow.", verdict(diagnostics.adequacy).1));
    age.into_iter().chain(doubt).chain(summary.warnings.iter().cloned()).collect()
}

/// Where the series is heading, and how sure that is: two sentences about the period `horizon` ahead.
pub fn finding(series: &Series, forecast: &Forecast, horizon: usize, level: Level) -> [String; 2] {
    let (step, decimals) = (horizon.min(forecast.horizon()) - 1, decimals(forecast));
    let (period, value) = (forecast.period(step), forecast.median(step));
    let base = comparable_period(series, forecast, step);
    let when = match base.frequency.is_dated() && base != series.end() {
        true => format!("the same {} of {}", base.frequency.noun(), base.cycle_and_place().0),
        false => spell(base),
    };
    let comparison = change(series.at(base), value).map_or(String::new(), |change| match fixed(change.abs(), 1) {
        size if size == "0.0" => format!(", the same as in {when}"),
        size => format!(", {} {size}% on {when}", if change > 0.0 { "up" } else { "down" }),
    });
    let (low, high) = forecast.interval(step, level);
    let (low, high) = (fixed(low, decimals), fixed(high, decimals));
    let range = if low == high {
        "The past values follow their pattern exactly, so they give no measure of how wrong this could be.".to_owned()
    } else {
        format!("The {level} range is {low} to {high}.")
    };
    [format!("{} is forecast to be {} in {}{comparison}.", series.name, fixed(value, decimals), spell(period)), range]
}

fn range_headings(levels: &[Level]) -> impl Iterator<Item = String> {
    levels.iter().flat_map(|level| [format!("{level} low"), format!("{level} high")])
}

fn range_cells(forecast: &Forecast, step: usize, levels: &[Level], decimals: usize) -> impl Iterator<Item = Cell> {
    let ends = levels.iter().flat_map(move |&level| <[f64; 2]>::from(forecast.interval(step, level)));
    ends.map(move |end| Cell::Fixed(end, decimals))
}

/// Each period's forecast, its ranges, and its change on the period and on the year.
pub fn table(series: &Series, forecast: &Forecast, levels: &[Level]) -> Table {
    let (frequency, decimals) = (series.frequency(), decimals(forecast));
    let mut comparisons = vec![(1, format!("Change on {}", frequency.noun()))];
    if frequency.season() > 1 {
        comparisons.push((
            frequency.season() as i32,
            format!("Change on {}", if frequency.is_dated() { "year" } else { "cycle" }),
        ));
    }
    let row = |step: usize| {
        let (period, value) = (forecast.period(step), forecast.median(step));
        let earlier = |lag: i32| value_at(series, forecast, Period { index: period.index - lag, ..period });
        let changes = comparisons.iter().map(|&(lag, _)| Cell::maybe(change(earlier(lag), value), Cell::Change));
        [Cell::text(period), Cell::Fixed(value, decimals)]
            .into_iter()
            .chain(range_cells(forecast, step, levels, decimals))
            .chain(changes)
            .collect()
    };
    let headings = ["Period".into(), "Forecast".into()].into_iter().chain(range_headings(levels));
    let headings: Vec<String> = headings.chain(comparisons.iter().map(|(_, heading)| heading.clone())).collect();
    Table::new("Forecast", &headings, forecast.steps().map(row))
}

/// The headings of a table with a series' name and its [`overview`] in each row.
pub fn overview_headings(level: Level) -> Vec<String> {
    let before = ["Series", "Latest", "Forecast for", "Forecast", "Change"].map(String::from);
    before.into_iter().chain(range_headings(&[level])).chain(["Unusual values".into()]).collect()
}

/// The last period of a forecast, in one row.
pub fn overview(series: &Series, Outlook { forecast, anomalies, .. }: &Outlook, level: Level) -> Vec<Cell> {
    let (step, decimals) = (forecast.horizon() - 1, decimals(forecast));
    let series = &adjust(series, anomalies);
    let base = series.at(comparable_period(series, forecast, step));
    let figures = [
        Cell::fixed(series.at(series.end()), decimals),
        Cell::text(forecast.period(step)),
        Cell::Fixed(forecast.median(step), decimals),
        Cell::maybe(change(base, forecast.median(step)), Cell::Change),
    ];
    figures
        .into_iter()
        .chain(range_cells(forecast, step, &[level], decimals))
        .chain([Cell::count(anomalies.len())])
        .collect()
}

/// Every period of many series' forecasts, as one long table. A series without one has a row that says why.
pub fn all_periods<'a>(
    forecasts: impl Iterator<Item = (&'a Series, Result<&'a Forecast, &'a str>)>,
    levels: &[Level],
) -> Table {
    let headings = ["Series", "Period", "Forecast"].map(String::from).into_iter().chain(range_headings(levels));
    let headings: Vec<String> = headings.chain(["Problem".into()]).collect();
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for (series, forecast) in forecasts {
        let name = Cell::text(&series.name);
        match forecast {
            Ok(forecast) => rows.extend(forecast.steps().map(|step| {
                let start = [
                    name.clone(),
                    Cell::text(forecast.period(step)),
                    Cell::Fixed(forecast.median(step), decimals(forecast)),
                ];
                start
                    .into_iter()
                    .chain(range_cells(forecast, step, levels, decimals(forecast)))
                    .chain([Cell::text("")])
                    .collect()
            })),
            Err(problem) => {
                rows.push([vec![name], vec![Cell::Absent; headings.len() - 2], vec![Cell::text(problem)]].concat())
            }
        }
    }
    Table::new("Forecasts", &headings, rows).without_blank_columns()
}

/// A hold-out's error measures.
pub fn holdout_errors(series: &Series, Holdout { forecast, accuracy }: &Holdout) -> Table {
    let level = Level::USUAL[1];
    let is_inside = |&step: &usize| {
        let (low, high) = forecast.interval(step, level);
        series.at(forecast.period(step)).is_some_and(|actual| (low..=high).contains(&actual))
    };
    let row = vec![
        Cell::text(format!("{} to {}", forecast.period(0), series.end())),
        Cell::measure(accuracy.map(|errors| errors.rmse)),
        Cell::maybe(accuracy.and_then(|errors| errors.mape), Cell::Percent),
        Cell::measure(accuracy.map(|errors| errors.mae)),
        Cell::text(format!(
            "{} of {}",
            forecast.steps().filter(is_inside).count(),
            accuracy.map_or(0, |errors| errors.count)
        )),
    ];
    Table::new("Hold-out errors", &["Held out", "RMSE", "MAPE", "MAE", &format!("Inside the {level} range")], [row])
}
