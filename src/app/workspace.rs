//! The page's one piece of state, and the ways to change it.

use std::sync::Arc;

use costcast::jobs::Predict;
use costcast::project::{Entry, Id, Project, Source};
use leptos::prelude::*;

use super::browser::{Display, watch_display};
use super::steps::Step;
use super::study_runner::StudyRunner;
use super::workers::Batch;

#[derive(Clone, Copy)]
pub(super) struct Workspace {
    pub(super) project: ReadSignal<Project>,
    pub(super) step: Memo<Step>,
    pub(super) display: Memo<Display>,
    /// The latest "Forecast all", kept here so that it outlasts a visit to another step.
    pub(super) batch: Batch<Predict>,
    /// The file that it was for.
    pub(super) batch_source: RwSignal<Option<Arc<Source>>>,
    /// The column that sorts it, and whether that runs from high to low.
    pub(super) batch_order: RwSignal<Option<(usize, bool)>>,
    pub(super) studies: StudyRunner,
    /// Word of the last change that lost something, and the project as it was before. Any other change forgets it.
    pub(super) undoable: RwSignal<Option<(String, Project)>>,
    set_project: WriteSignal<Project>,
}

impl Workspace {
    pub(super) fn provide() -> Self {
        let (project, set_project) = signal(Project::default());
        let workspace = Self {
            project,
            set_project,
            step: Step::watch(),
            display: watch_display(),
            undoable: RwSignal::new(None),
            batch: Batch::new(),
            studies: StudyRunner::new(),
            batch_order: RwSignal::new(None),
            batch_source: RwSignal::new(None),
        };
        workspace.studies.deliver_to(workspace);
        provide_context(workspace);
        workspace
    }

    pub(super) fn get() -> Self {
        expect_context()
    }

    pub(super) fn edit(self, change: impl FnOnce(&mut Project)) {
        self.undoable.set(None);
        self.set_project.update(change);
    }

    /// Makes a change that may lose work. If `change` says what it did, the user is offered a way back.
    pub(super) fn edit_undoably(self, change: impl FnOnce(&mut Project) -> Option<String>) {
        let before = self.project.get_untracked();
        let account = change(&mut self.set_project.write());
        self.undoable.set(account.map(|account| (account, before)));
    }

    pub(super) fn undo(self) {
        if let Some((_, before)) = self.undoable.get_untracked() {
            self.edit(|project| *project = before);
        }
    }
}

/// One series of the project, as the steps see it.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) workspace: Workspace,
    pub(super) id: Id,
    pub(super) entry: Memo<Entry>,
}

impl Subject {
    pub(super) fn new(workspace: Workspace, id: Id) -> Option<Self> {
        let first = workspace.project.read_untracked().entry(id)?.clone();
        // A removed series keeps its last state for the moment until its views are gone.
        let entry = Memo::new(move |last| workspace.project.read().entry(id).or(last).unwrap_or(&first).clone());
        Some(Self { workspace, id, entry })
    }

    /// One aspect of the series. Views of it are left alone when the others change.
    pub(super) fn part<T: PartialEq + Send + Sync + 'static>(
        self,
        pick: impl Fn(&Entry) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| pick(&self.entry.read()))
    }

    pub(super) fn edit(self, change: impl FnOnce(&mut Entry)) {
        self.workspace.edit(|project| project.edit(self.id, change));
    }
}
