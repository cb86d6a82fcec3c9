//! Jobs as bytes, for crossing to a worker and back. The format is not stored anywhere, so it may change freely.
//!
//! `#[inline]` here and in `project` leaves serde's bulky code to the program, so that the page holds one small copy.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::budget::Escalate;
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
            #[inline]
            fn run(&self, monitor: Monitor) -> Result<Vec<u8>> {
                match self { $(Self::$job(job) => job.run(monitor).map(|output| encode(&output))),* }
            }
        }
    };
}

requests!(ReadFile, Explore, Correlate, Analyse, Predict, Prewhiten, Replay, Escalate, Part);

impl Request {
    /// The bytes that [`serve`] takes.
    #[inline]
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
    #[inline]
    pub fn decode(mut bytes: Vec<u8>) -> Self {
        match postcard::take_from_bytes(&bytes).map(|(reply, output)| (reply, bytes.len() - output.len())) {
            Ok((Self::Finished(Ok(_)), start)) => {
                bytes.drain(..start);
                Self::Finished(Ok(bytes))
            }
            Ok((reply, _)) => reply,
            Err(_) => Self::Finished(Err(Error::Crashed)),
        }
    }

    /// Reads a finished job's output.
    pub fn output<J: Job>(bytes: &[u8]) -> Result<J::Output> {
        decode(bytes)
    }
}

/// Runs an encoded [`Request`], and gives `send` each encoded [`Reply`]. Progress goes out only when `is_due`.
///
/// A file to read is too large to encode, so it travels beside its request.
pub fn serve(request: &[u8], file: Vec<u8>, is_due: impl Fn() -> bool, send: impl Fn(&[u8])) {
    let monitor = |progress| {
        if is_due() {
            send(&encode(&Reply::Progress(progress)));
        }
    };
    let result = decode::<Request>(request).and_then(|mut request| {
        if let Request::ReadFile(job) = &mut request {
            job.bytes = file;
        }
        request.run(&monitor)
    });
    // The output follows its reply as it is, since encoding bytes one by one is slow.
    let (result, output) = result.map_or_else(|error| (Err(error), Vec::new()), |output| (Ok(Vec::new()), output));
    send(&[encode(&Reply::Finished(result)), output].concat());
}

/// Encoding plain data cannot fail. If it somehow did, the empty message would be refused when decoded.
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_default()
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|_| Error::Crashed)
}
