//! The steps, which may be visited in any order. Each has a URL fragment, so Back works.

mod add_model;
mod anomalies;
mod compare;
mod correlations;
mod data;
mod explore;
mod forecast;
mod forecast_all;
mod inputs;
mod model_details;
mod model_settings;
mod models;
mod network;
mod source_notices;
mod studies;
mod welcome;

use leptos::prelude::*;

use super::workspace::{Subject, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Data,
    Explore,
    Models,
    Compare,
    Forecast,
    Studies,
}

impl Step {
    pub(super) const ALL: [Self; 6] =
        [Self::Data, Self::Explore, Self::Models, Self::Compare, Self::Forecast, Self::Studies];

    pub(super) fn name(self) -> String {
        format!("{self:?}")
    }

    /// Whether it is about one series.
    pub(super) fn has_subject(self) -> bool {
        !matches!(self, Self::Data | Self::Studies)
    }

    pub(super) fn fragment(self) -> String {
        format!("#{}", self.name().to_lowercase())
    }

    pub(super) fn visit(self) {
        // Setting the fragment of the page's own address cannot be refused.
        let _ = location().set_hash(&self.fragment());
    }

    /// The step that the address names.
    pub(super) fn watch() -> Memo<Self> {
        let moved = Trigger::new();
        window_event_listener(leptos::ev::hashchange, move |_| {
            moved.notify();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        });
        let step = Memo::new(move |_| {
            moved.track();
            Self::ALL.into_iter().find(|step| Ok(step.fragment()) == location().hash()).unwrap_or(Self::Data)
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
        let entry = project.entry(project.current);
        (entry.is_some() || step == Step::Studies)
            .then(|| (step, entry.filter(|_| step.has_subject()).map(|entry| entry.id)))
    });
    let step = move |shown: Option<(Step, Option<usize>)>| match shown
        .map(|(step, id)| (step, id.and_then(|id| Subject::new(workspace, id))))
    {
        None => view! { <welcome::Welcome /> }.into_any(),
        Some((Step::Explore, Some(subject))) => view! { <explore::ExploreStep subject /> }.into_any(),
        Some((Step::Models, Some(subject))) => view! { <models::ModelsStep subject /> }.into_any(),
        Some((Step::Compare, Some(subject))) => view! { <compare::CompareStep subject /> }.into_any(),
        Some((Step::Forecast, Some(subject))) => view! { <forecast::ForecastStep subject /> }.into_any(),
        Some((Step::Studies, _)) => view! { <studies::StudiesStep /> }.into_any(),
        Some(_) => view! { <data::DataStep /> }.into_any(),
    };
    view! { <For each=move || [shown.get()] key=|shown| *shown children=step /> }
}
