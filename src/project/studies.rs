//! What a project takes from a study, and offers to one.

use super::{Id, Project};
use crate::import::Reading;
use crate::models::Method;
use crate::series::Series;
use crate::study::{Findings, SAMPLE_CREDIT, Study};

impl Project {
    /// Adds the series of a study's sample, labelled as simulated.
    pub fn add_sample(&mut self, study: &Study) {
        let series = study.costs.iter().chain(&study.others).map(|series| Series::clone(series)).collect();
        self.add(
            &format!("Simulated sample: {}", study.paper.title().to_lowercase()),
            Some(SAMPLE_CREDIT),
            Reading { series, ..Reading::default() },
        );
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
        self.current = entry.id;
    }

    /// A first guess at a study's two sides, among the series of the current one's file: those named as costs, or
    /// else the current one, and the first few others.
    pub fn guess_roles(&self) -> (Vec<Id>, Vec<Id>) {
        const MOST_GUESSED: [usize; 2] = [5, 3];
        let source = self.entry(self.current).map(|entry| &entry.source);
        let own: Vec<_> = self.kin(self.current).filter(|entry| Some(&entry.source) == source).collect();
        let is_named = |name: &str| name.to_lowercase().contains("cost");
        let is_any_named = own.iter().any(|entry| is_named(&entry.series.name));
        let side = |is_cost: bool, most: usize| {
            own.iter()
                .filter(|entry| {
                    is_cost == if is_any_named { is_named(&entry.series.name) } else { entry.id == self.current }
                })
                .map(|entry| entry.id)
                .take(most)
                .collect()
        };
        (side(true, MOST_GUESSED[0]), side(false, MOST_GUESSED[1]))
    }
}
