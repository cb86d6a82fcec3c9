//! The Data step: each file, how it was read, and its series.

use std::sync::Arc;

use costcast::charts::sparkline;
use costcast::notation::fixed;
use costcast::project::{Entry, Source};
use costcast::report::decimals_of;
use leptos::prelude::*;

use super::Step;
use super::source_notices::SourceNotices;
use super::welcome::DropZone;
use crate::app::workspace::Workspace;

/// More rows than this would make the page slow, and are quicker searched than scrolled.
const MOST_LISTED: usize = 50;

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
    let found = Memo::new(move |_| {
        let (project, words) = (workspace.project.read(), search.read().to_lowercase());
        let mut matching =
            project.entries.iter().filter(|entry| is_own(entry) && entry.series.name.to_lowercase().contains(&words));
        (matching.by_ref().take(MOST_LISTED).cloned().collect::<Vec<_>>(), matching.count())
    });
    let remove = move |_| workspace.remove(stored.read_value().name.clone(), |project| project.remove(is_own));
    let notes = source.notes.iter().cloned().chain(source.credit.iter().map(|credit| format!("Source: {credit}")));
    view! {
        <section class="card">
            <div class="heading">
                <h2>{source.name.clone()} <span class="muted">{move || format!(" · {} series", fixed(count.get() as f64, 0))}</span></h2>
                <Show when=move || { count.get() > 10 }>
                    <input type="search" aria-label="Find a series" placeholder="Find a series" bind:value=search />
                </Show>
                <button class="quiet" on:click=remove>"Remove file"</button>
            </div>
            <SourceNotices source=source.clone() />
            <div class="scroller">
                <table class="series-list" aria-label=format!("Series in {}", source.name)>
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
                    <tbody>{move || found.read().0.iter().map(|entry| row(workspace, entry)).collect_view()}</tbody>
                </table>
            </div>
            {move || match &*found.read() {
                (listed, _) if listed.is_empty() => Some("No series has that in its name.".to_owned()),
                (_, 0) => None,
                (_, more) => Some(format!("Search to find the other {}.", fixed(*more as f64, 0))),
            }.map(|words| view! { <p class="footnote">{words}</p> })}
            <p class="footnote">{notes.collect::<Vec<_>>().join(" ")}</p>
        </section>
    }
}

fn row(workspace: Workspace, entry: &Entry) -> impl IntoView + use<> {
    let (id, series) = (entry.id, &entry.series);
    let latest = series.values.last().map(|&value| fixed(value, decimals_of(&series.values)));
    view! {
        <tr>
            <th scope="row">
                <a href=Step::Forecast.fragment() on:click=move |_| workspace.edit(|project| project.current = id)>{series.name.clone()}</a>
            </th>
            <td><svg class="sparkline" viewBox="0 0 120 28" aria-hidden="true"><path d=sparkline(&series.values, 120.0, 28.0) /></svg></td>
            <td>{format!("{}, {} to {}", series.frequency(), series.start, series.end())}</td>
            <td class="number">{fixed(series.observations().count() as f64, 0)}</td>
            <td class="number">{fixed(series.gaps() as f64, 0)}</td>
            <td class="number">{latest}</td>
        </tr>
    }
}
