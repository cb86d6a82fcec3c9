//! `costcast backtest`.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use costcast::evaluate::{Comparison, Measure, Plan, Track, ladder, lineup, replay};
use costcast::models::ModelSpec;
use costcast::models::inputs::Input;
use costcast::report::{Cell, Table, comparison};
use costcast::series::Series;
use rayon::prelude::*;

use super::Outcome;
use super::arguments::{Horizon, period};
use super::batch::Batch;
use super::files::Files;
use super::model_options::ModelOptions;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    files: Files,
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
    /// Also show, unranked, how the inputs would do if their future values were known
    #[arg(long, requires = "input")]
    actual_inputs: bool,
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

/// The ranked comparison, and the tables of what any inputs add.
fn compare(options: &Options, series: &Series, inputs: &[Input]) -> costcast::Result<(Comparison, Vec<Table>)> {
    let horizon = options.horizon.of(series);
    let plan = match &options.cutoff {
        Some(text) => Plan::holdout(series, period("--cutoff", text, series)?)?,
        None => Plan::rolling(series, options.origins.unwrap_or(Plan::default_origins(horizon)), horizon)?,
    };
    let models = options.model.specs(series, inputs)?;
    let rulings = models.iter().flat_map(|spec| &spec.rulings).copied().collect::<Vec<_>>();
    let replay_all = |specs: Vec<ModelSpec>, plan: &Plan| -> Vec<_> {
        specs.into_par_iter().map(|spec| (Arc::new(replay(series, &spec, plan, &|_| ())), spec)).collect()
    };
    let compare = |specs: &[ModelSpec], tracks: &[(Arc<Track>, ModelSpec)], plan: &Plan| {
        let track = |spec: &ModelSpec| {
            tracks.iter().find(|(_, own)| own == spec).map(|(track, _)| (spec.label(), track.clone()))
        };
        Comparison::new(Arc::new(series.clone()), plan.clone(), &rulings, specs.iter().filter_map(track))
    };
    let (rungs, all) = (ladder(&models, series), lineup(models, series));
    let tracks = replay_all(all.clone(), &plan);
    let mut ladders = vec![compare(&rungs, &tracks, &plan)];
    if options.actual_inputs {
        let plan = Plan { has_actual_inputs: true, ..plan.clone() };
        ladders.push(compare(&rungs, &replay_all(rungs.clone(), &plan), &plan));
    }
    Ok((compare(&all, &tracks, &plan), ladders.iter().filter_map(comparison::gains).collect()))
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    options.model.check(usize::MAX)?;
    let all = options.files.load()?;
    let inputs = options.model.inputs.series(&all)?;
    let (measure, mut combined) = (options.measure, Table::new("", &["Series"], []));
    for (series, (found, gains)) in options
        .batch
        .run(&options.files.select(&all, &options.model.inputs.input)?, |series| compare(options, series, &inputs))?
    {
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
            gains.iter().try_for_each(|table| writeln!(out, "{table}"))?;
        }
    }
    Ok(if options.csv { out.write_all(&combined.to_csv()) } else { Ok(()) }?)
}
