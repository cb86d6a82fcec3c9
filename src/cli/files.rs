//! Loading files, and picking series from them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use costcast::import::{self, Limit, Names, Reading};
use costcast::series::Series;

use super::read_options::{ReadArguments, remedy};
use super::{Failure, Outcome};

#[derive(Args)]
pub(super) struct Files {
    /// CSV, TSV, xlsx, xls or ods files
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Use only this series; repeat for several [default: all]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    series: Vec<String>,
    #[command(flatten)]
    reading: ReadArguments,
}

impl Files {
    pub(super) fn at(paths: Vec<PathBuf>, reading: ReadArguments) -> Self {
        Self { paths, series: Vec::new(), reading }
    }

    /// Every series in the files. A file that cannot be read is a warning, unless none can be.
    pub(super) fn load(&self) -> Outcome<Vec<Series>> {
        let (mut all, mut names) = (Vec::new(), Names::default());
        for path in &self.paths {
            let warn = |warning: &str| eprintln!("warning: {}: {warning}", path.display());
            let reading = match self.read(path) {
                Ok(reading) => reading,
                Err(problem) if self.paths.len() == 1 => {
                    return Err(Failure::Refused(format!("{}: {problem}", path.display())));
                }
                Err(problem) => {
                    warn(&problem);
                    continue;
                }
            };
            reading.warnings().iter().for_each(|warning| warn(warning));
            reading.sheets.iter().flat_map(|sheet| &sheet.questions).for_each(|&question| warn(remedy(question)));
            if self.reading.options().season.is_some()
                && reading.series.iter().any(|series| series.frequency().is_dated())
            {
                warn("--season is ignored, as the periods set the season.");
            }
            for series in reading.series {
                match self.reading.convert(series) {
                    Ok(series) => all.push(Series { name: names.claim(&series.name), ..series }),
                    Err(error) => warn(&error.to_string()),
                }
            }
        }
        if all.is_empty() { Err(Failure::Refused("No series could be read.".into())) } else { Ok(all) }
    }

    fn read(&self, path: &Path) -> Result<Reading, String> {
        let bytes = contents(path)?;
        // The workbook library panics on some damaged files.
        let read = std::panic::catch_unwind(|| import::read(&bytes, &self.reading.options()));
        read.map_err(|_| "The file is damaged. Open it and save a copy.")?.map_err(|error| match error.question() {
            Some(question) => format!("{error} {}", remedy(question)),
            None => error.to_string(),
        })
    }

    /// The series named with `--series`, or all that are not inputs.
    pub(super) fn select<'a>(&self, all: &'a [Series], inputs: &[String]) -> Outcome<Vec<&'a Series>> {
        let mut seen = HashSet::new();
        let named = self.series.iter().filter(|name| seen.insert(*name)).map(|name| find(all, name));
        if self.series.is_empty() {
            Ok(all.iter().filter(|series| !inputs.contains(&series.name)).collect())
        } else {
            named.collect()
        }
    }
}

pub(super) fn find<'a>(all: &'a [Series], name: &str) -> Outcome<&'a Series> {
    const MOST_LISTED: usize = 10;
    all.iter().find(|series| series.name == name).ok_or_else(|| {
        let names: Vec<String> = all.iter().take(MOST_LISTED).map(|series| format!("“{}”", series.name)).collect();
        let more = if all.len() > MOST_LISTED { ", …" } else { "" };
        Failure::Refused(format!("There is no series called “{name}”. Choose from {}{more}.", names.join(", ")))
    })
}

/// A file's bytes, unless there are too many.
pub(super) fn contents(path: &Path) -> Result<Vec<u8>, String> {
    let size = path.metadata().map_err(|error| error.to_string())?.len();
    Limit::File.require(size as usize).map_err(|error| error.to_string())?;
    std::fs::read(path).map_err(|error| error.to_string())
}
