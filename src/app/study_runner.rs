//! The study in hand. It outlasts a visit to another step, and hands its models to the project when it ends.

use costcast::study::{Part, Study};
use leptos::prelude::*;

use super::workers::Batch;
use super::workspace::Workspace;

#[derive(Clone, Copy)]
pub(super) struct StudyRunner {
    pub(super) current: RwSignal<Option<Study>>,
    pub(super) batch: Batch<Part>,
}

impl StudyRunner {
    pub(super) fn new() -> Self {
        Self { current: RwSignal::new(None), batch: Batch::new() }
    }

    pub(super) fn run(self, study: Study) {
        self.batch.run(study.parts().unwrap_or_default());
        self.current.set(Some(study));
    }

    /// From now on, adds each finished study's models to the project.
    pub(super) fn deliver_to(self, workspace: Workspace) {
        Effect::new(move |_| {
            let finished = self
                .batch
                .with(|slots| slots.iter().map(|(_, result)| result.clone()?.ok()).collect::<Option<Vec<_>>>());
            if let Some(findings) = finished.filter(|findings| !findings.is_empty()) {
                workspace.edit_undoably(|project| {
                    findings.iter().rev().for_each(|findings| project.adopt(findings));
                    Some("Added the study's models and cut-offs to their series.".into())
                });
            }
        });
    }
}
