//! Telling a real link from a shared trend.

use costcast::numeric::random::Random;
use costcast::stats::{Association, Link};

use crate::support::*;

const TRIALS: u64 = 400;

fn share(link: impl Fn(u64) -> Link, is_counted: fn(Link) -> bool) -> f64 {
    (0..TRIALS).filter(|&seed| is_counted(link(seed))).count() as f64 / TRIALS as f64
}

fn link(x: &[f64], y: &[f64]) -> Link {
    Association::new(&quarterly(x), &quarterly(y)).link
}

fn with_season(values: Vec<f64>) -> Vec<f64> {
    values.into_iter().enumerate().map(|(t, value)| value * [0.9, 1.0, 1.15, 0.95][t % 4]).collect()
}

#[test]
fn unrelated_trending_series_are_flagged() {
    let walk = |seed: u64| {
        let (mut random, mut level) = (Random::new(seed), 100.0);
        let mut step = |_| {
            level += 1.0 + random.normal();
            level
        };
        (0..72).map(&mut step).collect::<Vec<f64>>()
    };
    let kinds: [&dyn Fn(u64) -> Vec<f64>; 4] =
        [&walk, &|seed| simulated_index(seed, 72), &|seed| with_season(simulated_index(seed, 72)), &|seed| {
            simulated_cost(seed, 72)
        }];
    for simulate in kinds {
        let flagged = share(|seed| link(&simulate(seed), &simulate(seed + TRIALS)), |link| link == Link::TrendOnly);
        assert!(flagged >= 0.9, "{flagged}");
    }
}

#[test]
fn strongly_related_series_are_not() {
    for delay in [0, 3] {
        let related = |seed: u64| {
            let (cost, mut random) = (simulated_index(seed, 72 + delay), Random::new(seed + TRIALS));
            let energy = cost[..72].iter().map(|cost| cost.powf(0.8) * (1.0 + 0.003 * random.normal())).collect();
            link(&cost[delay..], &with_season(energy))
        };
        let flagged = share(related, |link| !matches!(link, Link::Real | Link::Delayed(_)));
        assert!(flagged <= 0.1, "{flagged} at a delay of {delay}");
    }
}

#[test]
fn a_constant_or_short_series_gets_no_verdict() {
    assert_eq!(link(&simulated_index(1, 40), &[5.0; 40]), Link::Unknown);
    assert_eq!(link(&simulated_index(1, 8), &simulated_index(2, 8)), Link::Unknown);
}

#[test]
fn one_shared_dip_does_not_pass_for_a_link() {
    let dipped = |seed: u64| {
        let mut values = simulated_index(seed, 72);
        values[50] *= 0.9;
        quarterly(&values)
    };
    let links: Vec<Link> =
        (0..100).map(|trial| Association::new(&dipped(2 * trial), &dipped(2 * trial + 1)).link).collect();
    assert!(links.iter().filter(|&&link| link == Link::SharedShock).count() >= 85, "{links:?}");
}
