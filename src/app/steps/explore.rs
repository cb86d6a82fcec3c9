//! The Explore step: a series' shape, and what is left of it after differencing.

use costcast::charts::catalogue;
use costcast::jobs::{Exploration, Explore};
use costcast::report::identification;
use costcast::series::{Differencing, Transform};
use leptos::prelude::*;

use crate::app::widgets::{ChartView, Checkbox, Outcome, Select, TableView, choices};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

#[component]
pub(super) fn ExploreStep(subject: Subject) -> impl IntoView {
    let series = subject.part(|entry| entry.series.clone());
    let (log, around_trend) = (RwSignal::new(false), RwSignal::new(false));
    let (ordinary, seasonal) = (RwSignal::new(0), RwSignal::new(0));
    let differencing = move || Differencing { ordinary: ordinary.get(), seasonal: seasonal.get() };
    let task = Task::new(move || {
        Some(Explore {
            series: series.get(),
            transform: Transform::log_if(log.get()),
            differencing: differencing(),
            around_trend: around_trend.get(),
        })
    });
    let is_seasonal = move || series.read().frequency().season() > 1;
    let counts = || choices((0..=2).map(|count: usize| (count, count)));

    let transformed = task.derive(move |found: &Exploration| {
        let title = match (log.get_untracked(), untrack(differencing) == Differencing::default()) {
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
        let apply = move |_| {
            ordinary.set(suggested.ordinary);
            seasonal.set(suggested.seasonal);
        };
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
                <Select label="Differences" options=counts() value=ordinary.into() set=move |count| ordinary.set(count) />
                <Show when=is_seasonal>
                    <Select label="Seasonal differences" options=counts() value=seasonal.into() set=move |count| seasonal.set(count) />
                </Show>
                <Checkbox label="Logs" value=log.into() set=move |wanted| log.set(wanted) />
                <Checkbox label="Test around a trend line" value=around_trend.into() set=move |wanted| around_trend.set(wanted) />
                {suggestion}
            </div>
            <Outcome task doing="Testing">
                <p class="finding">{move || task.output().map(|found| identification::verdict(&found))}</p>
                <ChartView chart=transformed />
                <div class="columns"><ChartView chart=correlogram(0) /><ChartView chart=correlogram(1) /></div>
                <TableView table=task.derive(|found| Some(identification::stationarity(found))) />
            </Outcome>
        </section>
    }
}
