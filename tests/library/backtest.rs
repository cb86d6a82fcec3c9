//! Back-tests and their verdicts.

use std::sync::Arc;

use costcast::evaluate::{Comparison, Measure, Plan, lineup, replay};
use costcast::models::smoothing::Seasonality;
use costcast::models::{Baseline, Method, ModelSpec};
use costcast::numeric::random::Random;
use costcast::report::comparison::verdict;
use costcast::series::{Period, Series};

use crate::support::*;

fn compare(series: &Series, specs: &[ModelSpec], plan: Plan) -> Comparison {
    let tracks: Vec<_> =
        specs.iter().map(|spec| (spec.label(), Arc::new(replay(series, spec, &plan, &|_| ())))).collect();
    Comparison::new(Arc::new(series.clone()), plan, &[], tracks)
}

fn baselines() -> [ModelSpec; 2] {
    [Baseline::Naive, Baseline::Drift].map(|baseline| Method::Baseline(baseline).into())
}

#[test]
fn changing_data_after_an_origin_changes_nothing_forecast_from_it() {
    let original = simulated_index(1, 48);
    let mut changed = original.clone();
    changed[40..].copy_from_slice(&[9e5, -3.0, f64::NAN, 0.0, 7.0, 7.0, 7.0, 1e-3]);
    let plan = Plan { origins: 37..43, horizon: 4, has_actual_inputs: false };
    for spec in lineup(every_model(), &quarterly(&original)) {
        let [before, after] = [&original, &changed].map(|values| replay(&quarterly(values), &spec, &plan, &|_| ()));
        assert!(before.iter().all(Result::is_ok));
        assert_eq!(before[..4], after[..4], "{spec:?}");
        assert_ne!(before[5], after[5], "{spec:?}");
    }
}

#[test]
fn scores_match_a_worked_example() {
    let series = Series::new("Cost", Period::year(2001), &[10.0, 12.0, 16.0, 17.0, 22.0, 25.0]);
    let found = compare(&series, &baselines()[..1], Plan { origins: 3..5, horizon: 2, has_actual_inputs: false });
    // Naive misses by 1 and 6 from 2003, where its past error was 3, and by 5 and 8 from 2004, where it was 7/3.
    let naive = |measure, step| found.score(&found.contenders[0], measure, step).unwrap();
    assert_near(naive(Measure::Rmse, None), 31.5_f64.sqrt(), 1e-9);
    assert_near(naive(Measure::Mae, Some(1)), 7.0, 1e-9);
    assert_near(naive(Measure::Mape, Some(0)), 50.0 * (1.0 / 17.0 + 5.0 / 22.0), 1e-9);
    assert_near(naive(Measure::Mase, None), (7.0 / 3.0 + 13.0 * 3.0 / 7.0) / 4.0, 1e-9);
    assert_eq!(found.coverage(&found.contenders[0], Some(0)), [50.0, 100.0]);
}

#[test]
fn a_clear_winner_is_named_and_one_hold_out_names_none() {
    let series = quarterly(&simulated_cost(1, 72));
    let specs = lineup(vec![holt_winters(Seasonality::Additive)], &series);
    let rolling = compare(&series, &specs, Plan::rolling(&series, 30, 4).unwrap());
    assert_eq!(verdict(&rolling, Measure::Rmse, None)[0], "Additive Holt-Winters has been the most accurate.");
    let single = compare(&series, &specs, Plan::holdout(&series, Period::quarter(2014, 4)).unwrap());
    assert_eq!(verdict(&single, Measure::Rmse, None)[0], "Too close to call.");
}

#[test]
fn equally_good_models_are_seldom_told_apart() {
    let mut random = Random::new(1);
    let called = (0..100).filter(|_| {
        // A drift of 0.15 costs naive about what estimating it costs drift.
        let values: Vec<f64> = (0..60)
            .scan(100.0, |level, _| {
                *level += 0.15 + random.normal();
                Some(*level)
            })
            .collect();
        let series = quarterly(&values);
        verdict(&compare(&series, &baselines(), Plan::rolling(&series, 20, 4).unwrap()), Measure::Mae, None)[0]
            != "Too close to call."
    });
    assert!(called.count() <= 15);
}

#[test]
fn a_model_that_cannot_fit_is_set_aside_and_a_missing_measure_is_explained() {
    let mut values = simulated_cost(1, 40);
    values.iter_mut().for_each(|value| *value -= 1960.0);
    values[38] = 0.0;
    let series = quarterly(&values);
    let found = compare(
        &series,
        &lineup(vec![holt_winters(Seasonality::Multiplicative)], &series),
        Plan::rolling(&series, 10, 4).unwrap(),
    );
    assert_eq!(
        (found.excluded[0].0.as_str(), found.contenders.len(), found.origins.len()),
        ("Multiplicative Holt-Winters", 3, 10)
    );
    assert!(verdict(&found, Measure::Mape, None)[1].starts_with("MAPE does not exist"));
    assert!(
        Plan::rolling(&series.head(10), 20, 8)
            .unwrap_err()
            .to_string()
            .starts_with("A back-test 8 quarters ahead needs 16 periods")
    );
}

#[test]
fn no_model_is_scored_on_a_mistyped_outcome() {
    let mut values = simulated_index(1, 48);
    let score = |values: &[f64]| {
        let series = quarterly(values);
        let found = compare(&series, &baselines(), Plan::rolling(&series, 8, 4).unwrap());
        found.score(&found.contenders[1], Measure::Rmse, None).unwrap()
    };
    let clean = score(&values);
    values[46] *= 10.0;
    assert_near(score(&values) / clean, 1.0, 0.15);
}
