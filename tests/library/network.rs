//! Neural networks.

use std::sync::Arc;

use costcast::evaluate::lineup;
use costcast::models::inputs::{Assumption, Input, Scenario};
use costcast::models::network::{Activation, Form, NetworkSpec, Perceptron, Split};
use costcast::models::{Level, Method, ModelSpec};
use costcast::numeric::random::Random;
use costcast::series::Series;
use costcast::study::published;

use crate::support::*;

fn network(spec: NetworkSpec, inputs: &[(&str, &[f64])]) -> ModelSpec {
    let input =
        |&(name, values): &(&str, &[f64])| Input::series(Arc::new(Series { name: name.into(), ..quarterly(values) }));
    ModelSpec { inputs: inputs.iter().map(input).collect(), ..Method::Network(spec).into() }
}

fn levels() -> NetworkSpec {
    NetworkSpec { form: Form::Levels, ..NetworkSpec::default() }
}

/// A cost, and a seasonal energy series that follows it three quarters later.
fn driven_energy(seed: u64, length: usize) -> (Vec<f64>, Vec<f64>) {
    let (mut random, mut level) = (Random::new(seed), 1000.0);
    let mut grow = |_| {
        level *= 1.012 + 0.025 * random.normal();
        level
    };
    let cost: Vec<f64> = (0..length + 3).map(&mut grow).collect();
    let energy = (0..length)
        .map(|t| cost[t].powf(0.8) * [0.8, 1.05, 1.25, 0.9][t % 4] * (1.0 + 0.005 * random.normal()))
        .collect();
    (cost[3..].to_vec(), energy)
}

#[test]
fn gradients_match_finite_differences() {
    let mut random = Random::new(1);
    for sizes in [vec![5, 1], vec![5, 4, 1], vec![5, 3, 2, 1]] {
        for activation in [Activation::Tanh, Activation::Logistic] {
            let network = Perceptron::random(sizes.clone(), activation, &mut random);
            let (inputs, mut gradient) = ([(); 5].map(|()| random.normal()), vec![0.0; network.weights.len()]);
            network.gradient(&inputs, &mut gradient);
            let nudged = |weight: usize, by: f64| {
                let mut network = network.clone();
                network.weights[weight] += by;
                network.predict(&inputs)
            };
            let differences: Vec<f64> =
                (0..gradient.len()).map(|weight| (nudged(weight, 1e-5) - nudged(weight, -1e-5)) / 2e-5).collect();
            assert_all_near(&gradient, &differences, 1e-8);
        }
    }
}

#[test]
fn the_papers_printed_weights_give_its_outputs() {
    assert_all_near(
        &published::networks().map(|network| network.predict(&[1.0, -1.0, 0.5, 0.25, -0.5])),
        &[-1.297, -0.438, 0.937],
        5e-4,
    );
}

#[test]
fn a_network_learns_a_curve_that_regression_cannot() {
    let mut random = Random::new(2);
    let [x, useless] = [(); 2].map(|()| (0..120).map(|_| random.between(-2.0, 2.0)).collect::<Vec<f64>>());
    let y: Vec<f64> = x.iter().map(|x| x * x + 0.1 * random.normal()).collect();
    let account =
        |spec| fitted(&quarterly(&y), &network(spec, &[("x", &x), ("useless", &useless)])).summary().network.unwrap();
    let test_error = |spec| {
        let misses: Vec<f64> = account(spec)
            .rows
            .iter()
            .filter(|row| row.is_test)
            .map(|row| (row.actual - row.predicted).powi(2))
            .collect();
        (misses.iter().sum::<f64>() / misses.len() as f64).sqrt()
    };
    for activation in [Activation::Tanh, Activation::Logistic] {
        assert!(test_error(NetworkSpec { activation, ..levels() }) < 0.25);
    }
    assert!(test_error(NetworkSpec::regression(Form::Levels)) > 1.0);
    assert!(account(levels()).importance[0].1 > 0.9);
}

#[test]
fn the_split_is_chronological_unless_it_is_random_and_a_seed_repeats() {
    let (cost, energy) = driven_energy(1, 60);
    let account = |spec| fitted(&quarterly(&energy), &network(spec, &[("cost", &cost)])).summary().network.unwrap();
    let tested = |spec| account(spec).rows.iter().map(|row| row.is_test).collect::<Vec<bool>>();
    assert_eq!(tested(levels()), [vec![false; 42], vec![true; 18]].concat());
    assert!(!tested(NetworkSpec { split: Split::Random, ..levels() }).is_sorted());

    let typed = |seed| account(NetworkSpec { hidden: Some([3, 2]), seed, ..levels() }).network;
    assert_eq!((typed(7).shape(), typed(7)), ("1-3-2-1".into(), typed(7)));
    assert_ne!(typed(7), typed(8));
}

#[test]
fn where_lagged_cost_drives_energy_the_network_clearly_beats_the_no_input_forecast() {
    let (mut errors, mut covered) = ([0.0; 2], 0.0);
    for seed in 0..40 {
        let (cost, energy) = driven_energy(seed, 68);
        let specs = [network(NetworkSpec::default(), &[("cost", &cost[..64])]), ModelSpec::default()];
        let forecasts = specs.map(|spec| fitted(&quarterly(&energy[..64]), &spec).forecast(4).unwrap());
        for (step, actual) in energy[64..].iter().enumerate() {
            errors
                .iter_mut()
                .zip(&forecasts)
                .for_each(|(error, forecast)| *error += (forecast.median(step) / actual - 1.0).abs());
            let (low, high) = forecasts[0].interval(step, Level::USUAL[1]);
            covered += f64::from((low..high).contains(actual)) / 160.0;
        }
    }
    assert!(errors[0] < 0.6 * errors[1], "{errors:?}");
    assert!(covered > 0.9, "{covered}");
}

#[test]
fn the_default_keeps_up_beyond_its_training_range_where_the_papers_form_flattens() {
    let (cost, energy) = driven_energy(3, 100);
    let last_year = |spec| {
        let forecast = fitted(&quarterly(&energy[..60]), &network(spec, &[("cost", &cost)])).forecast(40).unwrap();
        forecast.medians()[36..].iter().sum::<f64>() / energy[96..].iter().sum::<f64>()
    };
    assert_near(last_year(NetworkSpec::default()), 1.0, 0.06);
    assert!(last_year(levels()) < 0.9);
}

#[test]
fn the_inputs_futures_reach_the_ranges_and_the_scenarios() {
    let (cost, energy) = driven_energy(4, 108);
    let model = |known: usize| {
        fitted(&quarterly(&energy[..100]), &network(NetworkSpec::default(), &[("cost", &cost[..known])]))
    };
    let (base, informed) = (model(100).forecast(8).unwrap(), model(108).forecast(8).unwrap());
    assert!(base.standard_error(7) > 1.5 * informed.standard_error(7));
    assert_near(model(100).forecast(3).unwrap().median(2), base.median(2), 1e-9);

    let shock = Scenario { name: String::new(), assumptions: vec![("cost".into(), Assumption::Shock(4.0, 0))] };
    assert_near(model(100).forecast_under(8, &shock).unwrap().median(7) / base.median(7), 1.04_f64.powf(0.8), 0.012);
}

#[test]
fn a_network_is_ranked_beside_its_rivals() {
    let (cost, energy) = driven_energy(5, 40);
    let names: Vec<String> = lineup(vec![network(NetworkSpec::default(), &[("cost", &cost)])], &quarterly(&energy))
        .iter()
        .map(ModelSpec::label)
        .collect();
    assert_eq!(
        names,
        ["Neural network with cost", "Linear regression with cost", "Combination", "Naive", "Drift", "Seasonal naive"]
    );
}

#[test]
fn an_event_in_the_last_periods_is_measured_and_does_not_derail_the_network() {
    use costcast::models::inputs::{Event, Input};
    for (event, before_end) in [(Event::Pulse, 0), (Event::Step, 0), (Event::Step, 3)] {
        let (mut values, at) = (simulated_cost(3, 60), 59 - before_end);
        values[at..].iter_mut().for_each(|value| *value *= 1.3);
        let series = quarterly(&values);
        let spec = ModelSpec {
            inputs: vec![Input::event(event, series.start.after(at))],
            ..Method::Network(Default::default()).into()
        };
        let expected = true_cost(63) * if event == Event::Step { 1.3 } else { 1.0 };
        assert_near(fitted(&series, &spec).forecast(4).unwrap().median(3) / expected, 1.0, 0.03);
    }
}
