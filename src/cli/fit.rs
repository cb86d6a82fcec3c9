//! `costcast fit`.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use costcast::Error;
use costcast::import::parse_period;
use costcast::jobs::{Analyse, Analysis, Job};
use costcast::report::{forecast, model};
use costcast::series::{Period, Series};

use super::input::Input;
use super::model_options::ModelOptions;
use super::{Outcome, print_each};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    input: Input,
    /// Train up to this period, and test on the rest
    #[arg(long, value_name = "PERIOD")]
    cutoff: Option<String>,
    #[command(flatten)]
    model: ModelOptions,
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let spec = options.model.spec()?;
    let all = options.input.load()?;
    let analyse = |series: &Series| {
        let cutoff = options.cutoff.as_deref().map(|text| cutoff(text, series)).transpose()?;
        Analyse { series: Arc::new(series.clone()), spec: spec.clone(), cutoff, horizon: 1 }.run(&|_| ())
    };
    let results = options.input.select(&all)?.into_iter().map(|series| (series, analyse(series))).collect();
    print_each(results, |_, analysis| print(&analysis, out))
}

fn cutoff(text: &str, series: &Series) -> costcast::Result<Period> {
    parse_period(text, series.frequency()).ok_or_else(|| Error::Setting {
        setting: "--cutoff".into(),
        value: format!("“{text}”"),
        allowed: format!("a period such as {}", series.start),
    })
}

fn print(Analysis { series, summary, diagnostics, holdout, .. }: &Analysis, out: &mut impl Write) -> Outcome {
    let (verdict, reason) = model::verdict(diagnostics.adequacy);
    writeln!(out, "{}: {}\n{verdict}. {reason}", series.name, summary.name)?;
    summary.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    summary.warnings.iter().try_for_each(|warning| writeln!(out, "Caution: {warning}"))?;
    writeln!(out, "\nEquation\n  {}\n  {}\n", summary.equation.lines.join("\n  "), summary.equation.legend)?;
    let tables = [
        model::estimates(summary, diagnostics),
        Some(model::fit_statistics(summary, diagnostics)),
        Some(model::residual_tests(diagnostics)),
        holdout.as_ref().map(|holdout| forecast::holdout_errors(series, holdout)),
        model::candidates(summary),
    ];
    Ok(tables.iter().flatten().try_for_each(|table| writeln!(out, "{table}"))?)
}
