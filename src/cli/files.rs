//! Loading files, and picking series from them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use costcast::Error;
use costcast::import::{self, DecimalMark, ReadOptions, Reading};
use costcast::series::Series;

use super::{Failure, Outcome};

#[derive(Args)]
pub(super) struct Files {
    /// CSV files, wide or long
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Use only this series; repeat for several [default: all]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    series: Vec<String>,
    /// The season length of undated series [default: no season]
    #[arg(long, value_name = "N")]
    season: Option<usize>,
    /// The decimal mark, where the numbers do not show it
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mark {
    Point,
    Comma,
}

impl Files {
    pub(super) fn at(paths: Vec<PathBuf>) -> Self {
        Self { paths, series: Vec::new(), season: None, decimal: None }
    }

    /// Every series in the files. A file that cannot be read is a warning, unless none can be.
    pub(super) fn load(&self) -> Outcome<Vec<Series>> {
        let (mut all, mut names) = (Vec::new(), HashSet::new());
        for path in &self.paths {
            let reading = match self.read(path) {
                Ok(reading) => reading,
                Err(problem) if self.paths.len() == 1 => {
                    return Err(Failure::Refused(format!("{}: {problem}", path.display())));
                }
                Err(problem) => Reading { warnings: vec![problem], ..Reading::default() },
            };
            reading.warnings.iter().for_each(|warning| eprintln!("warning: {}: {warning}", path.display()));
            if self.season.is_some() && reading.series.iter().any(|series| series.frequency().is_dated()) {
                eprintln!("warning: {}: --season is ignored, as the periods set the season.", path.display());
            }
            for series in reading.series {
                let name = import::unique_name(&series.name, |name| names.contains(name));
                names.insert(name.clone());
                all.push(Series { name, ..series });
            }
        }
        if all.is_empty() { Err(Failure::Refused("No file could be read.".into())) } else { Ok(all) }
    }

    fn read(&self, path: &Path) -> Result<Reading, String> {
        let decimal_mark = self.decimal.map(|mark| match mark {
            Mark::Point => DecimalMark::Point,
            Mark::Comma => DecimalMark::Comma,
        });
        let size = path.metadata().map_err(|error| error.to_string())?.len();
        import::require_readable_size(size as usize).map_err(|error| error.to_string())?;
        let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
        import::read(&bytes, &ReadOptions { season: self.season, decimal_mark }).map_err(|error| match error {
            Error::DecimalMark { .. } => format!("{error} Add --decimal point or --decimal comma."),
            _ => error.to_string(),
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
