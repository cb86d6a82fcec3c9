//! The Data step: each file, how it was read, and its series.

mod catalogue;
mod editor;
mod forecast_all;
mod list;
mod reading;
mod recipes;
mod sheet;
mod source_notices;
mod values;
mod welcome;

use std::sync::Arc;

use costcast::notation::fixed;
use costcast::project::Entry;
use costcast::report::{Cell, Table};
use leptos::prelude::*;
pub(super) use source_notices::SourceNotices;

use self::catalogue::Catalogue;
use self::forecast_all::ForecastAll;
use self::list::SeriesList;
use self::reading::{Questions, ReadingPanel};
use self::welcome::{DropZone, Welcome};
use crate::app::loader::{Loader, OpenFile};
use crate::app::widgets::{Notice, TableView, Tone};
use crate::app::workspace::Workspace;

#[component]
pub(super) fn DataStep() -> impl IntoView {
    let (project, files) = (Workspace::get().project, Loader::get().files);
    // A file has no source until some of its series are in the project.
    let ids = Memo::new(move |_| {
        let (project, files) = (project.read(), files.read());
        let waiting = files.iter().map(|file| file.upload.id).filter(|&id| project.source(id).is_none());
        project.sources.iter().map(|source| source.id).chain(waiting).rev().collect::<Vec<_>>()
    });
    view! {
        <Show when=move || !ids.read().is_empty() fallback=Welcome>
            <h1>"Data"</h1>
            <DropZone />
            <For each=move || ids.get() key=|id| *id children=|id| view! { <FileCard id /> } />
        </Show>
    }
}

#[component]
fn FileCard(id: u64) -> impl IntoView {
    let (workspace, loader) = (Workspace::get(), Loader::get());
    let (project, search) = (workspace.project, RwSignal::new(String::new()));
    let file: Memo<Option<Arc<OpenFile>>> =
        Memo::new(move |_| loader.files.read().iter().find(|file| file.upload.id == id).cloned());
    let source = Memo::new(move |_| project.read().source(id).cloned());
    let name = source
        .get_untracked()
        .map(|source| source.name)
        .or_else(|| Some(file.get_untracked()?.upload.name.clone()))
        .unwrap_or_default();
    let is_own = move |entry: &Entry| entry.source == id;
    let count = Memo::new(move |_| project.read().entries.iter().filter(|entry| is_own(entry)).count());
    let in_file = move || file.read().as_ref().map_or(0, |file| file.reading.series.len());
    let is_forecast = Memo::new(move |_| workspace.batch_source.get() == Some(id));
    let toggle = move |_| {
        workspace.batch.cancel();
        workspace.batch_source.set((!is_forecast.get()).then_some(id));
    };
    let listed = StoredValue::new(name.clone());
    let remove = move |_| {
        if is_forecast.get() {
            workspace.batch.cancel();
        }
        loader.close(id);
        workspace.edit_undoably(|project| {
            project.remove(is_own);
            Some(format!(
                "Removed {} and its {} series, with any work on them.",
                listed.read_value(),
                count.get_untracked()
            ))
        });
    };
    let updates = Memo::new(move |_| {
        let row = |entry: &Entry| Some(vec![Cell::text(&entry.series.name), Cell::Text(entry.changes()?)]);
        let rows: Vec<_> = project.read().entries.iter().filter(|entry| is_own(entry)).filter_map(row).collect();
        (!rows.is_empty()).then(|| Table::new("What this download changed", &["Series", "Change"], rows))
    });
    view! {
        <section class="card" aria-label=name.clone()>
            <div class="heading">
                <h2>{name.clone()} <span class="muted">{move || format!(" · {} series", fixed(count.get().max(in_file()) as f64, 0))}</span></h2>
                <Show when=move || { count.get().max(in_file()) > 10 }>
                    <input type="search" aria-label="Find a series" placeholder="Find a series" bind:value=search />
                </Show>
                <button class="quiet" on:click=remove>"Remove file"</button>
                <Show when=move || { count.get() > 0 }>
                    <button class:primary=move || !is_forecast.get() on:click=toggle>
                        {move || if is_forecast.get() { "Show the data" } else { "Forecast all" }}
                    </button>
                </Show>
            </div>
            {move || file.get().map(|file| view! { <Questions file /> })}
            <Namesakes source=id />
            <SourceNotices source=Signal::stored(id) />
            <ReadingPanel file source />
            <div class="updates"><TableView table=updates /></div>
            <Show when=move || { count.get() > 0 }>
                <Show when=move || is_forecast.get() fallback=move || view! { <SeriesList source=id search name=listed.get_value() /> }>
                    <ForecastAll source=id search />
                </Show>
            </Show>
            {move || file.get().map(|file| view! { <Catalogue file search /> })}
            {move || source.get().and_then(|source| source.credit).map(|credit| view! { <p class="footnote">"Source: " {credit}</p> })}
        </section>
    }
}

/// Asks whether series that share their names with earlier ones, but not their values, are later downloads of them.
#[component]
fn Namesakes(source: u64) -> impl IntoView {
    let workspace = Workspace::get();
    let pairs = Memo::new(move |_| workspace.project.read().namesakes(source));
    let update = move |_| {
        let updated = workspace.attempt(|project| {
            pairs.get().into_iter().try_for_each(|(earlier, later)| project.supersede(earlier, later))?;
            Ok(Some("Updated the earlier series, keeping the models.".into()))
        });
        updated.unwrap_or_else(|error| workspace.say(error.to_string()));
    };
    let keep = move |_| {
        workspace.edit(|project| {
            pairs.get().into_iter().for_each(|(_, later)| project.edit(later, |entry| entry.is_apart = true))
        })
    };
    move || {
        let (count, name) = (
            pairs.read().len(),
            workspace.project.read_untracked().entry(pairs.read().first()?.0)?.series.name.clone(),
        );
        let subject =
            if count == 1 { format!("“{name}” is") } else { format!("“{name}” and {} more are", count - 1) };
        Some(view! {
            <Notice tone=Tone::Caution title="Is this a later download?">
                <p>{subject} " already in the project, with other values or periods. This file may have rebased it, or be about something else."</p>
                <div class="actions"><button on:click=update>"Yes, update"</button><button on:click=keep>"No, keep both"</button></div>
            </Notice>
        })
    }
}
