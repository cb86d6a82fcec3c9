//! Escalation, against answers that can be worked out by hand.

use std::sync::Arc;

use costcast::budget::{Budget, Curve, Escalate, Outturn, middle};
use costcast::jobs::{Analyse, Job};
use costcast::models::{Baseline, Method, ModelSpec};
use costcast::report::budget::{by_period, by_year, cautions};
use costcast::series::{Series, Transform};
use jiff::civil::date;

use crate::support::*;

fn escalate(index: &Series, baseline: Baseline, budget: Budget) -> costcast::Result<Outturn> {
    let spec = ModelSpec { transform: Some(Transform::Log), ..Method::Baseline(baseline).into() };
    let job = Analyse {
        series: Arc::new(index.clone()),
        spec,
        cutoff: None,
        horizon: budget.horizon(index)?,
        scenarios: Vec::new(),
    };
    Escalate::new(budget, &job.run(&|_| ())?).run(&|_| ())
}

/// 4% a year, from 2001Q1 to 2010Q4.
fn steady() -> Series {
    quarterly(&(0..40).map(|t| 1000.0 * 1.04_f64.powf(f64::from(t) / 4.0)).collect::<Vec<_>>())
}

#[test]
fn steady_growth_gives_the_known_totals_wherever_the_dates_fall() {
    for base in [date(2003, 1, 1), date(2009, 5, 9), date(2010, 11, 16), date(2012, 8, 31)] {
        let found =
            escalate(&steady(), Baseline::Drift, Budget { curve: Curve::Even, delay: 12, ..Budget::example(base) })
                .unwrap();
        assert_all_near(&[found.planned.at_tender, found.planned.by_mid_point], &[10_400_000.0, 10_816_000.0], 0.01);
        // The integral of the index over the two years.
        let even = 10_400_000.0 * (1.04_f64.powi(2) - 1.0) / (2.0 * 1.04_f64.ln());
        assert_all_near(
            &[found.planned.by_cash_flow, found.planned.percentile(90), found.delayed.by_cash_flow / 1.04],
            &[even; 3],
            10.0,
        );
    }
}

#[test]
fn whole_paths_put_p80_of_a_random_walk_where_theory_does() {
    let walk = quarterly(&(0..41).map(|t| 1000.0 * (0.015 * f64::from(t % 2)).exp()).collect::<Vec<_>>());
    let found = escalate(&walk, Baseline::Naive, Budget::example(middle(walk.end()))).unwrap().planned;
    assert_near(100.0 * (found.percentile(80) / found.percentile(50) - 1.0), 3.4, 0.1);
}

#[test]
fn actual_values_are_used_with_geometric_interpolation_and_carry_no_risk() {
    let index = quarterly(&[100.0, 400.0, f64::NAN, 100.0, 90.0, 95.0, 80.0, 99.0]);
    let (base, tender) = (date(2001, 2, 16), date(2001, 4, 1));
    let budget = Budget { estimate: 1.0, tender, start: date(2001, 7, 16), months: 2, ..Budget::example(base) };
    let found = escalate(&index, Baseline::Naive, budget).unwrap();
    assert_all_near(&found.levels, &[100.0, 200.0, 200.0], 1e-9);
    assert_eq!(found.planned.percentile(1), found.planned.percentile(99));
}

#[test]
fn spending_follows_its_curve_into_periods_and_financial_years() {
    let base_prices = |table: costcast::report::Table| {
        table.rows.iter().map(|row| format!("{} {}", row[0], row[1])).collect::<Vec<_>>()
    };
    let budget = |curve| Budget { estimate: 3200.0, months: 12, curve, ..Budget::example(date(2010, 4, 1)) };
    let found = escalate(&steady(), Baseline::Drift, budget(Curve::S)).unwrap();
    assert_eq!(
        base_prices(by_period(&found)),
        ["2011Q2 500", "2011Q3 1,100", "2011Q4 1,100", "2012Q1 500", "Total 3,200"]
    );
    assert_near(found.months.iter().map(|spend| spend.outturn).sum(), found.planned.by_cash_flow, 1e-6);
    let found = escalate(&steady(), Baseline::Drift, budget(Curve::Parts(vec![3.0, 1.0]))).unwrap();
    assert_eq!(base_prices(by_year(&found)), ["2010/11 1,200", "2011/12 2,000", "Total 3,200"]);
}

#[test]
fn a_budget_that_cannot_be_priced_says_why() {
    let usual = Budget::example(date(2010, 1, 1));
    let faults = [
        (
            Budget { tender: date(2009, 1, 1), ..usual.clone() },
            "The tender date is 1 January 2009, but must be no earlier",
        ),
        (Budget::example(date(1999, 1, 1)), "The price base date is before “Cost” starts"),
        (Budget::example(date(2100, 1, 1)), "The build ends"),
        (Budget { estimate: 0.0, ..usual.clone() }, "The estimate is 0"),
        (
            Budget { curve: Curve::Parts(vec![10.0, 40.0, 80.0, 100.0]), ..usual },
            "The spending curve looks like a running total",
        ),
    ];
    for (budget, start) in faults {
        let refusal = escalate(&steady(), Baseline::Drift, budget).unwrap_err().to_string();
        assert!(refusal.starts_with(start), "{refusal}");
    }
}

#[test]
fn a_jumpy_index_is_called_a_poor_one_and_a_smooth_one_is_not() {
    let cautions =
        |index: &Series| cautions(&escalate(index, Baseline::Drift, Budget::example(date(2010, 6, 1))).unwrap());
    let jumpy: Vec<f64> = (0..40).map(|t| [1000.0, 1100.0][t % 2]).collect();
    assert!(cautions(&quarterly(&jumpy))[0].starts_with("Cost makes a poor index: it is typically 10% above or below"));
    assert_eq!(cautions(&steady()), [""; 0]);
}
