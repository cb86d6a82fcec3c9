//! How much a file may hold. Each limit is far above what statistics offices publish.

use crate::notation::fixed;
use crate::{Error, Result};

/// A limit on a file.
#[derive(Clone, Copy)]
pub enum Limit {
    /// Its size in bytes.
    File,
    /// A workbook's size once unpacked.
    Unpacked,
    /// Its rows times its columns, over all sheets.
    Cells,
    /// Its series.
    Series,
    /// The periods that its series span, in all.
    Periods,
}

impl Limit {
    pub(super) fn most(self) -> usize {
        match self {
            Self::File => 100_000_000,
            Self::Unpacked => 250_000_000,
            Self::Cells => 40_000_000,
            Self::Series => 200_000,
            Self::Periods => 20_000_000,
        }
    }

    /// Refuses an amount beyond the limit.
    pub fn require(self, amount: usize) -> Result<()> {
        if amount <= self.most() { Ok(()) } else { Err(self.refusal()) }
    }

    fn refusal(self) -> Error {
        let millions = self.most() / 1_000_000;
        let excess = match self {
            Self::File => format!("is larger than {millions} MB"),
            Self::Unpacked => format!("unpacks to more than {millions} MB"),
            Self::Cells => format!("spans more than {millions} million cells"),
            Self::Series => format!("has more than {} series", fixed(self.most() as f64, 0)),
            Self::Periods => format!("spans more than {millions} million periods over all its series"),
        };
        Error::TooLarge(excess)
    }
}
