//! The two papers' procedures, run on any series.
//!
//! A [`Study`] splits into [`Part`]s, one for each series modelled, which can run side by side. Their [`Findings`]
//! are then laid out as the paper's tables and figures.

mod drivers;
mod energy;
mod part;
pub mod published;
mod samples;
mod tables;

use std::sync::Arc;

use part::Role;
pub use part::{Findings, Part, Run};
pub use samples::{SAMPLE_CREDIT, sample};
use serde::{Deserialize, Serialize};

use crate::document::{Document, Section};
use crate::notation::list;
use crate::series::{Period, Series};
use crate::{Error, Result};

/// Which paper to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paper {
    /// Building cost from house prices and consents, by transfer functions.
    Drivers,
    /// Household energy from building costs, by neural networks.
    Energy,
}

impl Paper {
    /// The study's name.
    pub fn title(self) -> &'static str {
        ["Cost drivers", "Cost and energy"][self as usize]
    }

    /// The years that the paper holds out.
    fn years_held_out(self) -> usize {
        [4, 5][self as usize]
    }
}

/// A paper's procedure, and the series to run it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// The procedure.
    pub paper: Paper,
    /// The building costs.
    pub costs: Vec<Arc<Series>>,
    /// The drivers, or the energy series.
    pub others: Vec<Arc<Series>>,
    /// The periods held out from the end of each series, unless that is left as in the paper.
    pub held_out: Option<usize>,
}

impl Study {
    /// The most series on each side.
    pub const MOST_SERIES: usize = 8;

    /// The work to do: the costs first, in order, and then any energy series.
    pub fn parts(&self) -> Result<Vec<Part>> {
        let other_side = if self.paper == Paper::Drivers { "drivers" } else { "energy series" };
        Error::require_within("The number of costs", self.costs.len(), 1, Self::MOST_SERIES)?;
        Error::require_within(&format!("The number of {other_side}"), self.others.len(), 1, Self::MOST_SERIES)?;
        if let Some(both) = self.costs.iter().find(|cost| self.others.contains(cost)) {
            return Err(Error::Unfit(format!(
                "“{}” is among both the costs and the {other_side}. Choose one side for it.",
                both.name
            )));
        }
        if let Some(odd) =
            self.costs.iter().chain(&self.others).find(|own| own.frequency() != self.costs[0].frequency())
        {
            return Err(Error::Unfit(format!(
                "“{}” and “{}” have different frequencies. Convert one first.",
                self.costs[0].name, odd.name
            )));
        }
        let part = |role: Role, series: &Arc<Series>, inputs: &[Arc<Series>]| {
            Ok(Part { role, cutoff: self.cutoff(series)?, series: series.clone(), inputs: inputs.to_vec() })
        };
        match self.paper {
            Paper::Drivers => self.costs.iter().map(|cost| part(Role::Driven, cost, &self.others)).collect(),
            Paper::Energy => {
                let costs = self.costs.iter().map(|cost| part(Role::Cost, cost, &[]));
                costs.chain(self.others.iter().map(|energy| part(Role::Energy, energy, &self.costs))).collect()
            }
        }
    }

    fn cutoff(&self, series: &Series) -> Result<Period> {
        let held_out = self.held_out.unwrap_or(self.paper.years_held_out() * series.frequency().season());
        crate::evaluate::cutoffs(series).nth(held_out.saturating_sub(1)).ok_or_else(|| {
            Error::Unfit(format!(
                "“{}” is too short to hold out {}. Hold out fewer.",
                series.name,
                series.frequency().count(held_out)
            ))
        })
    }

    /// The account, from the findings of each of the [parts](Self::parts) in order.
    pub fn document(&self, findings: &[&Findings]) -> Document {
        let mut sections = match self.paper {
            Paper::Drivers => drivers::sections(findings),
            Paper::Energy => energy::sections(findings.split_at(self.costs.len().min(findings.len()))),
        };
        sections.insert(1, Section::Table(tables::failures(findings)));
        let names = |side: &[Arc<Series>]| list(&side.iter().map(|series| &series.name).collect::<Vec<_>>());
        let simulated = self.costs.iter().chain(&self.others).any(|series| samples::is_sampled(series));
        sections.splice(..0, simulated.then(|| Section::Caution(SAMPLE_CREDIT.into())));
        Document::new(self.paper.title(), &format!("{}, with {}", names(&self.costs), names(&self.others)), sections)
    }
}
