//! Transfer functions, on simulations whose truth is known.

use std::sync::Arc;

use costcast::evaluate::{Plan, ladder, replay};
use costcast::models::inputs::{Assumption, Event, Input, Scenario};
use costcast::models::transfer::prewhiten;
use costcast::models::{Level, Method, ModelSpec};
use costcast::numeric::random::Random;
use costcast::report::inputs::effect;
use costcast::series::{Period, Series};

use crate::support::*;

const WARM_UP: usize = 30;

/// The growth rates of an input that keeps 60% of each from one period to the next.
fn growth(random: &mut Random, length: usize) -> Vec<f64> {
    let mut rate = 0.0;
    let mut next = |_| {
        rate = 0.6 * rate + 0.015 * random.normal();
        rate
    };
    (0..length + WARM_UP).map(&mut next).collect()
}

fn levels(name: &str, growth: &[f64]) -> Series {
    let mut level = 100.0;
    let mut grow = |rate: &f64| {
        level *= f64::exp(0.008 + rate);
        level
    };
    Series { name: name.into(), ..quarterly(&growth[WARM_UP..].iter().map(&mut grow).collect::<Vec<_>>()) }
}

/// A cost driven by each input with its (delay, ω, δ₁, δ₂), and those inputs, named a, b and so on.
fn simulate(seed: u64, length: usize, links: &[(usize, f64, f64, f64)]) -> (Series, Vec<Series>) {
    let mut random = Random::new(seed);
    let mut cost: Vec<f64> = (0..length + WARM_UP).map(|_| 0.004 * random.normal()).collect();
    let mut inputs = Vec::new();
    for (&(delay, omega, near, far), name) in links.iter().zip(["a", "b", "c"]) {
        let (rates, mut effects) = (growth(&mut random, length), [0.0; 2]);
        for (cost, rate) in cost[delay..].iter_mut().zip(&rates) {
            effects = [omega * rate + near * effects[0] + far * effects[1], effects[0]];
            *cost += effects[0];
        }
        inputs.push(levels(name, &rates));
    }
    (levels("Cost", &cost), inputs)
}

fn driven(method: Method, inputs: &[Series]) -> ModelSpec {
    ModelSpec { inputs: inputs.iter().cloned().map(Arc::new).map(Input::series).collect(), ..method.into() }
}

fn transfer(inputs: &[Series]) -> ModelSpec {
    driven(Method::Transfer(Default::default()), inputs)
}

fn estimate(summary: &costcast::models::Summary, name: &str) -> f64 {
    summary.estimates.iter().find(|estimate| estimate.name == name).unwrap().value
}

#[test]
fn an_effect_that_fades_in_waves_is_recovered() {
    let (cost, inputs) = simulate(1, 300, &[(2, 0.4, 0.9, -0.5)]);
    let summary = fitted(&cost, &transfer(&inputs)).summary();
    assert_eq!(summary.influences[0].input.lags, [2, 2, 0].map(Some));
    assert_all_near(&["ω₀: a", "δ₁: a", "δ₂: a"].map(|name| estimate(&summary, name)), &[0.4, 0.9, -0.5], 0.05);
}

#[test]
fn two_inputs_get_their_own_delays_and_a_useless_one_is_left_out() {
    let (cost, inputs) = simulate(2, 160, &[(1, 0.2, 0.6, 0.0), (4, 0.35, 0.0, 0.0), (0, 0.0, 0.0, 0.0)]);
    let summary = fitted(&cost, &transfer(&inputs)).summary();
    assert_eq!(
        summary.influences.iter().map(|own| own.input.lags).collect::<Vec<_>>(),
        [[1, 1, 0].map(Some), [4, 0, 0].map(Some), [None; 3]]
    );
    assert_all_near(&["ω₀: a", "δ₁: a", "ω₀: b"].map(|name| estimate(&summary, name)), &[0.2, 0.6, 0.35], 0.05);

    let words = |index: usize| effect(&summary.influences[index], "cost", summary.transform, cost.frequency());
    let percent = 100.0 * (1.1_f64.powf(estimate(&summary, "ω₀: b")) - 1.0);
    assert_eq!(
        words(1),
        format!("A lasting 10% rise in b goes with a {percent:.1}% rise in cost, starting after 4 quarters.")
    );
    assert_eq!(words(2), "c was left out: the data show no effect of it.");
}

#[test]
fn intervals_cover_as_stated_before_and_after_the_inputs_must_be_forecast() {
    const TRIALS: u64 = 250;
    let mut covered = [[0.0; 2]; 2];
    for seed in 0..TRIALS {
        let (cost, inputs) = simulate(seed, 108, &[(2, 0.5, 0.0, 0.0)]);
        let mut spec = transfer(&inputs).known_at(cost.start.after(99));
        spec.inputs[0].lags = [2, 0, 0].map(Some);
        let forecast = fitted(&cost.head(100), &spec).forecast(8).unwrap();
        // By the eighth step, the input's own error is most of the total.
        assert!(forecast.standard_error(7) > 4.0 * forecast.standard_error(0));
        for (covered, step) in covered.iter_mut().zip([1, 7]) {
            for (share, (low, high)) in covered.iter_mut().zip(Level::USUAL.map(|level| forecast.interval(step, level)))
            {
                *share += f64::from((low..high).contains(&cost.values[100 + step])) / TRIALS as f64;
            }
        }
    }
    for [narrow, wide] in covered {
        assert_near(narrow, 0.8, 0.06);
        assert_near(wide, 0.95, 0.04);
    }
}

#[test]
fn inputs_may_start_and_end_at_other_periods() {
    let (cost, inputs) = simulate(3, 120, &[(2, 0.5, 0.0, 0.0)]);
    let part = |series: &Series, from: usize, to: usize| {
        Series::new(&series.name, series.start.after(from), &series.values[from..to])
    };
    let model = |from, to| fitted(&part(&cost, 10, 110), &transfer(&[part(&inputs[0], from, to)]));
    let spread = |from, to| model(from, to).forecast(8).unwrap().standard_error(7);
    assert!(spread(0, 116) < 0.5 * spread(0, 110) && spread(0, 110) < spread(0, 106));
    assert_eq!([0, 10, 40].map(|from| model(from, 110).diagnose().1.count), [99, 97, 67]);
    assert_near(model(40, 120).forecast(8).unwrap().median(7) / cost.values[117], 1.0, 0.03);
}

#[test]
fn scenarios_move_the_forecast_by_the_effect_and_only_after_the_delay() {
    let (cost, inputs) = simulate(4, 200, &[(2, 0.5, 0.0, 0.0)]);
    let mut spec = transfer(&inputs);
    spec.inputs[0].lags = [2, 0, 0].map(Some);
    let model = fitted(&cost, &spec);
    let under = |assumption| {
        model.forecast_under(8, &Scenario { name: String::new(), assumptions: vec![("a".into(), assumption)] })
    };
    let (base, shocked) = (model.forecast(8).unwrap(), under(Assumption::Shock(10.0, 0)).unwrap());
    let ratios: Vec<f64> = base.steps().map(|step| shocked.median(step) / base.median(step)).collect();
    let lift = 1.1_f64.powf(estimate(&model.summary(), "ω₀: a"));
    assert_all_near(&ratios, &[1.0, 1.0, lift, lift, lift, lift, lift, lift], 1e-3);

    let typed = (1..=8).map(|step| inputs[0].values[199] * 1.2_f64.powf(f64::from(step) / 4.0)).collect();
    let (typed, grown) = (under(Assumption::Values(typed)).unwrap(), under(Assumption::Growth(20.0)).unwrap());
    assert_all_near(&typed.medians(), &grown.medians(), 1e-6);
    assert!(typed.standard_error(7) < 0.5 * base.standard_error(7));
    assert!(under(Assumption::Values(vec![-1.0])).unwrap_err().to_string().contains("“a” is modelled in logs"));
}

#[test]
fn events_are_measured_and_one_outside_the_data_is_left_out() {
    let (mut cost, _) = simulate(5, 80, &[]);
    cost.values[40..].iter_mut().for_each(|value| *value *= 1.05);
    cost.values[60] *= 0.9;
    let events = [(Event::Step, 40), (Event::Pulse, 60), (Event::Ramp, 90)]
        .map(|(event, t)| Input::event(event, cost.start.after(t)));
    let summary = fitted(&cost, &ModelSpec { inputs: events.into(), ..transfer(&[]) }).summary();
    assert_all_near(
        &["ω₀: Step at 2011Q1", "ω₀: Pulse at 2016Q1"].map(|name| estimate(&summary, name).exp()),
        &[1.05, 0.9],
        0.01,
    );
    assert!(summary.influences[2].response.is_none());
}

#[test]
fn feedback_is_warned_of() {
    let (cost, inputs) = simulate(6, 120, &[(2, 0.5, 0.0, 0.0)]);
    assert_eq!(prewhiten(&cost, &transfer(&inputs)).unwrap().suggested.unwrap().delay, 2);
    assert!(prewhiten(&inputs[0], &transfer(&[cost])).unwrap().feedback.unwrap().contains("−2"));
}

#[test]
fn the_default_uses_a_good_input_and_ignores_a_useless_one() {
    let (cost, inputs) = simulate(7, 80, &[(3, 0.5, 0.0, 0.0), (0, 0.0, 0.0, 0.0)]);
    let default = |inputs: &[Series]| fitted(&cost, &driven(Method::default(), inputs));
    assert_eq!(default(&inputs[..1]).summary().members[0].weight, 0.75);
    let slump = Scenario { name: String::new(), assumptions: vec![("a".into(), Assumption::Shock(-19.0, 0))] };
    let [base, slumped] = [Scenario::default(), slump]
        .map(|scenario| default(&inputs[..1]).forecast_under(8, &scenario).unwrap().median(7));
    assert_near(slumped / base, 0.9, 0.015);
    assert_eq!(default(&inputs[1..]).forecast(8).unwrap().medians(), default(&[]).forecast(8).unwrap().medians());
}

#[test]
fn a_back_test_knows_the_inputs_future_only_when_told_to() {
    let (cost, inputs) = simulate(8, 70, &[(1, 0.5, 0.0, 0.0), (2, 0.3, 0.0, 0.0)]);
    let mut changed = inputs.clone();
    changed[0].values[60..].iter_mut().for_each(|value| *value *= 1.3);
    for method in [Method::default(), Method::Transfer(Default::default())] {
        let track = |inputs: &[Series], has_actual_inputs| {
            replay(
                &cost,
                &driven(method.clone(), inputs),
                &Plan { origins: 60..61, horizon: 4, has_actual_inputs },
                &|_| (),
            )
        };
        assert_eq!(track(&inputs, false), track(&changed, false));
        assert_ne!(track(&inputs, true), track(&changed, true));
    }
    let rungs: Vec<String> = ladder(&[transfer(&inputs)], &cost).iter().map(ModelSpec::label).collect();
    assert_eq!(
        rungs,
        [
            "Automatic ARIMA, in logs",
            "Transfer function with a",
            "Transfer function with b",
            "Transfer function with a and b"
        ]
    );
}

#[test]
fn an_unusable_input_is_named() {
    let (cost, inputs) = simulate(9, 60, &[(1, 0.5, 0.0, 0.0)]);
    let named = |name: &str, values: &[f64]| Series { name: name.into(), ..quarterly(values) };
    let doubled: Vec<f64> = inputs[0].values.iter().map(|value| 2.0 * value).collect();
    let faults = [
        (vec![inputs[0].head(9)], "Input “a”: it shares 9 quarters with “Cost”, and needs 12."),
        (vec![named("flat", &[5.0; 60])], "Input “flat”: it is constant"),
        (vec![inputs[0].clone(), named("twin", &doubled)], "The inputs “a” and “twin” move identically"),
        (
            vec![named("copy", &cost.values.iter().map(|value| value / 7.0).collect::<Vec<_>>())],
            "Input “copy”: it is a copy of “Cost”",
        ),
        (
            vec![Series::new("yearly", Period::year(2001), &doubled)],
            "Input “yearly”: it is annual, but must be quarterly",
        ),
    ];
    for (inputs, start) in faults {
        for spec in [transfer(&inputs), driven(Method::default(), &inputs)] {
            assert!(refusal(&cost, &spec).starts_with(start), "{}", refusal(&cost, &spec));
        }
    }
}

#[test]
fn the_default_measures_an_event_in_full_and_is_not_moved_by_an_empty_one() {
    let (clean, _) = simulate(10, 80, &[]);
    let default = |series: &Series, events: &[(Event, usize)]| {
        let inputs = events.iter().map(|&(event, t)| Input::event(event, series.start.after(t))).collect();
        fitted(series, &ModelSpec { inputs, ..ModelSpec::default() })
    };
    let ahead = |series: &Series, events| default(series, events).forecast(4).unwrap().median(3);
    let (mut locked_down, mut taxed) = (clean.clone(), clean.clone());
    locked_down.values[79] *= 0.8;
    taxed.values[40..].iter_mut().for_each(|value| *value *= 1.15);
    assert_near(ahead(&clean, &[(Event::Pulse, 20)]) / ahead(&clean, &[]), 1.0, 0.002);
    assert_near(ahead(&locked_down, &[(Event::Pulse, 79)]) / ahead(&clean, &[]), 1.0, 0.01);
    assert_near(ahead(&taxed, &[(Event::Step, 40)]) / ahead(&clean, &[]), 1.15, 0.01);
    let gain = default(&taxed, &[(Event::Step, 40)]).summary().influences[0].response.as_ref().unwrap().gain.unwrap();
    assert_near(gain.exp(), 1.15, 0.015);

    let twins = [Event::Step, Event::Pulse].map(|event| Input::event(event, clean.end()));
    assert!(
        refusal(&clean, &ModelSpec { inputs: twins.into(), ..transfer(&[]) })
            .contains("“Pulse at 2020Q4” cannot be told apart")
    );
}

#[test]
fn a_short_useless_input_does_not_cost_a_good_one_its_place() {
    for seed in 0..10 {
        let (cost, inputs) = simulate(seed, 80, &[(3, 0.15, 0.0, 0.0), (0, 0.0, 0.0, 0.0)]);
        let short = Series::new("b", cost.start.after(66), &inputs[1].values[66..]);
        let is_kept = |inputs: &[Series]| fitted(&cost, &transfer(inputs)).summary().influences[0].response.is_some();
        assert_eq!(is_kept(&[inputs[0].clone(), short]), is_kept(&inputs[..1]));
    }
}

#[test]
fn a_gap_in_an_input_around_the_origin_is_not_taken_as_known() {
    let (cost, mut inputs) = simulate(11, 90, &[(1, 0.5, 0.0, 0.0)]);
    inputs[0].values[78..89].fill(f64::NAN);
    let forecast = |input: Series| fitted(&cost.head(80), &transfer(&[input])).forecast(8).unwrap().standard_error(7);
    assert_eq!(forecast(inputs[0].clone()), forecast(inputs[0].head(78)));
}
