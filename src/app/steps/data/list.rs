//! A file's series in the project, and what lists of series share.

use std::sync::Arc;

use costcast::charts::sparklines;
use costcast::notation::fixed;
use costcast::project::Id;
use costcast::report::decimals_of;
use costcast::series::{Quirk, Series};
use leptos::prelude::*;

use super::editor::SeriesEditor;
use crate::app::steps::Step;
use crate::app::widgets::Search;
use crate::app::workspace::{Subject, Workspace};

/// More rows than this would make the page slow, and are quicker searched than scrolled.
pub(super) const MOST_LISTED: usize = 50;

#[component]
pub(super) fn SeriesList(source: u64, search: RwSignal<String>, name: String) -> impl IntoView {
    let workspace = Workspace::get();
    let edited = RwSignal::new(None::<Id>);
    // A series made from another is listed first, where it will be seen.
    let matching = Memo::new(move |_| {
        let (project, search) = (workspace.project.read(), Search::new(&search.read()));
        let is_wanted = |id: Id, name: &str| search.finds(name) || Some(id) == edited.get();
        let mut entries: Vec<_> = project
            .entries
            .iter()
            .filter(|entry| entry.source == source && is_wanted(entry.id, &entry.series.name))
            .collect();
        entries.sort_by_key(|entry| !entry.is_derived());
        entries.into_iter().map(|entry| entry.id).collect::<Vec<_>>()
    });
    view! {
        <div class="scroller">
            <table class="series-list data-list" aria-label=format!("Series in {name}")>
                <thead><tr>{headings()}<th scope="col"><span class="unseen">"Edit"</span></th></tr></thead>
                <tbody>
                    <For each=move || matching.with(|ids| ids[..ids.len().min(MOST_LISTED)].to_vec()) key=|id| *id
                        children=move |id| Subject::new(workspace, id).map(|subject| view! { <Row subject edited /> }) />
                </tbody>
            </table>
        </div>
        {move || unlisted(matching.read().len())}
        <For each=move || edited.get().filter(|id| matching.read().contains(id)) key=|id| *id
            children=move |id| Subject::new(workspace, id).map(|subject| view! { <SeriesEditor subject edited /> }) />
    }
}

#[component]
fn Row(subject: Subject, edited: RwSignal<Option<Id>>) -> impl IntoView {
    let series: Memo<Arc<Series>> = subject.part(|entry| entry.series.clone());
    move || {
        let (series, id) = (series.get(), subject.id);
        let label = format!("Edit {}", series.name);
        view! {
            <tr>
                <SeriesLink id name=series.name.clone() />
                {cells(&series)}
                <td class="number"><button class="quiet" aria-label=label on:click=move |_| edited.set(Some(id))>"Edit"</button></td>
            </tr>
        }
    }
}

pub(super) fn headings() -> impl IntoView {
    view! {
        <th scope="col">"Series"</th>
        <th scope="col">"History"</th>
        <th scope="col">"Periods"</th>
        <th scope="col" class="number">"Values"</th>
        <th scope="col" class="number">"Latest"</th>
        <th scope="col">"Look out for"</th>
    }
}

/// The cells under [`headings`], after the name.
pub(super) fn cells(series: &Series) -> impl IntoView + use<> {
    let is_whole = series.observations().all(|(_, value)| value.fract() == 0.0);
    let latest =
        series.values.last().map(|&value| fixed(value, if is_whole { 0 } else { decimals_of(&series.values) }));
    let [history, _] = sparklines(&series.values, &[], 120.0, 28.0);
    let badge = |quirk: Quirk| view! { <span class="badge caution" title=quirk.to_string()>{quirk.name()}</span> };
    view! {
        <td><svg class="sparkline" viewBox="0 0 120 28" aria-hidden="true"><path d=history /></svg></td>
        <td>{format!("{}, {} to {}", series.frequency(), series.start, series.end())}</td>
        <td class="number">{fixed(series.observations().count() as f64, 0)}</td>
        <td class="number">{latest}</td>
        <td class="quirks">{series.quirks().into_iter().map(badge).collect_view()}</td>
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
    view! { <th scope="row"><a href=Step::Forecast.fragment() on:click=move |_| workspace.turn_to(id)>{name}</a></th> }
}
