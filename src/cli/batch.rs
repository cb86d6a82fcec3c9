//! Working through many series at once. One that fails does not stop the rest.

use clap::Args;
use costcast::series::Series;
use rayon::prelude::*;

use super::{Failure, Outcome};

#[derive(Args)]
pub(super) struct Batch {
    /// Series to work on at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Batch {
    /// The results that `work` could produce, in order. Each failure is a warning, unless there is nothing else.
    pub(super) fn run<'a, T: Send>(
        &self,
        all: &[&'a Series],
        work: impl Fn(&Series) -> costcast::Result<T> + Sync,
    ) -> Outcome<Vec<(&'a Series, T)>> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|error| Failure::Refused(error.to_string()))?;
        let results: Vec<_> = pool.install(|| all.par_iter().map(|series| work(series)).collect());
        let mut done = Vec::new();
        for (&series, result) in all.iter().zip(results) {
            match result {
                Ok(output) => done.push((series, output)),
                Err(error) if all.len() == 1 => return Err(Failure::Refused(format!("{}: {error}", series.name))),
                Err(error) => eprintln!("warning: {}: {error}", series.name),
            }
        }
        if done.is_empty() { Err(Failure::Refused("No series could be modelled.".into())) } else { Ok(done) }
    }
}
