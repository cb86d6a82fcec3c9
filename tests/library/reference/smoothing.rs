use costcast::models::smoothing::{Damping, EtsSpec, HoltWintersSpec, Seasonality, Start, StartValues, Trend};
use costcast::models::{FittedModel, Method};

use super::*;
use crate::support::{assert_near, fitted};

fn holt_winters(case: &Value, weights: [Option<f64>; 3]) -> FittedModel {
    let start = &case["start"];
    let spec = HoltWintersSpec {
        seasonality: if case["type"] == "additive" { Seasonality::Additive } else { Seasonality::Multiplicative },
        weights,
        damping: Damping::Off,
        start: Start::Given(StartValues {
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

#[test]
fn ets_likelihoods_reach_the_floors() {
    for case in cases("ets") {
        let letters: Vec<char> = case["model"].as_str().unwrap().chars().collect();
        let kind = |letter: char| {
            (letter != 'N').then_some(if letter == 'A' { Seasonality::Additive } else { Seasonality::Multiplicative })
        };
        let trend = kind(letters[1])
            .map_or(Trend::None, |_| if case["damped"] == true { Trend::Damped } else { Trend::Linear });
        let spec = EtsSpec { errors: kind(letters[0]), trend: Some(trend), season: Some(kind(letters[2])) };
        let summary = fitted(&series(&case["series"]), &Method::Ets(spec).into()).summary();
        let (found, floor) = (summary.likelihood.unwrap(), number(&case["loglik"]));
        println!("{}: {} against {floor}", summary.name, found.log_likelihood);
        // A likelihood far above R's would mean a different formula, and not a better optimum.
        assert!((floor..floor + 10.0).contains(&found.log_likelihood));
        let (n, k) = (number(&case["n"]), number(&case["k"]));
        assert_near(found.aicc.unwrap() + 2.0 * found.log_likelihood, 2.0 * k * n / (n - k - 1.0), 1e-9);
    }
}
