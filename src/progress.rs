//! How far a long job has come.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A report from work under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// An order search has fitted this many candidates. It cannot know how many remain.
    Candidates(usize),
    /// A back-test has finished this many of its origins.
    Origins {
        /// Those finished.
        done: usize,
        /// All of them.
        total: usize,
    },
}

/// Where work sends its reports. Pass `&|_| ()` to ignore them.
pub type Monitor<'a> = &'a dyn Fn(Progress);

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Candidates(count) => write!(f, "Candidates tried: {count}"),
            Self::Origins { done, total } => write!(f, "Origin {} of {total}", done + 1),
        }
    }
}
