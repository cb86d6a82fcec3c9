//! The commands.

use clap::{Parser, Subcommand};

use super::{fit, forecast, input::Input};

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
    Read(Input),
    /// Print forecasts and their ranges as CSV
    Forecast(forecast::Options),
    /// Print a model's equation, estimates, fit statistics and residual tests
    Fit(fit::Options),
}
