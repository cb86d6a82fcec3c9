//! The Explore step: a series' shape, and what is left of it after differencing.

use costcast::charts::catalogue;
use costcast::jobs::Exploration;
use costcast::report::identification;
use costcast::series::{Differencing, Transform};
use leptos::prelude::*;

use super::correlations::CorrelationCard;
use crate::app::widgets::{ChartView, Checkbox, Outcome, Select, TableView, choices};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

#[component]
pub(super) fn ExploreStep(subject: Subject) -> impl IntoView {
    let series = subject.part(|entry| entry.series.clone());
    let lens = subject.part(|entry| entry.lens);
    let differencing = move || lens.get().differencing;
    let is_logged = Signal::derive(move || lens.get().transform == Transform::Log);
    let task = Task::new(move || Some(subject.entry.read().explore()));
    let is_seasonal = move || series.read().frequency().season() > 1;
    let counts = || choices((0..=2).map(|count: usize| (count, count)));

    let transformed = task.derive(move |found: &Exploration| {
        let title = match (is_logged.get_untracked(), untrack(differencing) == Differencing::default()) {
            (false, true) => return None,
            (true, true) => "In logs",
            (false, false) => "After differencing",
            (true, false) => "In logs, after differencing",
        };
        Some(catalogue::time_plot(title, &found.transformed))
    });
    let correlogram = move |index: usize| {
        task.derive(move |found| catalogue::correlograms(found.correlogram.as_ref()?).into_iter().nth(index))
    };
    let suggestion = move || {
        let suggested = task.output()?.suggested;
        let words = if is_seasonal() {
            format!("d = {}, D = {}", suggested.ordinary, suggested.seasonal)
        } else {
            format!("d = {}", suggested.ordinary)
        };
        let apply = move |_| subject.edit(|entry| entry.lens.differencing = suggested);
        Some(
            view! { <button on:click=apply disabled=move || differencing() == suggested>"Use the suggested " {words}</button> },
        )
    };
    view! {
        <h1>"Explore"</h1>
        <div class="columns">
            <section class="card">
                <h2 class="unseen">"Over time"</h2>
                <ChartView chart=Signal::derive(move || Some(catalogue::time_plot("Time plot", &series.read()))) />
            </section>
            <Show when=is_seasonal>
                <section class="card"><ChartView chart=Signal::derive(move || catalogue::seasonal_plot(&series.read())) /></section>
            </Show>
        </div>
        <section class="card">
            <h2>"Look for patterns"</h2>
            <p class="muted">"Take out the trend and the season, and see what is left. Bars that leave the grey band are more than chance, and point to the terms that a model needs."</p>
            <div class="controls">
                <Select label="Differences" options=counts() value=Signal::derive(move || differencing().ordinary)
                    set=move |count| subject.edit(|entry| entry.lens.differencing.ordinary = count) />
                <Show when=is_seasonal>
                    <Select label="Seasonal differences" options=counts() value=Signal::derive(move || differencing().seasonal)
                        set=move |count| subject.edit(|entry| entry.lens.differencing.seasonal = count) />
                </Show>
                <Checkbox label="Logs" value=is_logged set=move |wanted| subject.edit(|entry| entry.lens.transform = Transform::log_if(wanted)) />
                <Checkbox label="Test around a trend line" value=Signal::derive(move || lens.get().around_trend)
                    set=move |wanted| subject.edit(|entry| entry.lens.around_trend = wanted) />
                {suggestion}
            </div>
            <Outcome task doing="Testing">
                <p class="finding">{move || task.output().map(|found| identification::verdict(&found))}</p>
                <ChartView chart=transformed />
                <div class="columns"><ChartView chart=correlogram(0) /><ChartView chart=correlogram(1) /></div>
                <TableView table=task.derive(|found| Some(identification::stationarity(found))) />
            </Outcome>
        </section>
        <CorrelationCard subject />
    }
}
