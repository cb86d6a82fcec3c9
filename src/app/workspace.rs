//! The page's one piece of state, and the ways to change it.

use costcast::jobs::Predict;
use costcast::project::{Entry, Id, Project};
use leptos::prelude::*;

use super::browser::{Display, watch_display};
use super::steps::Step;
use super::study_runner::StudyRunner;
use super::workers::Batch;

const MOST_UNDONE: usize = 50;
/// Changes that come faster than this are one spell of typing, and are undone together.
const MILLISECONDS_OF_TYPING: f64 = 600.0;

#[derive(Clone, Copy)]
pub(super) struct Workspace {
    pub(super) project: ReadSignal<Project>,
    /// Counts the projects that have been opened, so that no view outlasts its own.
    pub(super) generation: RwSignal<usize>,
    /// Counts the changes to the work itself, as against what is being looked at.
    pub(super) edits: RwSignal<usize>,
    pub(super) step: Memo<Step>,
    pub(super) display: Memo<Display>,
    /// The latest "Forecast all", kept here so that it outlasts a visit to another step.
    pub(super) batch: Batch<Predict>,
    /// The file that it was for.
    pub(super) batch_source: RwSignal<Option<u64>>,
    /// The column that sorts it, and whether that runs from high to low.
    pub(super) batch_order: RwSignal<Option<(usize, bool)>>,
    pub(super) studies: StudyRunner,
    /// Word of what has just happened, and whether it can be undone.
    pub(super) toast: RwSignal<Option<(String, bool)>>,
    pub(super) history: RwSignal<History>,
    set_project: WriteSignal<Project>,
}

#[derive(Default)]
pub(super) struct History {
    pub(super) past: Vec<Project>,
    pub(super) future: Vec<Project>,
    last_typed: f64,
}

impl Workspace {
    pub(super) fn provide() -> Self {
        let (project, set_project) = signal(Project::default());
        let workspace = Self {
            project,
            set_project,
            generation: RwSignal::new(0),
            edits: RwSignal::new(0),
            step: Step::watch(),
            display: watch_display(),
            toast: RwSignal::new(None),
            history: RwSignal::default(),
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

    /// Starts on another project.
    pub(super) fn replace(self, project: Project) {
        self.batch.run(Vec::new());
        self.studies.stop();
        self.batch_source.set(None);
        self.toast.set(None);
        self.history.set(History::default());
        self.set_project.set(project);
        *self.generation.write() += 1;
    }

    pub(super) fn turn_to(self, id: Id) {
        self.look(|project| project.turn_to(id));
    }

    /// Makes a change that comes of looking at the project, and is nothing to undo.
    pub(super) fn look(self, change: impl FnOnce(&mut Project)) {
        self.set_project.update(change);
    }

    /// Changes a setting.
    pub(super) fn edit(self, change: impl FnOnce(&mut Project)) {
        let mut project = self.project.get_untracked();
        change(&mut project);
        self.commit(project, js_sys::Date::now(), None);
    }

    /// Makes a change that may lose work. If `change` says what it did, the user is offered the way back.
    pub(super) fn edit_undoably(self, change: impl FnOnce(&mut Project) -> Option<String>) {
        // The change cannot fail.
        let _ = self.attempt(|project| Ok(change(project)));
    }

    /// The same, for a change that may be refused. Then nothing changes.
    pub(super) fn attempt(
        self,
        change: impl FnOnce(&mut Project) -> costcast::Result<Option<String>>,
    ) -> costcast::Result<()> {
        let mut project = self.project.get_untracked();
        change(&mut project).map(|account| self.commit(project, f64::NAN, account))
    }

    fn commit(self, project: Project, typed_at: f64, account: Option<String>) {
        if project == *self.project.read_untracked() {
            return;
        }
        let before = std::mem::replace(&mut *self.set_project.write(), project);
        self.history.update(|History { past, future, last_typed }| {
            let is_same_spell = typed_at - *last_typed < MILLISECONDS_OF_TYPING && !past.is_empty();
            past.extend((!is_same_spell).then_some(before));
            past.drain(..past.len().saturating_sub(MOST_UNDONE));
            future.clear();
            *last_typed = typed_at;
        });
        self.toast.set(account.map(|account| (account, true)));
        *self.edits.write() += 1;
    }

    pub(super) fn undo(self) {
        self.travel(|history| (&mut history.past, &mut history.future));
    }

    pub(super) fn redo(self) {
        self.travel(|history| (&mut history.future, &mut history.past));
    }

    fn travel(self, way: fn(&mut History) -> (&mut Vec<Project>, &mut Vec<Project>)) {
        let mut history = self.history.write();
        history.last_typed = f64::NAN;
        let (from, to) = way(&mut history);
        if let Some(project) = from.pop() {
            to.push(std::mem::replace(&mut *self.set_project.write(), project));
            self.toast.set(None);
            *self.edits.write() += 1;
        }
    }

    pub(super) fn say(self, words: impl Into<String>) {
        self.toast.set(Some((words.into(), false)));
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
