use std::sync::Arc;

use costcast::models::arima::ArimaSpec;
use costcast::models::inputs::Input;
use costcast::models::transfer::{TransferSpec, prewhiten};
use costcast::models::{Method, ModelSpec};
use costcast::series::Transform;
use costcast::stats::CrossCorrelogram;

use super::*;
use crate::support::{assert_all_near, assert_near, fitted};

/// Series M's model, with the input as it is: not logged, centred or adjusted.
fn model(case: &Value, edit: impl FnOnce(&mut Input)) -> ModelSpec {
    let plain = Some(Transform::Plain);
    let mut input = Input {
        transform: plain,
        is_centred: false,
        is_adjusted: false,
        ..Input::series(Arc::new(series(&case["x"])))
    };
    edit(&mut input);
    let noise = ArimaSpec::exactly([0, 0, 1], [0; 3], true);
    ModelSpec {
        method: Method::Transfer(TransferSpec { noise, has_parameter_error: false }),
        transform: plain,
        inputs: vec![input],
        rulings: Vec::new(),
    }
}

fn all_lags(ccf: &CrossCorrelogram) -> Vec<f64> {
    (-10..=10).map(|lag| ccf.at(lag)).collect()
}

#[test]
fn cross_correlations() {
    for case in cases("ccf") {
        let found = CrossCorrelogram::new(&series(&case["x"]).values, &series(&case["y"]).values, 10).unwrap();
        assert_all_exact(&all_lags(&found), &case["r"]);
    }
}

#[test]
fn prewhitened_cross_correlations_suggest_box_and_jenkins_lags() {
    for case in cases("prewhitenedCcf") {
        let spec = model(case, |input| input.own_orders = ["ar", "ma"].map(|part| Some(numbers(&case[part]).len())));
        let found = prewhiten(&series(&case["y"]), &spec).unwrap();
        assert_all_near(&all_lags(&found.ccf), &numbers(&case["r"]), 1e-4);
        assert_eq!(found.suggested.unwrap().to_array(), [3, 1, 0], "{}", found.reason);
    }
}

/// The filter starts from zero once the input's lags exist, and earlier outputs are dropped.
#[test]
fn series_m() {
    let case = cases("transfer").iter().find(|case| case["start"] == "drop").unwrap();
    let model = fitted(&series(&case["y"]), &model(case, |input| input.lags = [3, 1, 0].map(Some)));
    let (summary, diagnostics) = model.diagnose();
    let (n, k) = (whole(&case["n"]), whole(&case["k"]) - 1);
    assert_eq!((diagnostics.count, summary.parameters, summary.estimates.len()), (n, k, k));
    assert_near(summary.likelihood.unwrap().log_likelihood, number(&case["loglik"]), 1e-3);
    super::arima::assert_estimates(&summary, case);
    super::arima::assert_forecast(&model.forecast(3).unwrap(), case);
}
