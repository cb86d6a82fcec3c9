//! The default forecast.

use costcast::models::anomalies::AnomalyKind;
use costcast::models::{FittedModel, Level, ModelSpec};
use costcast::numeric::random::Random;
use costcast::series::Period;

use crate::support::*;

fn auto(values: &[f64]) -> FittedModel {
    fitted(&quarterly(values), &ModelSpec::default())
}

fn year_ahead(model: &FittedModel) -> f64 {
    model.forecast(4).unwrap().median(3)
}

fn found(model: &FittedModel) -> Vec<(String, AnomalyKind, bool)> {
    model.anomalies().iter().map(|anomaly| (anomaly.period.to_string(), anomaly.kind, anomaly.is_adjusted)).collect()
}

#[test]
fn it_is_the_weighted_average_of_the_members_that_it_shows() {
    let model = auto(&simulated_index(1, 60));
    let (members, forecasts) = (model.summary().members, model.member_forecasts(8).unwrap());
    assert_eq!(members.len(), 4);
    assert_near(members.iter().map(|member| member.weight).sum(), 1.0, 1e-12);
    let average = members.iter().zip(&forecasts).map(|(member, own)| member.weight * own.median(7)).sum();
    assert_near(model.forecast(8).unwrap().median(7), average, 1e-9);
    assert_near(model.forecast(40).unwrap().quantile(7, 0.9), model.forecast(8).unwrap().quantile(7, 0.9), 1e-9);
}

#[test]
fn a_mistyped_value_anywhere_does_not_bend_it() {
    for (seed, simulate) in [(1, simulated_cost as fn(u64, usize) -> Vec<f64>), (2, simulated_index)] {
        let clean = simulate(seed, 40);
        let expected = year_ahead(&auto(&clean));
        for t in [0, 1, 2, 20, 37, 38, 39] {
            for factor in [10.0, 0.1, 0.0, -1.0] {
                let mut values = clean.clone();
                values[t] *= factor;
                let model = auto(&values);
                // Losing the latest value loses the news in it.
                assert_near(year_ahead(&model) / expected, 1.0, if t == 39 { 0.03 } else { 0.02 });
                assert_eq!(
                    model.anomalies().iter().map(|anomaly| anomaly.value).collect::<Vec<_>>(),
                    [values[t]],
                    "{t} × {factor}"
                );
            }
        }
    }
}

#[test]
fn a_real_surge_is_kept() {
    let clean = simulated_index(3, 48);
    for surge in [&[1.25][..], &[1.3, 1.3], &[1.08, 1.18, 1.3, 1.4], &[1.4; 9]] {
        let mut values = clean.clone();
        values[48 - surge.len()..].iter_mut().zip(surge).for_each(|(value, factor)| *value *= factor);
        let model = auto(&values);
        assert!(model.anomalies().iter().all(|anomaly| !anomaly.is_adjusted), "{surge:?}");
        assert!(year_ahead(&model) > 0.98 * values[47], "{surge:?}");
    }
}

#[test]
fn a_rebasing_is_not_read_as_a_trend_and_the_user_can_overrule_that() {
    let mut values = simulated_index(4, 48);
    let expected = year_ahead(&auto(&values));
    values[..30].iter_mut().for_each(|value| *value *= 10.0);
    let model = auto(&values);
    assert_eq!(found(&model), [("2008Q3".into(), AnomalyKind::LevelShift, true)]);
    assert_near(year_ahead(&model) / expected, 1.0, 0.005);

    let overruled = ModelSpec { rulings: vec![(Period::quarter(2008, 3), false)], ..ModelSpec::default() };
    let model = fitted(&quarterly(&values), &overruled);
    assert_eq!(found(&model), [("2008Q3".into(), AnomalyKind::LevelShift, false)]);
    assert!(year_ahead(&model) != year_ahead(&auto(&values)) && year_ahead(&model) > 0.9 * expected);
}

#[test]
fn ordinary_series_are_left_alone() {
    let flagged = (0..100).filter(|&seed| !auto(&simulated_cost(seed, 8 + seed as usize / 2)).anomalies().is_empty());
    assert!(flagged.count() <= 2);
    let yearly_peak: Vec<f64> = (0..10).map(|t| if t % 4 == 1 { 900.0 } else { 100.0 } + f64::from(t)).collect();
    assert_eq!(found(&auto(&yearly_peak)), []);
    let mostly_zero = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 14.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0].repeat(3);
    assert_eq!(found(&auto(&mostly_zero)), []);
}

#[test]
fn a_positive_series_never_gets_a_negative_bound() {
    let mut random = Random::new(1);
    let falling: Vec<f64> = (0..30).map(|t| 100.0 - 3.2 * f64::from(t) + random.normal()).collect();
    let wild: Vec<f64> = (0..30).map(|_| (2.0 * random.normal()).exp()).collect();
    for values in [falling, wild] {
        let forecast = auto(&values).forecast(40).unwrap();
        assert!(forecast.steps().all(|step| forecast.median(step) > 0.0 && forecast.quantile(step, 0.0005) >= 0.0));
        assert!(forecast.paths(200, 1).concat().iter().all(|&value| value >= 0.0));
    }
}

#[test]
fn sample_paths_follow_the_intervals_and_move_as_wholes() {
    for spec in [ModelSpec::default(), arima([0, 1, 0], [0; 3], true)] {
        let forecast = fitted(&quarterly(&simulated_index(5, 60)), &spec).forecast(8).unwrap();
        let paths = forecast.paths(10_000, 7);
        assert_eq!(paths[..5], forecast.paths(5, 7));
        let share = |test: &dyn Fn(&Vec<f64>) -> bool| paths.iter().filter(|path| test(path)).count() as f64 / 10_000.0;
        for probability in [0.025, 0.1, 0.5, 0.9, 0.975] {
            assert_near(share(&|path| path[7] < forecast.quantile(7, probability)), probability, 0.012);
        }
        // Independent steps would be on the same side of their medians only half the time.
        assert!(share(&|path| (path[6] > forecast.median(6)) == (path[7] > forecast.median(7))) > 0.85);
    }
}

#[test]
fn its_intervals_cover_about_as_stated_where_growth_reverts_to_a_steady_amount() {
    let (mut covered, mut count) = ([0.0; 2], 0.0);
    for seed in 0..200 {
        let values: Vec<f64> = simulated_index(seed, 56).iter().map(|value| 1000.0 * (value.ln() - 5.0)).collect();
        let forecast = auto(&values[..48]).forecast(8).unwrap();
        for step in forecast.steps() {
            count += 1.0;
            for (covered, (low, high)) in
                covered.iter_mut().zip(Level::USUAL.map(|level| forecast.interval(step, level)))
            {
                *covered += f64::from((low..high).contains(&values[48 + step]));
            }
        }
    }
    assert_near(covered[0] / count, 0.82, 0.06);
    assert_near(covered[1] / count, 0.96, 0.03);
}

#[test]
fn slips_are_found_in_short_series_and_do_not_hide_each_other() {
    let cases: [(usize, &[usize]); 6] =
        [(6, &[3]), (10, &[6]), (12, &[11]), (40, &[37, 39]), (40, &[34, 38]), (40, &[20, 21])];
    for (length, slips) in cases {
        let mut values = simulated_index(6, length);
        let expected = year_ahead(&auto(&values));
        slips.iter().for_each(|&t| values[t] *= 10.0);
        assert_near(year_ahead(&auto(&values)) / expected, 1.0, 0.03);
    }
}

#[test]
fn modest_slips_close_together_are_each_found() {
    let cases: [&[(usize, f64)]; 8] = [
        &[(55, 1.3), (57, 1.3)],
        &[(54, 1.3), (57, 0.7)],
        &[(56, 1.8), (57, 0.5)],
        &[(50, 1.5), (54, 0.6), (58, 2.0)],
        &[(53, 1.8), (57, 1.8)],
        &[(55, 1.8), (59, 2.0)],
        &[(58, 1.8), (59, 0.55)],
        &[(54, 0.6), (55, 1.5), (58, 1.8)],
    ];
    for (seed, slips) in (0..5).flat_map(|seed| cases.map(|slips| (seed, slips))) {
        let mut values = simulated_index(seed, 60);
        let expected = year_ahead(&auto(&values));
        slips.iter().for_each(|&(t, factor)| values[t] *= factor);
        let model = auto(&values);
        let adjusted = model.anomalies().iter().filter(|anomaly| anomaly.is_adjusted).map(|anomaly| anomaly.value);
        assert!(adjusted.eq(slips.iter().map(|&(t, _)| values[t])), "{seed}: {slips:?} gave {:?}", found(&model));
        assert_near(year_ahead(&model) / expected, 1.0, 0.04);
    }
}

#[test]
fn a_peak_that_has_come_three_years_running_is_a_new_season() {
    let mut values = simulated_index(1, 60);
    [49, 53, 57].iter().for_each(|&t| values[t] *= 1.8);
    assert_eq!(found(&auto(&values)), []);
}

fn replaced(values: &[f64]) -> usize {
    auto(values).anomalies().iter().filter(|anomaly| anomaly.is_adjusted).count()
}

#[test]
fn three_slips_are_found_in_seven_years() {
    for seed in 0..5 {
        let mut values = simulated_index(seed, 28);
        [(21, 0.6), (24, 1.5), (26, 1.5)].iter().for_each(|&(t, factor)| values[t] *= factor);
        assert_eq!(replaced(&values), 3, "{seed}");
    }
}

#[test]
fn growing_peaks_yearly_price_steps_and_uneven_winters_are_real() {
    for seed in 0..5 {
        let [mut peaks, mut steps, mut winters] = [(); 3].map(|()| simulated_index(seed, 40));
        [(30, 1.2), (34, 1.45), (38, 1.7)].iter().for_each(|&(t, factor)| peaks[t] *= factor);
        steps[35..].iter_mut().for_each(|value| *value *= 1.4);
        steps[39] *= 1.4;
        let cold = [2.0, 1.7, 2.3, 1.8, 2.9, 2.1, 1.6, 2.4, 1.4, 2.2];
        winters.iter_mut().skip(2).step_by(4).zip(cold).for_each(|(value, factor)| *value *= factor);
        assert_eq!([replaced(&peaks), replaced(&steps), replaced(&winters)], [0; 3], "{seed}");
    }
}

#[test]
fn a_latest_jump_moves_the_level_without_becoming_a_growth_rate() {
    for seed in 0..20 {
        let mut values = simulated_index(seed, 48);
        values[47] *= 1.25;
        let model = auto(&values);
        assert!((0.95..1.35).contains(&(model.forecast(8).unwrap().median(7) / values[47])));
        assert!(model.cautions(&model.forecast(1).unwrap())[0].starts_with("Check the latest value"));
    }
}

#[test]
fn swapped_digits_in_the_latest_value_are_a_slip() {
    let mut values = simulated_index(1, 60);
    let expected = year_ahead(&auto(&values));
    values[59] *= 6226.0 / 2626.0;
    assert_near(year_ahead(&auto(&values)) / expected, 1.0, 0.02);
}

#[test]
fn wide_seasonal_swings_are_not_slips() {
    let mut random = Random::new(1);
    let values: Vec<f64> =
        (0..56).map(|t| [4400.0, 1700.0, 800.0, 2500.0][t % 4] * (1.0 + 0.03 * random.normal())).collect();
    assert_eq!(found(&auto(&values)), []);
}

#[test]
fn a_ruling_can_name_a_value_that_was_not_flagged() {
    let spec = ModelSpec { rulings: vec![(Period::quarter(2003, 1), true)], ..ModelSpec::default() };
    assert_eq!(
        found(&fitted(&quarterly(&simulated_index(1, 40)), &spec)),
        [("2003Q1".into(), AnomalyKind::Outlier, true)]
    );
}

#[test]
fn a_few_values_in_line_do_not_give_certainty() {
    let (low, high) = auto(&[100.0, 102.0, 104.0, 106.0]).forecast(8).unwrap().interval(7, Level::USUAL[1]);
    assert!(low < 110.0 && high > 134.0);
}
