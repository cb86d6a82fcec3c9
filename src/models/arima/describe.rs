//! An ARIMA model in symbols and in words.

use super::{ArimaSpec, Order};
use crate::models::{Equation, Estimate};
use crate::notation::{addend, fixed, list, power, significant};

impl Order {
    /// The autoregression, the differences and the moving average, each written out.
    pub(in crate::models) fn factors(&self, estimates: &[Estimate]) -> [String; 3] {
        let steps = [1, 1, self.season, self.season];
        let mut polynomials =
            self.blocks().into_iter().zip(steps).map(|(block, step)| polynomial(&estimates[block], step));
        let [ar, ma, seasonal_ar, seasonal_ma] = std::array::from_fn(|_| polynomials.next().unwrap_or_default());
        let difference = |lag: usize, times: usize| match times {
            0 => String::new(),
            _ => format!("(1 − B{}){}", power(lag), power(times)),
        };
        let differences =
            difference(1, self.differencing.ordinary) + &difference(self.season, self.differencing.seasonal);

        [ar + &seasonal_ar, differences, ma + &seasonal_ma]
    }
}

pub(super) fn equation(order: &Order, estimates: &[Estimate]) -> Equation {
    let [autoregression, differences, moving_average] = order.factors(estimates);
    let mut subject = format!("{differences}yₜ");
    if let Some(constant) = estimates.get(order.serial_terms()).filter(|_| order.constant) {
        subject += &addend(-constant.value, significant(constant.value.abs(), 4));
        if !autoregression.is_empty() {
            subject = format!("[{subject}]");
        }
    }
    Equation {
        lines: vec![format!("{autoregression}{subject} = {moving_average}aₜ")],
        legend: "y is the series, a is a random shock, and B steps back one period. Moving-average signs are SPSS's, \
                 the opposite of R's."
            .into(),
    }
}

fn polynomial(estimates: &[Estimate], step: usize) -> String {
    let term = |(estimate, lag): (&Estimate, usize)| {
        addend(-estimate.value, format!("{}B{}", fixed(estimate.value.abs(), 3), power(lag * step)))
    };
    if estimates.is_empty() {
        String::new()
    } else {
        format!("(1{})", estimates.iter().zip(1..).map(term).collect::<String>())
    }
}

pub(super) fn in_words(order: &Order) -> String {
    let differences = order.differencing.ordinary + order.differencing.seasonal;
    let base = match (differences, order.constant) {
        (0, true) => "Expects the series to return to its long-run average",
        (0, false) => "Expects the series to return to zero",
        (1, true) => "Carries the series on at its long-run rate of change",
        (1, false) => "Carries the series on from its recent level",
        (_, false) => "Carries the series on at its recent rate of change",
        (_, true) => "Carries the series on at a rate that itself keeps changing",
    };
    let has_momentum = order.terms[0] + order.terms[1] > 0;
    let has_season = order.terms[2] + order.terms[3] + order.differencing.seasonal > 0;
    let extras = [(has_momentum, "its latest movements"), (has_season, "its seasonal pattern")];
    let extras: Vec<&str> = extras.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect();
    if extras.is_empty() { format!("{base}.") } else { format!("{base}, allowing for {}.", list(&extras)) }
}

pub(super) fn notes(spec: &ArimaSpec, order: &Order) -> Vec<String> {
    let seasonal = spec.seasonal[1].is_none().then(|| match order.differencing.seasonal {
        0 => "D = 0, as there is no strong, well-observed seasonal pattern.".to_owned(),
        _ => "D = 1, as the seasonal pattern is strong.".to_owned(),
    });
    let ordinary = spec.plain[1]
        .is_none()
        .then(|| format!("d = {}, the fewest differences that leave it stationary.", order.differencing.ordinary));
    seasonal.into_iter().chain(ordinary).collect()
}

pub(super) fn warnings(order: &Order, is_stable: bool, count: usize) -> Vec<String> {
    let differences = order.differencing.ordinary + order.differencing.seasonal;
    let cautions = [
        (
            !is_stable,
            "The estimates are at the edge of stability, so their standard errors are unreliable. An AR term there \
             suggests one more difference, and an MA term one fewer.",
        ),
        (differences > 2, "More than two differences is rarely right, and makes forecasts swing widely."),
        (
            differences >= 2 && order.constant,
            "With two differences, the constant makes the trend steepen without end. Treat long forecasts with care.",
        ),
        (
            count < 5 * (order.parameters() + 1),
            "There are few values for a model of this size, so its ranges may be too narrow.",
        ),
    ];
    cautions.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words.to_owned()).collect()
}
