//! The Models step: a series' models side by side, and the selected one in full.

use costcast::evaluate::cutoffs;
use costcast::jobs::Analysis;

use costcast::models::ModelSpec;
use costcast::project::Id;
use costcast::report::Cell;
use costcast::series::Period;
use leptos::prelude::*;

use super::add_model::AddModel;
use super::model_details::ModelDetails;
use crate::app::widgets::{Select, Term, VerdictBadge};
use crate::app::workers::{Status, Task};
use crate::app::workspace::Subject;

#[component]
pub(super) fn ModelsStep(subject: Subject) -> impl IntoView {
    let ids = subject.part(|entry| entry.models.iter().map(|(id, _)| *id).collect::<Vec<_>>());
    let selected = subject.part(|entry| entry.selected);
    view! {
        <h1>"Models"</h1>
        <section class="card">
            <div class="scroller">
                <table class="model-list" aria-label="Models">
                    <thead>
                        <tr>
                            <th scope="col">"Model"</th>
                            <th scope="col">"Check"</th>
                            <th scope="col" class="number"><Term text="RMSE" /></th>
                            <th scope="col" class="number"><Term text="MAPE" /></th>
                            <th scope="col" class="number"><Term text="Normalized BIC" /></th>
                            <th scope="col" class="number"><Term text="Hold-out MAPE" /></th>
                        </tr>
                    </thead>
                    <tbody><For each=move || ids.get() key=|id| *id children=move |id| view! { <ModelRow subject id /> } /></tbody>
                </table>
            </div>
            <AddModel subject baselines=true />
            <div class="controls">
                <CutoffSelect subject value=subject.part(|entry| entry.cutoff) set=move |period| subject.edit(|entry| entry.cutoff = period) optional=true />
            </div>
        </section>
        <For each=move || [selected.get()] key=|id| *id children=move |id| view! { <ModelDetails subject id /> } />
    }
}

#[component]
pub(super) fn CutoffSelect(
    subject: Subject,
    value: Memo<Option<Period>>,
    set: impl Fn(Option<Period>) + 'static,
    #[prop(optional)] optional: bool,
) -> impl IntoView {
    let series = subject.part(|entry| entry.series.clone());
    let options = Memo::new(move |_| {
        let series = series.get();
        let option = |(period, held): (Period, usize)| {
            (Some(period), format!("{period} (hold out {})", series.frequency().count(held)))
        };
        optional
            .then(|| (None, "The end (no hold-out)".to_owned()))
            .into_iter()
            .chain(cutoffs(&series).zip(1..).map(option))
            .collect::<Vec<_>>()
    });
    view! {
        <Select label="Train up to" options value=value.into() set />
    }
}

#[component]
fn ModelRow(subject: Subject, id: Id) -> impl IntoView {
    let task = Task::new(move || subject.entry.read().check(id));
    let is_selected = subject.part(move |entry| entry.selected == id);
    let is_chosen = subject.part(move |entry| entry.chosen == id);
    let label = subject.part(move |entry| entry.model(id).map(ModelSpec::label));
    let found_name = move || {
        task.output()
            .map(|found| found.summary.name.clone())
            .filter(|name| !label.read().as_ref().is_some_and(|label| label.starts_with(name)))
    };
    let check = move || match (task.status()?, task.output()) {
        (Status::Failed(_), _) => Some(view! { <span class="badge problem">"Could not fit"</span> }.into_any()),
        (Status::Cancelled, _) => Some(view! { <span class="badge">"Cancelled"</span> }.into_any()),
        (_, Some(found)) => Some(view! { <VerdictBadge adequacy=found.diagnostics.adequacy /> }.into_any()),
        (_, None) => Some(view! { <span class="badge">"Fitting…"</span> }.into_any()),
    };
    let figures: [fn(&Analysis) -> Cell; 4] = [
        |found| Cell::measure(found.diagnostics.accuracy.map(|errors| errors.rmse)),
        |found| Cell::maybe(found.diagnostics.accuracy.and_then(|errors| errors.mape), Cell::Percent),
        |found| Cell::fixed(found.diagnostics.normalized_bic, 3),
        |found| Cell::maybe(found.holdout.as_ref().and_then(|holdout| holdout.accuracy?.mape), Cell::Percent),
    ];
    let figure = move |cell: fn(&Analysis) -> Cell| view! { <td class="number">{move || task.output().map(|found| cell(&found).to_string())}</td> };
    view! {
        <tr class:selected=is_selected aria-busy=move || task.is_working().to_string()>
            <th scope="row">
                <label>
                    <input type="radio" name="model" prop:checked=is_selected on:change=move |_| subject.edit(|entry| entry.selected = id) />
                    <span>{label} <small>{found_name}</small></span>
                    <Show when=move || is_chosen.get()><span class="badge accent">"Makes the forecast"</span></Show>
                </label>
            </th>
            <td>{check}</td>
            {figures.map(figure)}
        </tr>
    }
}
