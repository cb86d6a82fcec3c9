//! The study in hand. It outlasts a visit to another step, and hands its models to the project when it ends.

use costcast::study::{Part, Study};
use leptos::prelude::*;

use super::workers::Batch;
use super::workspace::Workspace;

#[derive(Clone, Copy)]
pub(super) struct StudyRunner {
    pub(super) batch: Batch<Part>,
    /// Whether it was just asked for, and is not an earlier one shown again.
    is_new: StoredValue<bool>,
}

impl StudyRunner {
    pub(super) fn new() -> Self {
        Self { batch: Batch::new(), is_new: StoredValue::new(false) }
    }

    pub(super) fn start(self, study: Study, workspace: Workspace) {
        self.is_new.set_value(true);
        self.show(Some(&study));
        workspace.edit(|project| project.study = Some(study));
    }

    pub(super) fn show(self, study: Option<&Study>) {
        self.batch.run(study.and_then(|study| study.parts().ok()).unwrap_or_default());
    }

    pub(super) fn stop(self) {
        self.is_new.set_value(false);
        self.show(None);
    }

    /// From now on, adds each new study's models to the project.
    pub(super) fn deliver_to(self, workspace: Workspace) {
        Effect::new(move |_| {
            let finished = self
                .batch
                .with(|slots| slots.iter().map(|(_, result)| result.clone()?.ok()).collect::<Option<Vec<_>>>());
            if let Some(findings) = finished.filter(|findings| !findings.is_empty() && self.is_new.get_value()) {
                self.is_new.set_value(false);
                workspace.edit_undoably(|project| {
                    findings.iter().rev().for_each(|findings| project.adopt(findings));
                    Some("Added the study's models and cut-offs to their series.".into())
                });
            }
        });
    }
}
