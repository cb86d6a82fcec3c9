//! `costcast forecast`.

use std::io::Write;

use clap::Args;
use costcast::models::{Forecast, Level, fit};
use costcast::series::Series;
use rayon::prelude::*;

use super::input::Input;
use super::model_options::ModelOptions;
use super::{Failure, Outcome, csv_field, print_each};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    input: Input,
    /// Periods to forecast [default: two years]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Forecast::LONGEST as i64))]
    horizon: Option<u16>,
    /// An interval level in percent; repeat for several
    #[arg(long, value_name = "PERCENT", default_values = ["80", "95"])]
    level: Vec<f64>,
    /// Series to fit at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    model: ModelOptions,
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let spec = options.model.spec()?;
    let levels: Vec<Level> = options.level.iter().map(|&percent| Level::new(percent)).collect::<Result<_, _>>()?;
    let all = options.input.load()?;
    let chosen = options.input.select(&all)?;

    let forecast = |series: &Series| {
        let horizon = options.horizon.map_or(series.frequency().default_horizon(), usize::from);
        fit(series, &spec, &|_| ())?.forecast(horizon)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| Failure::Refused(error.to_string()))?;
    let results: Vec<_> = pool.install(|| chosen.par_iter().map(|&series| (series, forecast(series))).collect());

    if results.iter().any(|(_, result)| result.is_ok()) {
        let ranges: String = levels.iter().map(|level| format!(",lo{0},hi{0}", level.percent())).collect();
        writeln!(out, "series,period,forecast{ranges}")?;
    }
    print_each(results, |series, forecast| {
        let name = csv_field(&series.name)?;
        for step in forecast.steps() {
            write!(out, "{name},{},{}", forecast.period(step), forecast.median(step))?;
            levels
                .iter()
                .map(|&level| forecast.interval(step, level))
                .try_for_each(|(low, high)| write!(out, ",{low},{high}"))?;
            writeln!(out)?;
        }
        Ok(())
    })
}
