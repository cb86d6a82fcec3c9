//! The Data step: each file, how it was read, and its series.

use std::sync::Arc;

use costcast::charts::sparklines;
use costcast::jobs::Predict;
use costcast::notation::fixed;
use costcast::project::{Entry, Id, Source};
use costcast::report::decimals_of;
use costcast::series::Series;
use leptos::prelude::*;

use super::Step;
use super::forecast_all::ForecastAll;
use super::source_notices::SourceNotices;
use super::welcome::DropZone;
use crate::app::workspace::Workspace;

/// More rows than this would make the page slow, and are quicker searched than scrolled.
pub(super) const MOST_LISTED: usize = 50;

#[component]
pub(super) fn DataStep() -> impl IntoView {
    let project = Workspace::get().project;
    let sources = move || {
        let mut sources: Vec<Arc<Source>> = project.read().entries.iter().map(|entry| entry.source.clone()).collect();
        sources.dedup_by(|a, b| Arc::ptr_eq(a, b));
        sources.into_iter().rev()
    };
    view! {
        <h1>"Data"</h1>
        <DropZone />
        <For each=sources key=|source| Arc::as_ptr(source) as usize children=|source| view! { <SourceCard source /> } />
    }
}

#[component]
fn SourceCard(source: Arc<Source>) -> impl IntoView {
    let workspace = Workspace::get();
    let search = RwSignal::new(String::new());
    let stored = StoredValue::new(source.clone());
    let is_own = move |entry: &Entry| Arc::ptr_eq(&entry.source, &stored.read_value());
    let count = Memo::new(move |_| workspace.project.read().entries.iter().filter(|entry| is_own(entry)).count());
    let jobs = Memo::new(move |_| {
        let project = workspace.project.read();
        project
            .entries
            .iter()
            .filter(|entry| is_own(entry))
            .filter_map(|entry| Some((entry.id, entry.predict()?)))
            .collect::<Vec<_>>()
    });
    let is_forecast = Memo::new(move |_| {
        workspace.batch_source.read().as_ref().is_some_and(|own| Arc::ptr_eq(own, &stored.read_value()))
    });
    let toggle = move |_| {
        workspace.batch.cancel();
        workspace.batch_source.set((!is_forecast.get()).then(|| stored.get_value()));
    };
    let remove = move |_| {
        if is_forecast.get() {
            workspace.batch.cancel();
        }
        workspace.edit_undoably(|project| {
            project.remove(is_own);
            Some(format!("Removed {}.", stored.read_value().name))
        });
    };
    let notes = source.notes.iter().cloned().chain(source.credit.iter().map(|credit| format!("Source: {credit}")));
    view! {
        <section class="card">
            <div class="heading">
                <h2>{source.name.clone()} <span class="muted">{move || format!(" · {} series", fixed(count.get() as f64, 0))}</span></h2>
                <Show when=move || { count.get() > 10 }>
                    <input type="search" aria-label="Find a series" placeholder="Find a series" bind:value=search />
                </Show>
                <button class="quiet" on:click=remove>"Remove file"</button>
                <button class:primary=move || !is_forecast.get() on:click=toggle>
                    {move || if is_forecast.get() { "Show the data" } else { "Forecast all" }}
                </button>
            </div>
            <SourceNotices source=source.clone() />
            <Show when=move || is_forecast.get() fallback=move || view! { <SeriesList jobs search name=stored.read_value().name.clone() /> }>
                <ForecastAll jobs search />
            </Show>
            <p class="footnote">{notes.collect::<Vec<_>>().join(" ")}</p>
        </section>
    }
}

#[component]
fn SeriesList(jobs: Memo<Vec<(Id, Predict)>>, search: RwSignal<String>, name: String) -> impl IntoView {
    let matching = Memo::new(move |_| {
        let (jobs, words) = (jobs.read(), search.read().to_lowercase());
        jobs.iter()
            .filter(|(_, job)| job.series.name.to_lowercase().contains(&words))
            .map(|(id, job)| (*id, job.series.clone()))
            .collect::<Vec<_>>()
    });
    view! {
        <div class="scroller">
            <table class="series-list" aria-label=format!("Series in {name}")>
                <thead>
                    <tr>
                        <th scope="col">"Series"</th>
                        <th scope="col">"History"</th>
                        <th scope="col">"Periods"</th>
                        <th scope="col" class="number">"Values"</th>
                        <th scope="col" class="number">"Gaps"</th>
                        <th scope="col" class="number">"Latest"</th>
                    </tr>
                </thead>
                <tbody>{move || matching.read().iter().take(MOST_LISTED).map(|(id, series)| row(*id, series)).collect_view()}</tbody>
            </table>
        </div>
        {move || unlisted(matching.read().len())}
    }
}

/// Word of the series that match a search but are not in the list.
pub(super) fn unlisted(matching: usize) -> impl IntoView {
    let words = match matching {
        0 => Some("No series has that in its name.".to_owned()),
        1..=MOST_LISTED => None,
        _ => Some(format!("Search to find the other {}.", fixed((matching - MOST_LISTED) as f64, 0))),
    };
    words.map(|words| view! { <p class="footnote">{words}</p> })
}

/// A row's heading, which leads to that series' forecast.
#[component]
pub(super) fn SeriesLink(id: Id, name: String) -> impl IntoView {
    let workspace = Workspace::get();
    view! {
        <th scope="row">
            <a href=Step::Forecast.fragment() on:click=move |_| workspace.edit(|project| project.current = id)>{name}</a>
        </th>
    }
}

fn row(id: Id, series: &Series) -> impl IntoView + use<> {
    let latest = series.values.last().map(|&value| fixed(value, decimals_of(&series.values)));
    let (name, [history, _]) = (series.name.clone(), sparklines(&series.values, &[], 120.0, 28.0));
    view! {
        <tr>
            <SeriesLink id name />
            <td><svg class="sparkline" viewBox="0 0 120 28" aria-hidden="true"><path d=history /></svg></td>
            <td>{format!("{}, {} to {}", series.frequency(), series.start, series.end())}</td>
            <td class="number">{fixed(series.observations().count() as f64, 0)}</td>
            <td class="number">{fixed(series.gaps() as f64, 0)}</td>
            <td class="number">{latest}</td>
        </tr>
    }
}
