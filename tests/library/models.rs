//! Known answers, awkward series and refusals.

use std::cell::Cell;
use std::sync::Arc;

use costcast::jobs::{Analyse, Job, Predict};
use costcast::models::arima::ArimaSpec;
use costcast::models::smoothing::{Damping, EtsSpec, HoltWintersSpec, Seasonality, Start};
use costcast::models::{Adequacy, Baseline, Method, ModelSpec, fit};
use costcast::series::{Period, Series, Transform};

use crate::support::*;

fn medians(values: &[f64], spec: &ModelSpec) -> Vec<f64> {
    fitted(&quarterly(values), spec).forecast(4).unwrap().medians()
}

#[test]
fn exact_patterns_carry_on_exactly() {
    let line: Vec<f64> = (0..30).map(|t| 40.0 + 3.0 * f64::from(t)).collect();
    let (ets, default) = (ModelSpec::from(Method::Ets(Default::default())), ModelSpec::default());
    for spec in
        [automatic_arima(), holt_winters(Seasonality::Additive), ets.clone(), default.clone(), Method::Reverting.into()]
    {
        assert_all_near(&medians(&[250.0; 24], &spec), &[250.0; 4], 1e-6);
        assert_all_near(&medians(&[0.0; 16], &spec), &[0.0; 4], 1e-9);
        assert_all_near(&medians(&line, &spec), &[130.0, 133.0, 136.0, 139.0], 1e-6);
        assert_eq!(fitted(&quarterly(&line), &spec).diagnose().1.adequacy, Adequacy::Exact);
    }
    for spec in [automatic_arima(), ets, default, Method::Theta.into()] {
        assert_all_near(&medians(&[10.0, 30.0, 20.0, 40.0].repeat(8), &spec), &[10.0, 30.0, 20.0, 40.0], 1e-5);
    }
}

#[test]
fn gaps_do_not_bend_a_forecast() {
    let mut values = simulated_cost(1, 56);
    [1, 5, 6, 30, 54].into_iter().for_each(|t| values[t] = f64::NAN);
    for spec in every_model() {
        assert_all_near(
            &medians(&values, &spec),
            &[56, 57, 58, 59].map(true_cost),
            if spec.method == Method::Theta { 40.0 } else { 25.0 },
        );
    }
}

#[test]
fn a_random_walk_with_drift_has_its_textbook_statistics() {
    // The changes are 2, 4, 1, 5 and 3: their mean is 3, and the errors are -1, 1, -2, 2 and 0.
    let model = fitted(&quarterly(&[10.0, 12.0, 16.0, 17.0, 22.0, 25.0]), &arima([0, 1, 0], [0; 3], true));
    let (summary, diagnostics) = model.diagnose();
    let errors = diagnostics.accuracy.unwrap();
    assert_eq!(summary.equation.lines, ["(1 − B)yₜ − 3.000 = aₜ"]);
    assert_near(errors.rmse, (10.0_f64 / 4.0).sqrt(), 1e-9);
    assert_near(errors.mae, 1.2, 1e-9);
    assert_near(errors.mape.unwrap(), 20.0 * (1.0 / 12.0 + 1.0 / 16.0 + 2.0 / 17.0 + 2.0 / 22.0), 1e-9);
    assert_near(diagnostics.r_squared.unwrap(), 1.0 - 10.0 / 105.2, 1e-9);
    assert_near(diagnostics.stationary_r_squared.unwrap(), 0.0, 1e-9);
    assert_near(diagnostics.normalized_bic.unwrap(), 2.5_f64.ln() + 5_f64.ln() / 5.0, 1e-9);
    assert_near(model.forecast(4).unwrap().standard_error(3), 2.0 * errors.rmse, 1e-9);
}

#[test]
fn holt_winters_starts_from_a_regression_on_all_the_data() {
    // Around the line 10 + 2t, this pattern is uncorrelated with time. With no learning, the fit is the start.
    let values: Vec<f64> = (1..=12).map(|t| 10.0 + 2.0 * t as f64 + [3.0, 3.0, -3.0, -3.0][t % 4]).collect();
    let frozen = |damping| {
        Method::HoltWinters(HoltWintersSpec { weights: [Some(0.0); 3], damping, ..Default::default() }).into()
    };
    assert_all_near(&medians(&values, &frozen(Damping::Off)), &[39.0, 35.0, 37.0, 45.0], 1e-9);
    let faded: f64 = (1..=13).map(|power| 0.5_f64.powi(power)).sum();
    assert_near(medians(&values, &frozen(Damping::Fixed(0.5)))[0], 10.0 + 2.0 * faded + 3.0, 1e-9);
}

#[test]
fn multiplicative_holt_winters_survives_a_start_line_below_zero() {
    let values: Vec<f64> = (0..64).map(|t| 1.08_f64.powi(t) * [0.9, 1.1, 1.2, 0.8][t as usize % 4]).collect();
    assert_near(medians(&values[..60], &holt_winters(Seasonality::Multiplicative))[0] / values[60], 1.0, 0.03);
}

#[test]
fn typing_the_orders_that_a_search_found_gives_its_forecast() {
    for seed in 0..10 {
        let series = quarterly(&simulated_index(seed, 60));
        let found = fitted(&series, &automatic_arima());
        let typed = fitted(&series, &found.diagnose().0.chosen.unwrap().into());
        assert_all_near(&typed.forecast(8).unwrap().medians(), &found.forecast(8).unwrap().medians(), 1e-6);
    }
}

#[test]
fn a_search_keeps_what_is_typed_and_reports_each_candidate() {
    let spec = ArimaSpec { plain: [Some(2), Some(1), None], seasonal: [None, Some(0), Some(0)], constant: Some(false) };
    let reports = Cell::new(0);
    let model =
        fit(&quarterly(&simulated_index(1, 60)), &Method::Arima(spec).into(), &|_| reports.set(reports.get() + 1));
    let candidates = model.unwrap().diagnose().0.candidates;
    assert!(candidates.len() > 3 && candidates.len() == reports.get());
    assert!(candidates.iter().all(|tried| tried.name.starts_with("ARIMA(2,1,") && !tried.name.contains("constant")));
}

#[test]
fn a_hold_out_is_forecast_from_the_training_data_alone() {
    let analyse = |values: &[f64]| {
        let (series, cutoff) = (Arc::new(quarterly(values)), Some(Period::quarter(2002, 2)));
        Analyse { series, spec: arima([0, 1, 0], [0; 3], true), cutoff, horizon: 1, scenarios: Vec::new() }
            .run(&|_| ())
            .unwrap()
            .holdout
            .unwrap()
    };
    let holdout = analyse(&[10.0, 12.0, 16.0, 17.0, 22.0, 25.0, 25.0, f64::NAN, 38.0]);
    assert_all_near(&holdout.forecast.medians(), &[28.0, 31.0, 34.0], 1e-9);
    assert_near(holdout.accuracy.unwrap().rmse, 12.5_f64.sqrt(), 1e-9);

    let from_a_gap = analyse(&[10.0, 13.0, 17.0, 18.0, 22.0, f64::NAN, 99.0]).forecast;
    assert_eq!(from_a_gap.period(0), Period::quarter(2002, 3));
    assert_near(from_a_gap.median(0), 28.0, 1e-9);
}

#[test]
fn refusals_name_the_cause_and_the_remedy() {
    let mut values = simulated_cost(1, 24);
    values[5] = 0.0;
    let (series, logged) = (quarterly(&values), ModelSpec { transform: Some(Transform::Log), ..automatic_arima() });
    assert_eq!(refusal(&series, &logged), "Logs need values above zero, but 2002Q2 is 0. Turn logs off.");
    assert_eq!(
        refusal(&series, &holt_winters(Seasonality::Multiplicative)),
        "A multiplicative model needs values above zero, but 2002Q2 is 0. Use the additive form."
    );
    assert_eq!(
        refusal(&series.head(7), &holt_winters(Seasonality::Additive)),
        "Holt-Winters needs at least 8 values here, and has 7. Use more data or a simpler model."
    );
    assert_eq!(refusal(&series, &arima([13, 0, 0], [0; 3], true)), "The order p is 13, but must be from 0 to 12.");
    let annual = Series::new("Cost", Period::year(2001), &values);
    assert_eq!(
        refusal(&annual, &arima([0; 3], [1, 0, 0], true)),
        "A seasonal order is 1, but must be 0, as this series has no season."
    );

    values.iter_mut().skip(2).step_by(4).for_each(|value| *value = f64::NAN);
    assert!(
        refusal(&quarterly(&values), &arima([0, 1, 1], [0, 1, 0], false)).starts_with("One season has too few values")
    );
}

#[test]
fn the_baselines_and_theta_do_what_their_names_say() {
    let values = [10.0, 30.0, 20.0, 40.0, 14.0, 33.0, 25.0, 45.0];
    let baseline = |baseline| medians(&values, &Method::Baseline(baseline).into());
    assert_all_near(&baseline(Baseline::Naive), &[45.0; 4], 1e-9);
    assert_all_near(&baseline(Baseline::SeasonalNaive), &[14.0, 33.0, 25.0, 45.0], 1e-9);
    assert_all_near(&baseline(Baseline::Drift), &[50.0, 55.0, 60.0, 65.0], 1e-9);
    let line: Vec<f64> = (1..=12).map(|t| 4.0 * f64::from(t)).collect();
    assert_all_near(&medians(&line, &Method::Theta.into()), &[50.0, 52.0, 54.0, 56.0], 1e-3);
}

#[test]
fn a_handful_of_rising_values_is_not_forecast_to_fall() {
    for values in [&[100.0, 104.0, 109.0][..], &[100.0, 104.0, 109.0, 115.0], &[8200.0, 8350.0, 9900.0, 9750.0, 9810.0]]
    {
        for spec in [automatic_arima(), ModelSpec::default()] {
            let (next, last) = (medians(values, &spec)[0], values[values.len() - 1]);
            assert!((0.99..1.1).contains(&(next / last)), "{next} after {values:?} from {spec:?}");
        }
    }
}

#[test]
fn gaps_do_not_hide_a_pattern_from_ljung_box() {
    let mut values = simulated_index(3, 160);
    let test = |values: &[f64]| {
        fitted(&quarterly(values), &arima([0; 3], [0; 3], true)).diagnose().1.ljung_box.unwrap().statistic
    };
    let complete = test(&values);
    values.iter_mut().skip(1).step_by(3).for_each(|value| *value = f64::NAN);
    assert_near(test(&values) / complete, 0.5, 0.1);
}

#[test]
fn a_poor_holt_winters_start_is_pointed_out_and_can_be_avoided() {
    let series = quarterly(&simulated_index(1, 160));
    let (summary, paper) = fitted(&series, &holt_winters(Seasonality::Additive)).diagnose();
    assert!(summary.warnings[0].starts_with("The start values fit badly"));
    let spec = HoltWintersSpec { start: Start::FirstYears, ..Default::default() };
    let (summary, early) = fitted(&series, &Method::HoltWinters(spec).into()).diagnose();
    assert!(summary.warnings.is_empty() && early.accuracy.unwrap().rmse < 0.7 * paper.accuracy.unwrap().rmse);
}

#[test]
fn the_form_that_ets_chooses_gives_the_same_fit_when_typed() {
    for seed in 0..200 {
        let mut random = costcast::numeric::random::Random::new(seed);
        let falling: Vec<f64> = (0..16).map(|t| 900.0 * (0.5 * random.normal() - 0.2 * f64::from(t)).exp()).collect();
        let series = Series::new("Use", Period::year(2001), &falling);
        let searched = fitted(&series, &Method::Ets(EtsSpec::default()).into()).summary();
        let typed = fitted(&series, &searched.chosen.unwrap().into()).summary();
        assert_eq!(typed.likelihood.unwrap().aicc, searched.likelihood.unwrap().aicc, "seed {seed}");
    }
}

#[test]
fn a_plain_forecast_carries_the_same_warnings_as_a_full_analysis() {
    let spiked: Vec<f64> = (0..24).map(|t| if t % 7 == 2 { 1e5 } else { 100.0 + f64::from(t) }).collect();
    let logged = ModelSpec { transform: Some(Transform::Log), ..arima([0, 1, 0], [0, 0, 0], false) };
    for (values, spec, words) in [
        (simulated_cost(1, 40), arima([0, 2, 1], [0, 1, 0], false), "More than two differences"),
        (spiked, logged, "runs far beyond"),
    ] {
        let series = Arc::new(quarterly(&values));
        let plain = Predict { series: series.clone(), spec: spec.clone(), horizon: 8 }.run(&|_| ()).unwrap();
        let full = Analyse { series, spec, cutoff: None, horizon: 8, scenarios: Vec::new() }.run(&|_| ()).unwrap();
        assert!(plain.cautions.iter().any(|caution| caution.contains(words)), "{:?}", plain.cautions);
        assert!(full.summary.warnings.iter().all(|warning| plain.cautions.contains(warning)));
    }
}

#[test]
fn data_that_ended_long_ago_are_pointed_out() {
    let series = Arc::new(quarterly(&simulated_cost(1, 40)));
    let found = Analyse { series, spec: ModelSpec::default(), cutoff: None, horizon: 8, scenarios: Vec::new() }
        .run(&|_| ())
        .unwrap();
    let cautions = |year| costcast::report::forecast::cautions(&found, Some(jiff::civil::date(year, 9, 1)));
    assert_eq!(cautions(2011), [""; 0]);
    assert!(cautions(2012)[0].starts_with("The data end in 2010Q4"));
}
