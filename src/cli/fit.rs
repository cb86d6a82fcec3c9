//! `costcast fit`.

use std::io::Write;
use std::sync::Arc;

use clap::Args;

use costcast::jobs::{Analyse, Analysis, Job};
use costcast::report::{combination, forecast, inputs, model, network};

use super::Outcome;
use super::arguments::period;
use super::batch::Batch;
use super::files::Files;
use super::model_options::ModelOptions;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    files: Files,
    /// Train up to this period, and test on the rest
    #[arg(long, value_name = "PERIOD")]
    cutoff: Option<String>,
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    model: ModelOptions,
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    options.model.check(1)?;
    let all = options.files.load()?;
    let inputs = options.model.inputs.series(&all)?;
    let analyses = options.batch.run(&options.files.select(&all, &options.model.inputs.input)?, |series| {
        let cutoff = options.cutoff.as_deref().map(|text| period("--cutoff", text, series)).transpose()?;
        let (spec, horizon) = (options.model.specs(series, &inputs)?.remove(0), series.frequency().default_horizon());
        Analyse { series: Arc::new(series.clone()), spec, cutoff, horizon, scenarios: Vec::new() }.run(&|_| ())
    })?;
    analyses.iter().try_for_each(|(_, analysis)| print(analysis, out))
}

fn print(found @ Analysis { series, summary, diagnostics, holdout, .. }: &Analysis, out: &mut impl Write) -> Outcome {
    let (verdict, reason) = model::verdict(diagnostics.adequacy);
    writeln!(out, "{}: {}\n{verdict}. {reason}", series.name, summary.name)?;
    summary.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    summary.anomalies.iter().try_for_each(|anomaly| writeln!(out, "{}", combination::explain(anomaly)))?;
    let effect = |influence| inputs::effect(influence, &series.name, summary.transform, series.frequency());
    summary.influences.iter().try_for_each(|influence| writeln!(out, "{}", effect(influence)))?;
    summary.warnings.iter().try_for_each(|warning| writeln!(out, "Caution: {warning}"))?;
    writeln!(out, "\nEquation\n  {}\n  {}\n", summary.equation.lines.join("\n  "), summary.equation.legend)?;
    let tables = [
        combination::members(found),
        model::estimates(summary, diagnostics),
        Some(model::fit_statistics(summary, diagnostics)),
        Some(model::residual_tests(diagnostics)),
        inputs::checks(summary),
        summary.network.as_ref().map(network::weights),
        summary.network.as_ref().map(|account| network::split(account, summary.transform)),
        summary.network.as_ref().map(network::importance),
        holdout.as_ref().map(|holdout| forecast::holdout_errors(series, holdout)),
        model::candidates(summary),
    ];
    Ok(tables.iter().flatten().try_for_each(|table| writeln!(out, "{table}"))?)
}
