use costcast::models::smoothing::{Damping, HoltWintersSpec, Seasonality, StartValues};
use costcast::models::{FittedModel, Method};

use super::*;
use crate::support::{assert_near, fitted};

fn holt_winters(case: &Value, weights: [Option<f64>; 3]) -> FittedModel {
    let start = &case["start"];
    let spec = HoltWintersSpec {
        seasonality: if case["type"] == "additive" { Seasonality::Additive } else { Seasonality::Multiplicative },
        weights,
        damping: Damping::Off,
        start: Some(StartValues {
            level: number(&start["level"]),
            trend: number(&start["trend"]),
            seasons: numbers(&start["season"]),
        }),
    };
    fitted(&series(&case["series"]), &Method::HoltWinters(spec).into())
}

fn sum_of_squares(model: &FittedModel) -> f64 {
    model.diagnose().1.residuals.values.iter().map(|residual| residual * residual).sum()
}

#[test]
fn holt_winters_with_given_weights() {
    for case in cases("holtWinters") {
        let model = holt_winters(case, ["alpha", "beta", "gamma"].map(|name| case[name].as_f64()));
        assert_all_exact(&model.diagnose().1.fitted.values, &case["fitted"]);
        assert_exact(sum_of_squares(&model), &case["sse"]);
        assert_all_exact(&model.forecast(9).unwrap().medians(), &case["forecast"]);
    }
}

#[test]
fn holt_winters_with_least_squares_weights() {
    for case in cases("holtWinters") {
        let (model, best) = (holt_winters(case, [None; 3]), &case["optimised"]);
        assert!(sum_of_squares(&model) <= number(&best["sse"]) * (1.0 + 1e-8));
        for (estimate, name) in model.diagnose().0.estimates.iter().zip(["alpha", "beta", "gamma"]) {
            assert_near(estimate.value, number(&best[name]), 1e-3);
            assert_eq!(estimate.remark.as_deref(), (best[name] == 1).then_some("On a bound"));
        }
    }
}
