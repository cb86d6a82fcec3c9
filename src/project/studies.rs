//! What a project takes from a study, and offers to one.

use std::sync::Arc;

use super::{Entry, Id, Project, Source};
use crate::Result;
use crate::models::Method;
use crate::series::Series;
use crate::study::{Findings, Paper, SAMPLE_CREDIT, Study};

impl Project {
    /// Adds the series of a study's sample, labelled as simulated.
    pub fn add_sample(&mut self, study: &Study) -> Result<()> {
        let name = format!("Simulated sample: {}", study.paper.title().to_lowercase());
        let source = Source { id: study.paper as u64, name, credit: Some(SAMPLE_CREDIT.into()), ..Source::default() };
        self.add(source, study.costs.iter().chain(&study.others).map(|series| &**series)).map(drop)
    }

    /// The series of its study.
    pub(super) fn studied(&mut self) -> impl Iterator<Item = &mut Arc<Series>> {
        self.study.iter_mut().flat_map(|study| study.costs.iter_mut().chain(&mut study.others))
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

    /// A study's costs and its other side, among the series like the current one: as last run, or else guessed by name.
    pub fn guess_roles(&self, paper: Paper) -> [Vec<Id>; 2] {
        const COSTS: [&str; 7] = ["cost", "m2", "m²", "cgpi", "ppi", "tender", "construction"];
        const DRIVERS: [&str; 6] = ["house price", "house_price", "hpi", "consent", "permit", "floor area"];
        const ENERGY: [&str; 6] = ["electric", "gas", "petrol", "energy", "fuel", "kwh"];
        let is_named =
            |entry: &Entry, words: &[&str]| words.iter().any(|word| entry.series.name.to_lowercase().contains(word));
        let source = self.entry(self.current).map(|entry| entry.source);
        let ids = |side: &[Arc<Series>]| -> Vec<Id> {
            self.kin(self.current).filter(|entry| side.contains(&entry.series)).map(|entry| entry.id).collect()
        };
        let mut last =
            self.study.iter().filter(|study| study.paper == paper).map(|study| [ids(&study.costs), ids(&study.others)]);
        let is_here = |id: &Id| self.entry(*id).map(|entry| entry.source) == source;
        if let Some(roles) = last.find(|roles| roles[0].iter().any(is_here)) {
            return roles;
        }
        let side = |is_wanted: &dyn Fn(&Entry) -> bool, most: usize| {
            let own = self.kin(self.current).filter(|entry| Some(entry.source) == source && is_wanted(entry));
            own.map(|entry| entry.id).take(most).collect()
        };
        let others = if paper == Paper::Drivers { DRIVERS } else { ENERGY };
        let is_cost =
            |entry: &Entry| is_named(entry, &COSTS) && !is_named(entry, &DRIVERS) && !is_named(entry, &ENERGY);
        // The energy study is of use, so a fuel's price is only the second choice.
        let is_price = |entry: &Entry| paper == Paper::Energy && is_named(entry, &["price", "cpi"]);
        let wanted: Vec<Id> = side(&|entry| is_named(entry, &others) && !is_price(entry), 3);
        [side(&is_cost, 5), if wanted.is_empty() { side(&|entry| is_named(entry, &others), 3) } else { wanted }]
    }
}
