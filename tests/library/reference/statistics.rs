use costcast::stats::{
    Adf, Correlogram, Deterministic, DieboldMariano, Kpss, LjungBox, ShapiroWilk, TTest, Window, normalized_bic,
};

use super::*;
use crate::support::assert_near;

#[test]
fn correlograms() {
    for case in cases("correlograms") {
        let found = Correlogram::new(&series(&case["series"]).values, whole(&case["lags"])).unwrap();
        assert_all_exact(&found.acf, &case["acf"]);
        assert_all_exact(&found.pacf, &case["pacf"]);
    }
}

#[test]
fn ljung_box() {
    for case in cases("ljungBox") {
        let lags = whole(&case["lags"]);
        let test = LjungBox::new(&series(&case["series"]).values, lags, lags - whole(&case["df"])).unwrap();
        assert_exact(test.statistic, &case["statistic"]);
        // R takes this p-value as one minus a probability, so it is no finer than rounding error.
        assert_near(test.p, number(&case["p"]), 1e-8 * test.p + f64::EPSILON);
    }
}

#[test]
fn shapiro_wilk() {
    for case in cases("shapiroWilk") {
        let test = ShapiroWilk::new(&series(&case["series"]).values).unwrap();
        assert_exact(test.statistic, &case["statistic"]);
        assert_exact(test.p, &case["p"]);
    }
}

#[test]
fn kpss() {
    for case in cases("kpss") {
        let test = Kpss::new(&series(&case["series"]).values, case["type"] == "trend", whole(&case["lags"])).unwrap();
        assert_exact(test.statistic, &case["statistic"]);
        assert_exact(test.critical, &case["critical5"]);
    }
}

#[test]
fn adf() {
    for case in cases("adf") {
        let around = match case["type"].as_str().unwrap() {
            "none" => Deterministic::Zero,
            "drift" => Deterministic::Level,
            _ => Deterministic::Trend,
        };
        let test = Adf::new(&series(&case["series"]).values, around, whole(&case["lags"])).unwrap();
        assert_eq!(test.count, whole(&case["n"]));
        assert_exact(test.statistic, &case["statistic"]);
        assert_exact(test.critical, &case["critical5"]);
        if around == Deterministic::Trend {
            assert_exact(test.p, &case["pTable"]);
        }
    }
}

/// Every row of tables 3 and 5 in "Energy Management through Cost Forecasting for Residential Buildings in New Zealand".
#[test]
fn normalized_bic_reproduces_the_energy_paper() {
    let holt_winters = [
        (33.205, 7.233),
        (34.311, 7.299),
        (62.506, 8.498),
        (64.989, 8.576),
        (52.405, 8.146),
        (55.473, 8.260),
        (45.577, 7.867),
        (47.836, 7.964),
        (36.083, 7.400),
        (39.374, 7.574),
    ];
    let arima = [
        (37.234, 47, 5, 7.644),
        (38.665, 47, 3, 7.556),
        (63.899, 51, 3, 8.546),
        (63.865, 51, 3, 8.545),
        (54.277, 47, 1, 8.070),
        (53.423, 47, 5, 8.366),
        (51.468, 47, 2, 8.046),
        (51.889, 47, 2, 8.062),
        (40.162, 47, 2, 7.550),
        (43.299, 47, 1, 7.618),
    ];
    for (rmse, n, k, bic) in holt_winters.map(|(rmse, bic)| (rmse, 52, 3, bic)).into_iter().chain(arima) {
        assert_near(normalized_bic(rmse, n, k), bic, 0.001);
    }
}

#[test]
fn diebold_mariano() {
    for case in cases("dieboldMariano") {
        let loss = |error: f64| error.abs().powf(number(&case["power"]));
        let differences: Vec<f64> =
            numbers(&case["e1"]).into_iter().zip(numbers(&case["e2"])).map(|(a, b)| loss(a) - loss(b)).collect();
        let window = if case["variance"] == "acf" { Window::Flat } else { Window::Bartlett };
        let test = DieboldMariano::new(&differences, whole(&case["h"]), window).unwrap();
        assert_exact(test.statistic, &case["statistic"]);
        assert_exact(test.p, &case["p"]);
    }
}

#[test]
fn pearson_and_paired_t() {
    for case in cases("pairs") {
        let (x, y) = (series(&case["x"]).values, series(&case["y"]).values);
        for (test, expected, size) in [
            (TTest::pearson(&x, &y), &case["pearson"], "r"),
            (TTest::paired(&x, &y), &case["pairedT"], "meanDifference"),
        ] {
            let test = test.unwrap();
            assert_eq!(test.degrees_of_freedom, whole(&expected["df"]));
            assert_exact(test.estimate, &expected[size]);
            assert_exact(test.statistic, &expected["statistic"]);
            assert_exact(test.p, &expected["p"]);
        }
    }
}
