//! Summaries of a list of numbers in which NaN marks a gap.

/// The values that are not gaps.
pub(crate) fn present(values: &[f64]) -> impl Iterator<Item = f64> + Clone {
    values.iter().copied().filter(|value| !value.is_nan())
}

/// The mean of whatever is not a gap; NaN when that is nothing.
pub(crate) fn average(values: impl IntoIterator<Item = f64>) -> f64 {
    let present = values.into_iter().filter(|value| !value.is_nan());
    let (sum, count) = present.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    average(values.iter().copied())
}

/// The sum of squared distances from the mean.
pub(crate) fn variation(values: &[f64]) -> f64 {
    let mean = mean(values);
    present(values).map(|value| (value - mean).powi(2)).sum()
}

/// The largest absolute value.
pub(crate) fn magnitude(values: &[f64]) -> f64 {
    present(values).fold(0.0, |largest, value| value.abs().max(largest))
}

/// Whether the values differ by no more than the rounding error of numbers as large as `magnitude`.
pub(crate) fn is_flat(values: &[f64], magnitude: f64) -> bool {
    let mean = mean(values);
    present(values).all(|value| (value - mean).abs() <= 1e-12 * magnitude)
}

/// The values present, smallest first.
pub(crate) fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted: Vec<f64> = present(values).collect();
    sorted.sort_by(f64::total_cmp);
    sorted
}

/// Reads `y` at `x` off straight lines between points sorted by `x`, holding the end values beyond them.
pub(crate) fn interpolate(xs: &[f64], ys: &[f64], x: f64) -> f64 {
    match xs.partition_point(|&known| known <= x) {
        0 => ys[0],
        after if after == xs.len() => ys[after - 1],
        after => ys[after - 1] + (ys[after] - ys[after - 1]) * (x - xs[after - 1]) / (xs[after] - xs[after - 1]),
    }
}

/// The value with this share of the others below it, unless there are none.
pub(crate) fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let sorted = sorted(values);
    let rank = share * sorted.len().checked_sub(1)? as f64;
    Some(sorted[rank as usize] + rank.fract() * (sorted[rank.ceil() as usize] - sorted[rank as usize]))
}

/// The standard deviation of values centred on zero, going by their median size.
pub(crate) fn median_deviation(values: impl Iterator<Item = f64>) -> f64 {
    const NORMAL_HALF: f64 = 0.6745;
    quantile(&values.map(f64::abs).collect::<Vec<_>>(), 0.5).unwrap_or(0.0) / NORMAL_HALF
}
