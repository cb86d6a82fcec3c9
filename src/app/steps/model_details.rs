//! One model in full: its settings, its estimates and its diagnostics.

use costcast::charts::catalogue;
use costcast::jobs::Analysis;
use costcast::models::{Level, ModelSpec};
use costcast::project::Id;
use costcast::report::{combination, forecast, model};
use leptos::prelude::*;

use super::anomalies::Anomalies;
use super::inputs::{EffectCharts, Effects};
use super::model_settings::ModelSettings;
use super::network::NetworkDetails;
use crate::app::widgets::{ChartView, Outcome, TableView, VerdictBadge, cautions};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

#[component]
pub(super) fn ModelDetails(subject: Subject, id: Id) -> impl IntoView {
    let task = Task::new(move || subject.entry.read().check(id));
    let spec = subject.part(move |entry| entry.model(id).cloned().unwrap_or_default());
    let is_only = subject.part(|entry| entry.models.len() == 1);
    let duplicate = move |_| {
        let copy = spec.get();
        subject.edit(|entry| entry.add_model(copy));
    };
    let remove = move |_| {
        let account = format!("Removed {}.", spec.get().label());
        subject.workspace.edit_undoably(|project| {
            project.edit(subject.id, |entry| entry.remove_model(id));
            Some(account)
        });
    };
    let is_chosen = subject.part(move |entry| entry.chosen == id);
    let chosen = task
        .derive(move |found: &Analysis| found.summary.settled(&spec.read()).filter(|settled| *settled != *spec.read()));
    let keep = move |_| {
        chosen.get().into_iter().for_each(|settled| subject.edit(|entry| entry.edit_model(id, |spec| *spec = settled)))
    };
    let name = move || task.output().map_or_else(|| spec.with(ModelSpec::label), |found| found.summary.name.clone());
    view! {
        <section class="card" aria-label="Selected model">
            <div class="heading">
                <h2>{name}</h2>
                <Show when=move || chosen.read().is_some()>
                    <button class="quiet" disabled=move || task.is_working() on:click=keep>"Keep these choices"</button>
                </Show>
                <button class="quiet" on:click=duplicate>"Duplicate"</button>
                <button class="quiet" disabled=is_only on:click=remove>"Remove"</button>
                <Show when=move || !is_chosen.get()>
                    <button class="primary" on:click=move |_| subject.edit(|entry| entry.chosen = id)>"Use for the forecast"</button>
                </Show>
            </div>
            <ModelSettings subject id spec />
            <Outcome task doing="Fitting">
                {move || task.output().map(|found| account(&found))}
                <Effects task />
                <TableView table=task.derive(combination::members) />
                <Anomalies subject model=Signal::stored(id) task />
                <HoldoutSection task />
                <div class="columns uneven">
                    <div>
                        <TableView table=task.derive(|found| model::estimates(&found.summary, &found.diagnostics)) />
                        <TableView table=task.derive(|found| Some(model::residual_tests(&found.diagnostics))) />
                    </div>
                    <TableView table=task.derive(|found| Some(model::fit_statistics(&found.summary, &found.diagnostics))) />
                </div>
                <EffectCharts task />
                <NetworkDetails task />
                <ResidualCharts task />
                <Candidates task />
            </Outcome>
        </section>
    }
}

fn account(Analysis { summary, diagnostics, .. }: &Analysis) -> impl IntoView + use<> {
    let adequacy = diagnostics.adequacy;
    view! {
        <p class="finding"><VerdictBadge adequacy /> " " {model::verdict(adequacy).1}</p>
        <p class="muted">{summary.description.clone()} " " {summary.notes.join(" ")}</p>
        {cautions(&summary.warnings)}
        <div class="equation" role="group" aria-label="Equation">
            {summary.equation.lines.iter().map(|line| view! { <p>{line.clone()}</p> }).collect_view()}
        </div>
        <p class="footnote">{summary.equation.legend.clone()}</p>
    }
}

#[component]
fn HoldoutSection(task: Task<Analysis>) -> impl IntoView {
    let chart = task.derive(|Analysis { series, holdout, .. }| {
        let forecast = &holdout.as_ref()?.forecast;
        Some(catalogue::fan(
            "Forecast of the held-out periods",
            series,
            forecast,
            &Level::USUAL,
            (2 * forecast.horizon()).max(24),
        ))
    });
    view! {
        <ChartView chart />
        <TableView table=task.derive(|found| Some(forecast::holdout_errors(&found.series, found.holdout.as_ref()?))) />
    }
}

#[component]
fn ResidualCharts(task: Task<Analysis>) -> impl IntoView {
    let correlogram = move |index: usize| {
        task.derive(move |found| {
            catalogue::correlograms(found.diagnostics.correlogram.as_ref()?).into_iter().nth(index)
        })
    };
    view! {
        <h3 class="part">"Residual diagnostics"</h3>
        <p class="muted">"A good model leaves errors with no pattern over time, few bars outside the grey bands, and the shape of a bell."</p>
        <div class="columns pairs">
            <ChartView chart=task.derive(|found| Some(catalogue::with_anomalies(catalogue::fitted(&found.believed(), &found.diagnostics.fitted), &found.summary.anomalies))) />
            <ChartView chart=task.derive(|found| Some(catalogue::residuals(&found.diagnostics.residuals))) />
            <ChartView chart=correlogram(0) />
            <ChartView chart=correlogram(1) />
            <ChartView chart=task.derive(|found| catalogue::histogram(&found.diagnostics.residuals.values)) />
            <ChartView chart=task.derive(|found| catalogue::qq_plot(&found.diagnostics.residuals.values)) />
        </div>
    }
}

#[component]
fn Candidates(task: Task<Analysis>) -> impl IntoView {
    let table = task.derive(|found| model::candidates(&found.summary));
    view! {
        <Show when=move || table.read().is_some()>
            <details>
                <summary>{move || table.read().as_ref().map(|table| format!("The {} candidates tried", table.rows.len()))}</summary>
                <TableView table untitled=true />
            </details>
        </Show>
    }
}
