//! The commands, and the arguments that several share.

use clap::{Args, Parser, Subcommand};
use costcast::Error;
use costcast::import::parse_period;
use costcast::models::Forecast;
use costcast::series::{Period, Series};

use super::{backtest, budget, files::Files, fit, forecast, report, study};

/// Forecasts building costs and household energy.
#[derive(Parser)]
#[command(version)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the series in a file as CSV: series, period, value
    Read(Files),
    /// Print forecasts and their ranges as CSV
    Forecast(forecast::Options),
    /// Print a model's equation, estimates, fit statistics and residual tests
    Fit(fit::Options),
    /// Rank models by how well they would have forecast the past
    Backtest(backtest::Options),
    /// Run one of the two papers' procedures, and print its tables
    Study(study::Options),
    /// Carry an estimate through a forecast index to its cost at completion
    Budget(budget::Options),
    /// Print the report of a saved project as HTML
    Report(report::Options),
}

#[derive(Args)]
pub(super) struct Horizon {
    /// Periods to forecast [default: two years]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Forecast::LONGEST as i64))]
    horizon: Option<u16>,
}

impl Horizon {
    pub(super) fn of(&self, series: &Series) -> usize {
        self.horizon.map_or(series.frequency().default_horizon(), usize::from)
    }
}

/// An option's text as a period of this series.
pub(super) fn period(option: &str, text: &str, series: &Series) -> costcast::Result<Period> {
    parse_period(text, series.frequency()).ok_or_else(|| Error::Setting {
        setting: option.into(),
        value: format!("“{text}”"),
        allowed: format!("a period such as {}", series.start),
    })
}

pub(super) type Orders = [Option<usize>; 3];

pub(super) fn parse_orders(text: &str) -> Result<Orders, &'static str> {
    let order = |word: &str| if word == "auto" { Some(None) } else { word.parse().ok().map(Some) };
    let orders: Option<Vec<_>> = text.split(',').map(str::trim).map(order).collect();
    orders.and_then(|orders| orders.try_into().ok()).ok_or("give three orders, such as 0,1,1 or auto,1,auto")
}
