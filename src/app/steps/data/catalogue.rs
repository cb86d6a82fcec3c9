//! The series that a file has and the project does not.

use std::sync::Arc;

use costcast::notation::fixed;
use leptos::prelude::*;

use super::list::{MOST_LISTED, cells, headings, unlisted};
use crate::app::loader::{Loader, OpenFile};
use crate::app::widgets::Search;
use crate::app::workspace::Workspace;

#[component]
pub(super) fn Catalogue(file: Arc<OpenFile>, search: RwSignal<String>) -> impl IntoView {
    let (project, loader, file) = (Workspace::get().project, Loader::get(), StoredValue::new(file));
    let untaken = Memo::new(move |_| {
        let (project, file) = (project.read(), file.get_value());
        let (taken, all) = (project.taken_from(file.upload.id), &file.reading.series);
        (0..all.len()).filter(|&index| !taken.contains(all[index].name.as_str())).collect::<Vec<_>>()
    });
    let matching = Memo::new(move |_| {
        let (search, file) = (Search::new(&search.read()), file.get_value());
        untaken
            .read()
            .iter()
            .copied()
            .filter(|&index| search.finds(&file.reading.series[index].name))
            .collect::<Vec<_>>()
    });
    let add = move |places: Vec<usize>| {
        let file = file.get_value();
        loader.pick(&file, places.into_iter().map(|index| &file.reading.series[index]));
    };
    let row = move |index: usize| {
        let series = &file.get_value().reading.series[index];
        let (name, cells, label) = (series.name.clone(), cells(series), format!("Add {}", series.name));
        view! { <tr><th scope="row">{name}</th>{cells}<td class="number"><button class="chip" aria-label=label on:click=move |_| add(vec![index])>"Add"</button></td></tr> }
    };
    view! {
        <Show when=move || !untaken.read().is_empty()>
            <div class="heading part">
                <h3>"In the file, but not in the project"</h3>
                <button class="quiet" disabled=move || matching.read().is_empty() on:click=move |_| add(matching.get())>
                    {move || format!("Add these ({})", fixed(matching.read().len() as f64, 0))}
                </button>
            </div>
            <div class="scroller">
                <table class="series-list data-list" aria-label="Series to add">
                    <thead><tr>{headings()}<th scope="col"><span class="unseen">"Add"</span></th></tr></thead>
                    <tbody><For each=move || matching.with(|all| all[..all.len().min(MOST_LISTED)].to_vec()) key=|index| *index children=row /></tbody>
                </table>
            </div>
            {move || unlisted(matching.read().len())}
        </Show>
    }
}
