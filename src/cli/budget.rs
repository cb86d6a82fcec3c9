//! `costcast budget`.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use costcast::budget::{Budget, Curve, Escalate};
use costcast::document::{Document, Section};
use costcast::import::{parse_amounts, parse_date, parse_number};
use costcast::jobs::{Analyse, Job};
use jiff::civil::Date;

use super::files::Files;
use super::model_options::ModelOptions;
use super::output::Output;
use super::{Failure, Outcome};

#[derive(Args)]
pub(super) struct Options {
    /// The cost at the base date's prices
    #[arg(long, value_name = "AMOUNT", value_parser = |text: &str| parse_number(text).ok_or("give an amount, such as 10,000,000"))]
    estimate: f64,
    /// The date of the estimate's prices, such as 2026-03-15; a month or quarter stands for its middle
    #[arg(long, value_name = "DATE", value_parser = date)]
    base: Date,
    /// The date of the tender
    #[arg(long, value_name = "DATE", value_parser = date)]
    tender: Date,
    /// The start of construction [default: the tender date]
    #[arg(long, value_name = "DATE", value_parser = date)]
    start: Option<Date>,
    /// The length of construction
    #[arg(long, value_name = "N")]
    months: usize,
    /// The spending: s, even, or what is spent in each equal part of the build, such as "10 30 40 20"
    #[arg(long, default_value = "s", value_parser = curve)]
    curve: Curve,
    /// The delay to price, in months
    #[arg(long, value_name = "N", default_value = "6")]
    delay: usize,
    /// The month that starts the financial year, from 1 to 12
    #[arg(long, value_name = "MONTH", default_value = "7")]
    year_start: usize,
    /// What to write before an amount
    #[arg(long, value_name = "SIGN", default_value = "$")]
    currency: String,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    model: ModelOptions,
}

fn date(text: &str) -> Result<Date, &'static str> {
    parse_date(text).ok_or("give a date such as 2026-03-15, 15 Mar 2026, 2026-03 or 2026Q1")
}

fn curve(text: &str) -> Result<Curve, String> {
    match text.to_lowercase().as_str() {
        "s" | "s-curve" => Ok(Curve::S),
        "even" => Ok(Curve::Even),
        _ => parse_amounts(text).map(Curve::Parts),
    }
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    options.model.check(1)?;
    let all = options.files.load()?;
    let [index] = options.files.select(&all, &options.model.inputs.input)?[..] else {
        return Err(Failure::Refused("A budget has one index. Choose it with --series.".into()));
    };
    let budget = Budget {
        estimate: options.estimate,
        currency: options.currency.clone(),
        tender: options.tender,
        start: options.start.unwrap_or(options.tender),
        months: options.months,
        curve: options.curve.clone(),
        delay: options.delay,
        first_month: options.year_start,
        ..Budget::example(options.base)
    };
    let (spec, horizon) =
        (options.model.specs(index, &options.model.inputs.series(&all)?)?.remove(0), budget.horizon(index)?);
    let analysis =
        Analyse { series: Arc::new(index.clone()), spec, cutoff: None, horizon, scenarios: Vec::new() }.run(&|_| ())?;
    costcast::report::forecast::cautions(&analysis, None)
        .iter()
        .for_each(|warning| eprintln!("warning: {}: {warning}", index.name));
    let outturn = Escalate::new(budget, &analysis).run(&|_| ())?;
    let sections = [Section::budget_findings(&outturn), Section::budget_details(&outturn)].concat();
    options.output.deliver(&Document::new("Budget", &index.name, sections), Document::to_string, out)
}
