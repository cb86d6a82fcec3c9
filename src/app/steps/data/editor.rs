//! One series, in a dialog: its name, its quirks, its values, and the series that can be made from it.

use costcast::charts::catalogue::time_plot;
use costcast::project::{Id, Project};
use costcast::series::Quirk;
use leptos::html::Dialog;
use leptos::prelude::*;

use super::recipes::Recipes;
use super::values::Values;
use crate::app::widgets::{ChartView, Notice, TableView, TextField, Tone};
use crate::app::workspace::Subject;

#[component]
pub(super) fn SeriesEditor(subject: Subject, edited: RwSignal<Option<Id>>) -> impl IntoView {
    let (workspace, id, dialog) = (subject.workspace, subject.id, NodeRef::<Dialog>::new());
    Effect::new(move |_| dialog.get().map(|dialog| dialog.show_modal()));
    let close = move || dialog.get_untracked().into_iter().for_each(|dialog| dialog.close());
    let (series, is_derived) = (subject.part(|entry| entry.series.clone()), subject.part(|entry| entry.is_derived()));
    let quirks = subject.part(|entry| entry.series.quirks());
    let rename = move |name: &str| {
        workspace.attempt(|project| project.rename(id, name).map(|()| None)).err().map(|error| error.to_string())
    };
    let remove = move |_| {
        let account = format!("Removed {}.", series.read().name);
        workspace.edit_undoably(|project| {
            let derived =
                |project: &Project| project.entries.iter().filter(|entry| entry.id != id && entry.is_derived()).count();
            let before = derived(project);
            project.remove(|entry| entry.id == id);
            Some(if derived(project) < before {
                account + " Series made from it will no longer follow new downloads."
            } else {
                account
            })
        });
    };
    let quirk = move |quirk: Quirk| {
        let clear = move |_| drop(workspace.attempt(|project| project.clear_zeros(id).map(|()| None)));
        let remedy = (matches!(quirk, Quirk::Zeros(..)) && !is_derived.get())
            .then(|| view! { <button on:click=clear>"Make them gaps"</button> });
        view! { <Notice tone=Tone::Caution><div class="beside"><p>{quirk.to_string()}</p>{remedy}</div></Notice> }
    };
    // Undo here goes back only as far as the dialog's own changes.
    let opened = workspace.project.get_untracked();
    let is_unchanged = Memo::new(move |_| *workspace.project.read() == opened);
    view! {
        <dialog node_ref=dialog aria-label="Edit the series" on:close=move |_| { edited.try_set(None); }>
            <div class="card">
                <div class="heading">
                    <h2>"Edit the series"</h2>
                    <button class="quiet" disabled=is_unchanged on:click=move |_| workspace.undo()>"Undo"</button>
                    <button class="quiet" on:click=remove>"Remove series"</button>
                    <button class="primary" autofocus on:click=move |_| close()>"Done"</button>
                </div>
                <TextField label="Name" when_left=true value=Signal::derive(move || series.read().name.clone()) set=rename />
                {move || quirks.get().into_iter().map(quirk).collect_view()}
                <ChartView chart=Signal::derive(move || Some(time_plot("History", &series.read()))) />
                <Recipes subject done=close />
                <TableView table=subject.part(|entry| entry.revisions()) />
                <h3 class="part">"Values"</h3>
                <Values subject />
            </div>
        </dialog>
    }
}
