//! Jobs as bytes, for crossing to a worker and back. The format is not stored anywhere, so it may change freely.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::jobs::{Analyse, Correlate, Explore, Job, Predict, Prewhiten, ReadFile, Replay};
use crate::study::Part;
use crate::{Error, Monitor, Progress, Result};

macro_rules! requests {
    ($($job:ident),*) => {
        /// Any job.
        #[derive(Debug, Serialize, Deserialize)]
        #[expect(missing_docs, reason = "each variant is the job of the same name")]
        pub enum Request { $($job($job)),* }

        $(impl From<$job> for Request {
            fn from(job: $job) -> Self { Self::$job(job) }
        })*

        impl Request {
            fn run(&self, monitor: Monitor) -> Result<Vec<u8>> {
                match self { $(Self::$job(job) => job.run(monitor).map(|output| encode(&output))),* }
            }
        }
    };
}

requests!(ReadFile, Explore, Correlate, Analyse, Predict, Prewhiten, Replay, Part);

impl Request {
    /// The bytes that [`serve`] takes.
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }
}

/// What a worker sends back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The job is still running.
    Progress(Progress),
    /// The job has ended, with its encoded output or an error.
    Finished(Result<Vec<u8>>),
}

impl Reply {
    /// Reads a worker's message.
    pub fn decode(bytes: &[u8]) -> Self {
        decode(bytes).unwrap_or_else(|error| Self::Finished(Err(error)))
    }

    /// Reads a finished job's output.
    pub fn output<J: Job>(bytes: &[u8]) -> Result<J::Output> {
        decode(bytes)
    }
}

/// Runs an encoded [`Request`], and gives `send` each encoded [`Reply`]. Progress goes out only when `is_due`.
pub fn serve(request: &[u8], is_due: impl Fn() -> bool, send: impl Fn(&[u8])) {
    let monitor = |progress| {
        if is_due() {
            send(&encode(&Reply::Progress(progress)));
        }
    };
    let result = decode::<Request>(request).and_then(|request| request.run(&monitor));
    send(&encode(&Reply::Finished(result)));
}

/// Encoding plain data cannot fail. If it somehow did, the empty message would be refused when decoded.
fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_default()
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|_| Error::Crashed)
}
