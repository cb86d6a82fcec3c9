//! What a project takes from a study, and offers to one.

use super::{Entry, Id, Project, Source};
use crate::Result;
use crate::models::Method;
use crate::study::{Findings, Paper, SAMPLE_CREDIT, Study};

impl Project {
    /// Adds the series of a study's sample, labelled as simulated.
    pub fn add_sample(&mut self, study: &Study) -> Result<()> {
        let name = format!("Simulated sample: {}", study.paper.title().to_lowercase());
        let source = Source { id: study.paper as u64, name, credit: Some(SAMPLE_CREDIT.into()), ..Source::default() };
        self.add(source, study.costs.iter().chain(&study.others).map(|series| &**series)).map(drop)
    }

    /// Gives a series the models and the cut-off of its part in a study, and turns to it.
    pub fn adopt(&mut self, findings: &Findings) {
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.series == findings.part.series) else { return };
        for run in findings.runs.iter().filter(|run| !matches!(run.spec.method, Method::Baseline(_))) {
            if entry.models.iter().all(|(_, spec)| *spec != run.spec) {
                entry.add_model(run.spec.clone());
            }
        }
        entry.cutoff = Some(findings.part.cutoff);
        let id = entry.id;
        self.turn_to(id);
    }

    /// A first guess at a study's costs and its other side, from the names of the series like the current one.
    pub fn guess_roles(&self, paper: Paper) -> [Vec<Id>; 2] {
        const COSTS: [&str; 7] = ["cost", "m2", "m²", "cgpi", "ppi", "tender", "construction"];
        const DRIVERS: [&str; 6] = ["house price", "house_price", "hpi", "consent", "permit", "floor area"];
        const ENERGY: [&str; 6] = ["electric", "gas", "petrol", "energy", "fuel", "kwh"];
        let is_named =
            |entry: &Entry, words: &[&str]| words.iter().any(|word| entry.series.name.to_lowercase().contains(word));
        let source = self.entry(self.current).map(|entry| entry.source);
        let side = |is_wanted: &dyn Fn(&Entry) -> bool, most: usize| {
            let own = self.kin(self.current).filter(|entry| Some(entry.source) == source && is_wanted(entry));
            own.map(|entry| entry.id).take(most).collect()
        };
        let others = if paper == Paper::Drivers { DRIVERS } else { ENERGY };
        let is_cost =
            |entry: &Entry| is_named(entry, &COSTS) && !is_named(entry, &DRIVERS) && !is_named(entry, &ENERGY);
        [side(&is_cost, 5), side(&|entry| is_named(entry, &others), 3)]
    }
}
