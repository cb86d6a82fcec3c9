use costcast::models::{Forecast, ModelSpec, Summary};
use costcast::series::Transform;

use super::*;
use crate::support::{arima, assert_near, automatic_arima, fitted};

fn orders(value: &Value) -> [usize; 3] {
    std::array::from_fn(|i| whole(&value[i]))
}

#[test]
fn estimates_likelihoods_and_forecasts() {
    for case in cases("arima") {
        let model = fitted(
            &series(&case["series"]),
            &arima(orders(&case["order"]), orders(&case["seasonal"]), case["constant"] == true),
        );
        let (summary, diagnostics) = model.diagnose();
        println!("{} on {}", summary.name, case["series"]);

        let (n, k) = (whole(&case["n"]), whole(&case["k"]) - 1);
        assert_eq!((diagnostics.count, summary.parameters), (n, k));
        let likelihood = summary.likelihood.unwrap();
        assert_near(likelihood.log_likelihood, number(&case["loglik"]), 1e-3);
        assert_near(likelihood.aicc.unwrap(), number(&case["aicc"]), 2e-3);

        assert_estimates(&summary, case);
        let rmse = number(&case["sigma2"]).sqrt() * widening(case);
        assert_near(diagnostics.accuracy.unwrap().rmse, rmse, 1e-3 * rmse);
        assert_forecast(&model.forecast(8).unwrap(), case);
    }
}

/// R's variance divides by n, and ours by n - k.
fn widening(case: &Value) -> f64 {
    (number(&case["n"]) / (number(&case["n"]) + 1.0 - number(&case["k"]))).sqrt()
}

pub(super) fn assert_estimates(summary: &Summary, case: &Value) {
    assert_eq!(summary.estimates.len(), numbers(&case["coef"]).len());
    for (estimate, (expected, error)) in
        summary.estimates.iter().zip(numbers(&case["coef"]).into_iter().zip(numbers(&case["se"])))
    {
        let sign = if estimate.name.contains("MA") { -1.0 } else { 1.0 };
        assert_near(sign * estimate.value, expected, (0.01 * error).max(1e-3));
        assert_near(estimate.standard_error.unwrap(), error, 0.02 * error);
    }
}

pub(super) fn assert_forecast(forecast: &Forecast, case: &Value) {
    for (step, (expected, error)) in
        numbers(&case["forecast"]).into_iter().zip(numbers(&case["forecastSe"])).enumerate()
    {
        assert_near(forecast.median(step), expected, 0.01 * error);
        assert_near(forecast.standard_error(step) / widening(case), error, 0.01 * error);
    }
}

#[test]
fn a_logged_forecast_is_the_median_in_the_series_units() {
    let case = &cases("arima")[0];
    let mut unlogged = case["series"].clone();
    unlogged["log"] = false.into();
    let spec = ModelSpec { transform: Some(Transform::Log), ..arima([0, 1, 1], [0, 1, 1], false) };
    let forecast = fitted(&series(&unlogged), &spec).forecast(8).unwrap();
    assert_near(forecast.median(7).ln(), numbers(&case["forecast"])[7], 1e-3);
}

#[test]
fn the_search_finds_the_airline_model() {
    let case = cases("arima").iter().find(|case| case["series"]["data"] == "AirPassengers").unwrap();
    let (summary, _) = fitted(&series(&case["series"]), &automatic_arima()).diagnose();
    assert_eq!(summary.name, "ARIMA(0,1,1)(0,1,1)₁₂");
    assert_eq!(summary.equation.lines, ["(1 − B)(1 − B¹²)yₜ = (1 − 0.402B)(1 − 0.557B¹²)aₜ"]);
    assert_eq!(summary.candidates[0].name, summary.name);
    assert!(summary.candidates.len() > 10);
}
