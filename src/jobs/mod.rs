//! The units of work. Each is a pure function from a request to its result, which a worker or the command line runs.

mod analyse;
mod correlate;
mod explore;
mod predict;
mod prewhiten;
mod replay;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use analyse::{Analyse, Analysis};
pub use correlate::{Correlate, Correlations};
pub use explore::{Exploration, Explore};
pub use predict::{Outlook, Predict};
pub use prewhiten::Prewhiten;
pub use replay::Replay;

use crate::import::{self, ReadOptions, Reading};
use crate::{Monitor, Result};

/// A request that knows how to answer itself.
pub trait Job {
    /// Its result.
    type Output: Serialize + DeserializeOwned;

    /// Does the work.
    fn run(&self, monitor: Monitor) -> Result<Self::Output>;
}

/// Read a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReadFile {
    /// What tells it from other files, as its contents are not encoded.
    pub identity: u64,
    /// Its contents.
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// What it cannot say for itself.
    pub options: ReadOptions,
}

impl Job for ReadFile {
    type Output = Reading;

    fn run(&self, _: Monitor) -> Result<Reading> {
        import::inspect(&self.bytes, &self.options)
    }
}
