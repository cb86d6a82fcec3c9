//! The charts that the product shows.

use super::axis::round_step;
use super::{Axis, Chart, Ink, Layer, Mark};
use crate::jobs::Analysis;
use crate::models::anomalies::{Anomaly, AnomalyKind};
use crate::models::{Forecast, Level};
use crate::numeric::sample::{mean, sorted, variation};
use crate::report::{self, decimals_of};
use crate::series::{Period, Series};
use crate::stats::{Correlogram, normal_scores};

pub(super) fn position(period: Period) -> f64 {
    f64::from(period.index)
}

pub(super) fn points(series: &Series) -> impl Iterator<Item = (f64, f64)> {
    series.values.iter().enumerate().map(|(index, &value)| (position(series.start.after(index)), value))
}

pub(super) fn over_time(title: &str, series: &Series, layers: Vec<Layer>) -> Chart {
    Chart { title: title.into(), axis: Axis::Time(series.frequency()), decimals: decimals_of(&series.values), layers }
}

/// A forecast's path.
pub(crate) fn medians(forecast: &Forecast) -> impl Iterator<Item = (f64, f64)> {
    forecast.steps().map(|step| (position(forecast.period(step)), forecast.median(step)))
}

/// A series over time.
pub fn time_plot(title: &str, series: &Series) -> Chart {
    over_time(title, series, vec![Layer::new("Value", Mark::Line, Ink::Actual, points(series))])
}

/// A forecast and its ranges, after at most `history` periods of the series.
pub fn fan(title: &str, series: &Series, forecast: &Forecast, levels: &[Level], history: usize) -> Chart {
    let origin = Period { index: forecast.period(0).index - 1, ..series.start };
    let at = |step: usize| position(forecast.period(step));
    // Unnamed pieces join the forecast to the last value, so that the fan opens from it.
    let anchor = series.at(origin).map(|value| (position(origin), value));
    let mut layers = Vec::new();
    for &level in levels.iter().rev() {
        let spans = || forecast.steps().map(|step| (at(step), forecast.interval(step, level)));
        layers.push(Layer::band("", 0.15, Ink::Accent, anchor.map(|(x, y)| (x, (y, y))).into_iter().chain(spans())));
        layers.push(Layer::band(&format!("{level} range"), 0.0, Ink::Accent, spans()).labelled());
    }

    layers.push(Layer::new("", Mark::Line, Ink::Accent, anchor.into_iter().chain(medians(forecast).take(1))));
    layers.push(Layer::new("Forecast", Mark::Line, Ink::Accent, medians(forecast)).labelled());
    let actual = Layer::new(
        "Actual",
        Mark::Line,
        Ink::Actual,
        points(series).filter(|&(x, _)| x > position(origin) - history as f64),
    );
    layers.push(Layer { labelled: series.end().index > origin.index, ..actual });
    Chart { decimals: report::forecast::decimals(forecast), ..over_time(title, series, layers) }
}

/// The fan of an analysis, with its unusual values and its scenarios.
pub fn outlook(found: &Analysis, levels: &[Level], shows_all: bool) -> Chart {
    let series = &found.believed();
    let history = if shows_all { series.values.len() } else { (4 * found.forecast.horizon()).max(24) };
    let chart = with_anomalies(fan(&series.name, series, &found.forecast, levels, history), &found.summary.anomalies);
    super::inputs::with_scenarios(chart, &found.scenario_forecasts())
}

/// A chart of an adjusted series, with rings where its unusual values were.
pub fn with_anomalies(mut chart: Chart, anomalies: &[Anomaly]) -> Chart {
    let first = chart.positions().first().copied().unwrap_or(f64::MIN);
    let shown = || anomalies.iter().filter(|anomaly| position(anomaly.period) >= first);
    let is_replaced = |anomaly: &Anomaly| anomaly.is_adjusted && anomaly.kind != AnomalyKind::LevelShift;
    let drawn = |anomaly: &Anomaly| {
        (position(anomaly.period), if is_replaced(anomaly) { anomaly.expected } else { anomaly.value })
    };
    let marks = [
        Layer::new(
            "Unusual: recorded as",
            Mark::Unseen,
            Ink::Alert,
            shown().map(|anomaly| (position(anomaly.period), anomaly.value)),
        ),
        Layer::new("", Mark::Rings, Ink::Alert, shown().map(drawn)),
    ];
    chart.layers.extend(marks.into_iter().filter(|layer| !layer.points.is_empty()));
    chart
}

/// A model's one-step predictions over the series.
pub fn fitted(series: &Series, fitted: &Series) -> Chart {
    let actual =
        Layer::new("Actual", Mark::Hairline, Ink::Actual, points(series).filter(|&(x, _)| x <= position(fitted.end())));
    over_time(
        "Fitted and actual",
        series,
        vec![actual.labelled(), Layer::new("Fitted", Mark::Line, Ink::Accent, points(fitted)).labelled()],
    )
}

/// Residuals over time.
pub fn residuals(residuals: &Series) -> Chart {
    over_time("Residuals", residuals, vec![Layer::new("Residual", Mark::Bars(0.6), Ink::Accent, points(residuals))])
}

/// The latest years, one line each, across the seasons. A series without a season has none.
pub fn seasonal_plot(series: &Series) -> Option<Chart> {
    const MOST_CYCLES: i32 = 10;
    let frequency = series.frequency();
    let last = series.end().cycle_and_place().0;
    let first = series.start.cycle_and_place().0.max(last - MOST_CYCLES + 1);
    let line = |cycle: i32| {
        let places = series
            .values
            .iter()
            .enumerate()
            .map(|(index, &value)| (series.start.after(index).cycle_and_place(), value));
        let points = places.filter(|&((own, _), _)| own == cycle).map(|((_, place), value)| (place as f64, value));
        let name = if frequency.is_dated() { cycle.to_string() } else { format!("Cycle {cycle}") };
        let recency = f64::from(cycle - first + 1) / f64::from(last - first + 1);
        Layer::new(&name, if cycle == last { Mark::Line } else { Mark::Hairline }, Ink::Fade(recency), points)
            .labelled()
    };
    (frequency.season() > 1).then(|| Chart {
        axis: Axis::Season(frequency),
        ..over_time("Seasonal plot", series, (first..=last).map(line).collect())
    })
}

/// Correlations by lag, with those beyond the limits picked out.
pub(super) fn correlations(title: &str, values: &[(f64, f64)], limit: f64) -> Chart {
    let bars = || values.iter().copied();
    let edges = bars().take(1).map(|(lag, _)| lag - 0.5).chain(bars().next_back().map(|(lag, _)| lag + 0.5));
    let layers = vec![
        Layer::band("", 0.13, Ink::Muted, edges.map(|x| (x, (-limit, limit)))),
        Layer::band("95% limits", 0.0, Ink::Muted, bars().map(|(lag, _)| (lag, (-limit, limit)))),
        Layer::new(title, Mark::Bars(0.5), Ink::Accent, bars()),
        Layer::new("", Mark::Bars(0.5), Ink::Alert, bars().filter(|(_, value)| value.abs() > limit)),
    ];
    Chart { title: title.into(), axis: Axis::Count("Lag"), decimals: 3, layers }
}

/// The ACF and the PACF.
pub fn correlograms(correlogram: &Correlogram) -> [Chart; 2] {
    [("ACF", &correlogram.acf), ("PACF", &correlogram.pacf)].map(|(title, values)| {
        correlations(title, &(1..).map(f64::from).zip(values.iter().copied()).collect::<Vec<_>>(), correlogram.limit)
    })
}

/// The mean and standard deviation of values that vary.
fn bell_curve(values: &[f64]) -> Option<(f64, f64)> {
    let deviation = (variation(values) / (values.len() as f64 - 1.0)).sqrt();
    (deviation > 0.0 && deviation.is_finite()).then(|| (mean(values), deviation))
}

/// How many residuals fall in each band, beside a bell curve's share.
pub fn histogram(residuals: &[f64]) -> Option<Chart> {
    let values = sorted(residuals);
    let (mean, deviation) = bell_curve(&values)?;
    let (count, low, high) = (values.len() as f64, values[0], values[values.len() - 1]);
    let width = round_step((high - low) / (2.0 * count.sqrt()).min(30.0));
    let bin = |value: f64| (value / width).floor() as i64;
    let bars = (bin(low)..=bin(high)).map(|index| {
        ((index as f64 + 0.5) * width, values.iter().filter(|&&value| bin(value) == index).count() as f64)
    });
    let (from, to) = (bin(low) as f64 * width, (bin(high) + 1) as f64 * width);
    let density = |x: f64| (-0.5 * ((x - mean) / deviation).powi(2)).exp() / (deviation * std::f64::consts::TAU.sqrt());
    let curve =
        (0..=80).map(|step| from + (to - from) * f64::from(step) / 80.0).map(|x| (x, count * width * density(x)));
    let layers = vec![
        Layer::new("Count", Mark::Bars(0.92 * width), Ink::Fade(0.7), bars),
        Layer::new("", Mark::Hairline, Ink::Actual, curve),
    ];
    Some(Chart { title: "Histogram".into(), axis: Axis::Amount("Residual".into()), decimals: 0, layers })
}

/// Sorted residuals against a bell curve's.
pub fn qq_plot(residuals: &[f64]) -> Option<Chart> {
    let values = sorted(residuals);
    let (mean, deviation) = bell_curve(&values)?;
    let scores = normal_scores(values.len());
    let ends = [scores[0], scores[scores.len() - 1]].map(|score| (score, mean + deviation * score));
    let decimals = decimals_of(&values);
    let layers = vec![
        Layer::new("", Mark::Hairline, Ink::Muted, ends),
        Layer::new("Residual", Mark::Dots, Ink::Accent, scores.into_iter().zip(values)),
    ];
    Some(Chart { title: "Q-Q plot".into(), axis: Axis::Amount("Normal score".into()), decimals, layers })
}
