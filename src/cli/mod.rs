//! The command line. Results go to standard output and messages to standard error.

mod arguments;
mod backtest;
mod batch;
mod budget;
mod files;
mod fit;
mod forecast;
mod input_options;
mod model_options;
mod network_options;
mod output;
mod read_options;
mod report;
mod study;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use costcast::report::inert;
use costcast::series::Series;

/// Why a command produced nothing.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Library(#[from] costcast::Error),
    #[error("Could not write the output: {0}")]
    Output(#[from] io::Error),
}

type Outcome<T = ()> = Result<T, Failure>;

pub(crate) fn run() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = match Arguments::parse().command {
        Command::Read(files) => files.load().and_then(|series| print_series(&files.select(&series, &[])?, &mut out)),
        Command::Forecast(options) => forecast::run(&options, &mut out),
        Command::Fit(options) => fit::run(&options, &mut out),
        Command::Budget(options) => budget::run(&options, &mut out),
        Command::Report(options) => report::run(&options, &mut out),
        Command::Study(options) => study::run(&options, &mut out),
        Command::Backtest(options) => backtest::run(&options, &mut out),
    };
    match outcome.and_then(|()| Ok(out.flush()?)) {
        // A reader such as `head` has seen enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        }
        Ok(()) => ExitCode::SUCCESS,
    }
}

fn print_series(all: &[&Series], out: &mut impl Write) -> Outcome {
    writeln!(out, "series,period,value")?;
    for series in all {
        let name = csv_field(&series.name)?;
        series.observations().try_for_each(|(period, value)| writeln!(out, "{name},{period},{value}"))?;
    }
    Ok(())
}

/// A user's text as one CSV field.
fn csv_field(text: &str) -> io::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([inert(text).as_bytes()])?;
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref()).trim_end_matches('\n').to_owned())
}
