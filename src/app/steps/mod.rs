//! The steps, which may be visited in any order. Each has a URL fragment, so Back works.

mod add_model;
mod anomalies;
mod budget;
mod compare;
mod correlations;
mod data;
mod explore;
mod forecast;
mod inputs;
mod model_details;
mod model_settings;
mod models;
mod network;
mod projects;
mod report;
mod studies;

use leptos::prelude::*;

use super::workspace::{Subject, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Data,
    Explore,
    Models,
    Compare,
    Forecast,
    Budget,
    Report,
    Studies,
    Projects,
}

impl Step {
    pub(super) const NUMBERED: [Self; 8] = [
        Self::Data,
        Self::Explore,
        Self::Models,
        Self::Compare,
        Self::Forecast,
        Self::Budget,
        Self::Report,
        Self::Studies,
    ];

    pub(super) fn name(self) -> String {
        format!("{self:?}")
    }

    /// Whether it is about one series.
    pub(super) fn has_subject(self) -> bool {
        !matches!(self, Self::Data | Self::Studies | Self::Projects)
    }

    pub(super) fn fragment(self) -> String {
        format!("#{}", self.name().to_lowercase())
    }

    pub(super) fn visit(self) {
        // Setting the fragment of the page's own address cannot be refused.
        let _ = location().set_hash(&self.fragment());
    }

    pub(super) fn in_address() -> Self {
        let mut all = Self::NUMBERED.into_iter().chain([Self::Projects]);
        all.find(|step| Ok(step.fragment()) == location().hash()).unwrap_or(Self::Data)
    }

    /// The step that the address names, as it changes.
    pub(super) fn watch() -> Memo<Self> {
        let moved = Trigger::new();
        window_event_listener(leptos::ev::hashchange, move |_| moved.notify());
        let step = Memo::new(move |_| {
            moved.track();
            Self::in_address()
        });
        Effect::new(move |_| document().set_title(&format!("{} · Costcast", step.get().name())));
        step
    }
}

/// The current step, built afresh for each series so that nothing of another can linger.
#[component]
pub(super) fn StepView() -> impl IntoView {
    let workspace = Workspace::get();
    let shown = Memo::new(move |_| {
        let (step, project) = (workspace.step.get(), workspace.project.read());
        let entry = project.entry(project.current()).filter(|_| step.has_subject());
        (step, entry.map(|entry| entry.id), workspace.generation.get())
    });
    let step = move |(step, entry, _): (Step, Option<usize>, usize)| match (
        step,
        entry.and_then(|id| Subject::new(workspace, id)),
    ) {
        (Step::Explore, Some(subject)) => view! { <explore::ExploreStep subject /> }.into_any(),
        (Step::Models, Some(subject)) => view! { <models::ModelsStep subject /> }.into_any(),
        (Step::Compare, Some(subject)) => view! { <compare::CompareStep subject /> }.into_any(),
        (Step::Forecast, Some(subject)) => view! { <forecast::ForecastStep subject /> }.into_any(),
        (Step::Budget, Some(subject)) => view! { <budget::BudgetStep subject /> }.into_any(),
        (Step::Report, Some(subject)) => view! { <report::ReportStep subject /> }.into_any(),
        (Step::Studies, _) => view! { <studies::StudiesStep /> }.into_any(),
        (Step::Projects, _) => view! { <projects::ProjectsStep /> }.into_any(),
        _ => view! { <data::DataStep /> }.into_any(),
    };
    view! { <For each=move || [shown.get()] key=|shown| *shown children=step /> }
}
