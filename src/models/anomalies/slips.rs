//! Gross slips in a positive series, such as a misplaced decimal point. Medians find them however many there are.

use super::{Anomaly, AnomalyKind};
use crate::numeric::sample::{median_deviation, quantile};
use crate::series::{Period, Series};

/// A value is a slip if it is out by this factor, and by this many of the series' standard deviations.
const LEAST_FACTOR: f64 = 4.0;
const LEAST_DEVIATIONS: f64 = 3.5;
/// The nearest values that vote on what a value should be.
const VOTERS: usize = 6;

/// The years each way that show what is usual.
const YEARS: i32 = 5;

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    quantile(&values.collect::<Vec<_>>(), 0.5)
}

pub(super) fn find(series: &Series) -> Vec<Anomaly> {
    if !series.is_positive() {
        return Vec::new();
    }
    let (periods, logs): (Vec<_>, Vec<f64>) = series.observations().map(|(period, value)| (period, value.ln())).unzip();
    let (count, season) = (logs.len(), series.frequency().season());
    let is_smooth = |i: usize| (logs[i] - logs[i - 1]).abs() < LEAST_FACTOR.ln() / 2.0;
    if (1..count).all(is_smooth) {
        return Vec::new();
    }
    let voters = |i: usize| {
        (i.saturating_sub(VOTERS / 2).min(count.saturating_sub(VOTERS + 1))..count)
            .take(VOTERS + 1)
            .filter(move |&j| j != i)
    };
    // What separates the same two seasons in other years, which takes in both the growth and the seasonal pattern.
    let usual_gap = |i: usize, j: usize| {
        let shifted = |at: usize, years: i32| {
            series.at(Period { index: periods[at].index + years * season as i32, ..periods[at] })
        };
        median(
            (-YEARS..=YEARS)
                .filter(|&years| years != 0)
                .filter_map(|years| Some((shifted(i, years)? / shifted(j, years)?).ln())),
        )
        .unwrap_or(0.0)
    };
    let distance = |i: usize| median(voters(i).map(|j| logs[i] - logs[j])).unwrap_or(0.0);
    let excess = |i: usize| median(voters(i).map(|j| logs[i] - logs[j] - usual_gap(i, j))).unwrap_or(0.0);
    let excesses: Vec<f64> = (0..count).map(excess).collect();
    let deviation = median_deviation(excesses.iter().copied());

    let is_slip = |&i: &usize| {
        // Three like values in a row, or two at an end, are a level of their own.
        let (before, after) = (
            (1..=i).rev().take(2).take_while(|&j| is_smooth(j)).count(),
            (i + 1..count).take(2).take_while(|&j| is_smooth(j)).count(),
        );
        let is_level = before + after >= 2 || before + after == 1 && (i == before || i + after == count - 1);
        let is_far = excesses[i].abs() > LEAST_FACTOR.ln().max(LEAST_DEVIATIONS * deviation);
        is_far && !is_level && distance(i) * excesses[i].signum() > LEAST_FACTOR.ln() / 2.0
    };
    let slips: Vec<usize> = (0..count).filter(is_slip).collect();
    let slip = |&i: &usize| {
        let is_sound = |j: &usize| slips.binary_search(j).is_err();
        let neighbours = (0..i).rfind(is_sound).into_iter().chain((i + 1..count).find(is_sound));
        let expected = median(neighbours.map(|j| logs[j] + usual_gap(i, j)))?.exp();
        let limit = expected * (LEAST_DEVIATIONS * deviation.copysign(excesses[i])).exp();
        let kind = if i == count - 1 { AnomalyKind::LatestJump } else { AnomalyKind::Outlier };
        Some(Anomaly { period: periods[i], kind, value: series.at(periods[i])?, expected, limit, is_adjusted: true })
    };
    slips.iter().filter_map(slip).collect()
}
