//! `costcast backtest`.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use costcast::evaluate::{Comparison, Measure, Plan, replay, with_baselines};
use costcast::report::{Cell, Table, comparison};
use costcast::series::Series;
use rayon::prelude::*;

use super::Outcome;
use super::arguments::{Horizon, period};
use super::batch::Batch;
use super::input::Input;
use super::model_options::ModelOptions;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    horizon: Horizon,
    /// The number of rolling origins [default: 20, or more for a long horizon]
    #[arg(long, value_name = "N")]
    origins: Option<usize>,
    /// Make a single hold-out instead, training up to this period
    #[arg(long, value_name = "PERIOD", conflicts_with_all = ["origins", "horizon"])]
    cutoff: Option<String>,
    /// The measure to rank by: rmse, mae, mape or mase
    #[arg(long, default_value = "rmse", value_parser = parse_measure)]
    measure: Measure,
    /// Print only the rankings, as one CSV table
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    model: ModelOptions,
}

fn parse_measure(text: &str) -> Result<Measure, &'static str> {
    Measure::ALL
        .into_iter()
        .find(|measure| measure.to_string().eq_ignore_ascii_case(text))
        .ok_or("choose rmse, mae, mape or mase")
}

fn compare(options: &Options, series: &Series) -> costcast::Result<Comparison> {
    let horizon = options.horizon.of(series);
    let plan = match &options.cutoff {
        Some(text) => Plan::holdout(series, period("--cutoff", text, series)?)?,
        None => Plan::rolling(series, options.origins.unwrap_or(Plan::default_origins(horizon)), horizon)?,
    };
    let specs = with_baselines(options.model.specs(series)?, series);
    let tracks: Vec<_> =
        specs.par_iter().map(|spec| (spec.label(), Arc::new(replay(series, spec, &plan, &|_| ())))).collect();
    Ok(Comparison::new(Arc::new(series.clone()), plan, tracks))
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    options.model.check(usize::MAX)?;
    let all = options.input.load()?;
    let (measure, mut combined) = (options.measure, Table::new("", &["Series"], []));
    for (series, found) in options.batch.run(&options.input.select(&all)?, |series| compare(options, series))? {
        found
            .excluded
            .iter()
            .for_each(|(model, error)| eprintln!("warning: {}: {model} was left out. {error}", series.name));
        let ranking = comparison::ranking(&found, measure, None);
        if options.csv {
            combined.headings.splice(1.., ranking.headings);
            combined.rows.extend(ranking.rows.into_iter().map(|row| [vec![Cell::text(&series.name)], row].concat()));
        } else {
            let [headline, reason] = comparison::verdict(&found, measure, None);
            writeln!(
                out,
                "{}: {headline} {reason}\n\n{ranking}\n{}",
                series.name,
                comparison::by_horizon(&found, measure)
            )?;
        }
    }
    Ok(if options.csv { out.write_all(&combined.to_csv()) } else { Ok(()) }?)
}
