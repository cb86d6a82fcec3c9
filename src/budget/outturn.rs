//! What an estimate comes to, and how sure that is.

use serde::{Deserialize, Serialize};

use super::index::{self, Index};
use super::{Budget, middle, position};
use crate::jobs::{Analysis, Job};
use crate::models::Forecast;
use crate::models::anomalies::Anomaly;
use crate::numeric::sample::sorted;
use crate::series::{Period, Series};
use crate::{Monitor, Result};

/// Enough to place P80 within about a fiftieth of its distance from P50.
const PATHS: usize = 10_000;

/// Carry a budget through a forecast.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Escalate {
    budget: Budget,
    index: Series,
    replaced: Vec<Anomaly>,
    forecast: Forecast,
    scenarios: Vec<(String, Forecast)>,
}

/// A budget's results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outturn {
    /// What was asked.
    pub budget: Budget,
    /// The index's name.
    pub index: String,
    /// The last period with an actual value.
    pub last_actual: Period,
    /// The slips and breaks that were adjusted for, among the actual values used.
    pub replaced: Vec<Anomaly>,
    /// How far the index's recent values typically stand from the middle of their neighbours, as a share.
    pub zigzag: f64,
    /// The index at the base date, the tender and the mid-point of construction.
    pub levels: [f64; 3],
    /// The spending in each month, on the central forecast.
    pub months: Vec<Spend>,
    /// The costs as planned.
    pub planned: Costs,
    /// The costs after the delay.
    pub delayed: Costs,
    /// The costs under each scenario, as planned and after the delay.
    pub scenarios: Vec<(String, [Costs; 2])>,
}

/// One month's spending.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spend {
    /// The month.
    pub month: Period,
    /// At the base date's prices.
    pub base: f64,
    /// At the prices of the day.
    pub outturn: f64,
}

/// The whole cost, by each method.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Costs {
    /// At the tender date's prices, on the central forecast.
    pub at_tender: f64,
    /// At the prices halfway through construction.
    pub by_mid_point: f64,
    /// With each month's spending at its own prices.
    pub by_cash_flow: f64,
    /// The cash-flow total on each of many whole paths of the index, lowest first.
    pub totals: Vec<f64>,
}

impl Costs {
    /// The total that this percentage of outcomes stay within.
    pub fn percentile(&self, percent: usize) -> f64 {
        let rank = percent * (self.totals.len() - 1);
        (self.totals[rank / 100] + self.totals[rank.div_ceil(100)]) / 2.0
    }
}

impl Escalate {
    /// `analysis` must reach the budget's [horizon](Budget::horizon). Its index is the series with any slips replaced.
    pub fn new(budget: Budget, analysis: &Analysis) -> Self {
        let scenarios =
            analysis.scenario_forecasts().into_iter().map(|(name, forecast)| (name.to_owned(), forecast.clone()));
        let is_used = |own: &&Anomaly| own.is_adjusted && middle(own.period.after(1)) > budget.base;
        let replaced = analysis.summary.anomalies.iter().filter(is_used).copied().collect();
        Self {
            budget,
            replaced,
            index: analysis.believed(),
            forecast: analysis.forecast.clone(),
            scenarios: scenarios.collect(),
        }
    }

    /// The middle of each calendar month's part of the build, and what is spent in it.
    fn slices(&self) -> Vec<(f64, f64)> {
        let (budget, start, end) = (&self.budget, position(self.budget.start), self.budget.end());
        let spent = |moment: f64| budget.estimate * budget.curve.spent((moment - start) / budget.months as f64);
        let slice = |month: i32| {
            let (from, to) = (start.max(month.into()), end.min((month + 1).into()));
            ((from + to) / 2.0, spent(to) - spent(from))
        };
        (start.floor() as i32..end.ceil() as i32).map(slice).collect()
    }

    /// The costs as planned and after the delay, on the same paths.
    fn costs(&self, forecast: &Forecast) -> Result<[Costs; 2]> {
        let (budget, slices, base) = (&self.budget, self.slices(), position(self.budget.base));
        let mut index = Index::new(&self.index, forecast, base)?;
        let total = |index: &Index, delay: f64| {
            slices.iter().map(|(moment, amount)| amount * index.at(moment + delay)).sum::<f64>() / index.at(base)
        };
        let delays = [0.0, budget.delay as f64];
        let mut costs = delays.map(|delay| {
            let at = |moment: f64| budget.estimate * (index.at(moment + delay) / index.at(base));
            let (at_tender, by_mid_point) = (at(position(budget.tender)), at(self.mid_point()));
            Costs { at_tender, by_mid_point, by_cash_flow: total(&index, delay), totals: Vec::new() }
        });
        for path in forecast.paths(PATHS, budget.seed.into()) {
            index.follow(&path);
            costs.iter_mut().zip(delays).for_each(|(costs, delay)| costs.totals.push(total(&index, delay)));
        }
        Ok(costs.map(|costs| Costs { totals: sorted(&costs.totals), ..costs }))
    }

    fn mid_point(&self) -> f64 {
        self.budget.end() - self.budget.months as f64 / 2.0
    }
}

impl Job for Escalate {
    type Output = Outturn;

    fn run(&self, _: Monitor) -> Result<Outturn> {
        let (budget, base) = (&self.budget, position(self.budget.base));
        let needed = budget.horizon(&self.index)?;
        crate::Error::require_within("The forecast's horizon", self.forecast.horizon(), needed, Forecast::LONGEST)?;
        let index = Index::new(&self.index, &self.forecast, base)?;
        let spend = |(moment, amount): (f64, f64)| Spend {
            month: Period::month(0, moment.floor() as i32 + 1),
            base: amount,
            outturn: amount * index.at(moment) / index.at(base),
        };
        let [planned, delayed] = self.costs(&self.forecast)?;
        let scenarios = self.scenarios.iter().map(|(name, forecast)| Ok((name.clone(), self.costs(forecast)?)));
        Ok(Outturn {
            budget: budget.clone(),
            index: self.index.name.clone(),
            last_actual: self.index.end(),
            replaced: self.replaced.clone(),
            zigzag: index::zigzag(&self.index),
            levels: [base, position(budget.tender), self.mid_point()].map(|moment| index.at(moment)),
            months: self.slices().into_iter().map(spend).collect(),
            scenarios: scenarios.collect::<Result<_>>()?,
            planned,
            delayed,
        })
    }
}
