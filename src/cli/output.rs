//! Where a document goes.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use costcast::document::Document;

use super::{Failure, Outcome};

#[derive(Args)]
pub(super) struct Output {
    /// Write a file that ends in .html, .xlsx or .txt, instead of printing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// Writes the file if one was asked for, and otherwise prints what `printed` makes.
    pub(super) fn deliver(
        &self,
        document: &Document,
        printed: fn(&Document) -> String,
        out: &mut impl Write,
    ) -> Outcome {
        let Some(path) = &self.output else { return Ok(out.write_all(printed(document).as_bytes())?) };
        let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => document.to_html().into_bytes(),
            Some("xlsx") => document.to_workbook()?,
            Some("txt") => document.to_string().into_bytes(),
            _ => return Err(Failure::Refused("--output must end in .html, .xlsx or .txt.".into())),
        };
        std::fs::write(path, bytes).map_err(|error| Failure::Refused(format!("{}: {error}", path.display())))
    }
}
