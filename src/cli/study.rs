//! `costcast study`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use costcast::document::Document;
use costcast::jobs::Job;
use costcast::study::{Paper, Study, sample};
use rayon::prelude::*;

use super::Outcome;
use super::files::{Files, find};
use super::output::Output;
use super::read_options::ReadArguments;

#[derive(Args)]
pub(super) struct Options {
    /// The paper to follow
    study: Name,
    /// Files [default: the study's simulated sample]
    #[arg(value_name = "FILE", requires_all = ["cost", "with"])]
    paths: Vec<PathBuf>,
    /// A building cost; repeat for several
    #[arg(long, value_name = "NAME", requires = "paths")]
    cost: Vec<String>,
    /// A driver, or an energy series; repeat for several
    #[arg(long, value_name = "NAME", requires = "paths")]
    with: Vec<String>,
    /// Periods to hold out [default: four years for drivers, five for energy]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    hold_out: Option<u16>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    reading: ReadArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// ARIMA against transfer functions of house prices, consents or other drivers
    Drivers,
    /// Holt-Winters and ARIMA for the costs, then networks from them to energy
    Energy,
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let paper = match options.study {
        Name::Drivers => Paper::Drivers,
        Name::Energy => Paper::Energy,
    };
    let held_out = options.hold_out.map(usize::from);
    let study = if options.paths.is_empty() {
        Study { held_out, ..sample(paper) }
    } else {
        let all = Files::at(options.paths.clone(), options.reading.clone()).load()?;
        let pick = |names: &[String]| {
            names.iter().map(|name| Ok(Arc::new(find(&all, name)?.clone()))).collect::<Outcome<Vec<_>>>()
        };
        Study { paper, costs: pick(&options.cost)?, others: pick(&options.with)?, held_out }
    };
    let findings = study.parts()?.par_iter().map(|part| part.run(&|_| ())).collect::<Result<Vec<_>, _>>()?;
    options.output.deliver(&study.document(&findings.iter().collect::<Vec<_>>()), Document::to_string, out)
}
