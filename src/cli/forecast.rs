//! `costcast forecast`.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use costcast::jobs::{Job, Outlook, Predict};
use costcast::models::Level;
use costcast::report::combination::explain;
use costcast::report::inputs::effect;
use costcast::series::Transform;

use super::arguments::Horizon;
use super::batch::Batch;
use super::files::Files;
use super::model_options::ModelOptions;
use super::{Outcome, csv_field};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    horizon: Horizon,
    /// An interval level in percent; repeat for several
    #[arg(long, value_name = "PERCENT", default_values = ["80", "95"])]
    level: Vec<f64>,
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    model: ModelOptions,
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    options.model.check(1)?;
    let levels: Vec<Level> = options.level.iter().map(|&percent| Level::new(percent)).collect::<Result<_, _>>()?;
    let all = options.files.load()?;
    let inputs = options.model.inputs.series(&all)?;
    let outlooks = options.batch.run(&options.files.select(&all, &options.model.inputs.input)?, |series| {
        Predict {
            series: Arc::new(series.clone()),
            spec: options.model.specs(series, &inputs)?.remove(0),
            horizon: options.horizon.of(series),
        }
        .run(&|_| ())
    })?;

    let ranges: String = levels.iter().map(|level| format!(",lo{0},hi{0}", level.percent())).collect();
    writeln!(out, "series,period,forecast{ranges}")?;
    for (series, Outlook { forecast, anomalies, cautions, unused }) in outlooks {
        cautions.iter().for_each(|caution| eprintln!("warning: {}: {caution}", series.name));
        anomalies
            .iter()
            .map(explain)
            .chain(unused.iter().map(|input| effect(input, &series.name, Transform::Plain, series.frequency())))
            .for_each(|note| eprintln!("note: {}: {note}", series.name));
        let name = csv_field(&series.name)?;
        for step in forecast.steps() {
            write!(out, "{name},{},{}", forecast.period(step), forecast.median(step))?;
            levels
                .iter()
                .map(|&level| forecast.interval(step, level))
                .try_for_each(|(low, high)| write!(out, ",{low},{high}"))?;
            writeln!(out)?;
        }
    }
    Ok(())
}
