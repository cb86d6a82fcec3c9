//! The frame around the steps: the rail, the series picker and the offer to undo.

use costcast::project::Id;
use leptos::prelude::*;

use super::loader::{Intake, Loader};
use super::steps::{Step, StepView};
use super::widgets::Select;
use super::workspace::Workspace;

const ICON: &str = include_str!("../../public/icon.svg");

#[component]
pub(super) fn Shell() -> impl IntoView {
    let workspace = Workspace::provide();
    let loader = Loader::provide(workspace);
    let is_picking =
        Memo::new(move |_| workspace.step.get().has_subject() && !workspace.project.read().entries.is_empty());
    // A step's controls vanish with it, so the keyboard starts again from the top of the new one.
    let main = NodeRef::<leptos::html::Main>::new();
    Effect::watch(move || workspace.step.get(), move |_, _, _| main.get_untracked().map(|main| main.focus()), false);
    let link = move |step: Step| {
        view! {
            <li>
                <a href=step.fragment() aria-current=move || (workspace.step.get() == step).then_some("page")>{step.name()}</a>
            </li>
        }
    };
    view! {
        <header class="rail">
            <div class="brand"><span aria-hidden="true" inner_html=ICON></span>"Costcast"</div>
            <nav aria-label="Steps"><ol>{Step::ALL.map(link)}</ol></nav>
            <button class="open" on:click=move |_| loader.browse()>"Open a file"</button>
            <p class="promise">"Your data stays in this browser. Nothing is uploaded."</p>
        </header>
        <main node_ref=main tabindex="-1">
            <Intake loader />
            <Show when=move || is_picking.get()><SeriesPicker /></Show>
            <StepView />
            <div role="status">
                {move || workspace.undoable.read().as_ref().map(|(what, _)| view! {
                    <div class="toast">
                        <span>{what.clone()}</span>
                        <button on:click=move |_| workspace.undo()>"Undo"</button>
                        <button class="quiet" on:click=move |_| workspace.undoable.set(None)>"Dismiss"</button>
                    </div>
                })}
            </div>
        </main>
    }
}

#[component]
fn SeriesPicker() -> impl IntoView {
    let workspace = Workspace::get();
    let project = workspace.project;
    let options = Memo::new(move |_| {
        project.read().entries.iter().map(|entry| (entry.id, entry.series.name.clone())).collect::<Vec<_>>()
    });
    let extent = move || {
        let series = project.with(|project| Some(project.entry(project.current)?.series.clone()))?;
        Some(format!("{}, {} to {}", series.frequency(), series.start, series.end()))
    };
    view! {
        <div class="series-picker">
            <Select label="Series" options value=Signal::derive(move || project.read().current)
                set=move |id: Id| workspace.edit(|project| project.current = id) />
            <span class="muted">{extent}</span>
        </div>
    }
}
