//! `costcast report`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use costcast::document::Document;
use costcast::project::file;

use super::files::contents;
use super::output::Output;
use super::{Failure, Outcome};

#[derive(Args)]
pub(super) struct Options {
    /// A project file saved from the page
    project: PathBuf,
    /// The series to report on [default: the one that was open]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    series: Option<String>,
    /// Report the project's study instead
    #[arg(long, conflicts_with = "series")]
    study: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let refuse = |problem: String| Failure::Refused(format!("{}: {problem}", options.project.display()));
    let bytes = contents(&options.project).map_err(refuse)?;
    let (project, mut archive) = file::open(&bytes).map_err(|error| refuse(error.to_string()))?;
    let document = if options.study {
        let study = project.study.as_ref().ok_or_else(|| refuse("No study has been run in it.".into()))?;
        let findings = study.parts()?.iter().map(|part| archive.answer(part)).collect::<Result<Vec<_>, _>>()?;
        study.document(&findings.iter().collect::<Vec<_>>())
    } else {
        let entry = match &options.series {
            Some(name) => project.entries.iter().find(|entry| entry.series.name == *name),
            None => project.entry(project.current()),
        };
        project.work_out_report(entry.ok_or_else(|| refuse("It has no such series.".into()))?, &mut archive)?
    };
    options.output.deliver(&document, Document::to_html, out)
}
