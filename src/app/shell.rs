//! The frame around the steps: the rail, the series picker, and word of saving and undoing.

use std::time::Duration;

use costcast::project::Id;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::intake::Intake;
use super::keeping::{Keeper, Saving};
use super::loader::Loader;
use super::steps::{Step, StepView};
use super::widgets::{Notice, Select, Tone, is_typing};
use super::workspace::Workspace;

const ICON: &str = include_str!("../../public/icon.svg");

#[component]
pub(super) fn Shell() -> impl IntoView {
    let workspace = Workspace::provide();
    let keeper = Keeper::provide(workspace);
    let loader = Loader::provide(workspace, keeper);
    let is_picking =
        Memo::new(move |_| workspace.step.get().has_subject() && !workspace.project.read().entries.is_empty());
    // A step's controls vanish with it, so the keyboard starts again from the top of the new one.
    let main = NodeRef::<leptos::html::Main>::new();
    let start_again =
        move || (main.get_untracked().map(|main| main.focus()), window().scroll_to_with_x_and_y(0.0, 0.0));
    Effect::watch(move || workspace.step.get(), move |_, _, _| start_again(), false);
    window_event_listener(ev::click, keep_focus_near);
    window_event_listener(ev::keydown, move |event| {
        if (event.ctrl_key() || event.meta_key()) && event.key().eq_ignore_ascii_case("z") && !is_typing(&event) {
            if event.shift_key() { workspace.redo() } else { workspace.undo() }
        }
    });
    view! {
        <Show when=move || keeper.is_ready.get()>
            <Rail />
            <main node_ref=main tabindex="-1">
                <Intake loader />
                <SavingNotices />
                <Show when=move || is_picking.get()><SeriesPicker /></Show>
                <StepView />
                <div role="status">
                    {move || workspace.toast.get().map(|(words, is_undoable)| view! {
                        <div class="toast">
                            <span>{words}</span>
                            {is_undoable.then(|| view! { <button on:click=move |_| workspace.undo()>"Undo"</button> })}
                            <button class="quiet" on:click=move |_| workspace.toast.set(None)>"Dismiss"</button>
                        </div>
                    })}
                </div>
            </main>
        </Show>
    }
}

/// A button that removes or disables itself hands the keyboard to the nearest part of the page that is still there.
fn keep_focus_near(event: ev::MouseEvent) {
    let around = event.composed_path();
    let rescue = move || {
        let is_lost = document().active_element()?.matches("body, :disabled").ok()?;
        let mut parts = around.iter().skip(1).filter_map(|part| part.dyn_into::<HtmlElement>().ok());
        let nearest = parts.find(|part| is_lost && part.is_connected())?;
        (nearest.tab_index() < 0).then(|| nearest.set_tab_index(-1));
        nearest.focus().ok()
    };
    // A click that comes from a key has no count.
    if event.detail() == 0 {
        set_timeout(move || _ = rescue(), Duration::from_millis(100));
    }
}

#[component]
fn Rail() -> impl IntoView {
    let (workspace, keeper, loader) = (Workspace::get(), Keeper::get(), Loader::get());
    let is_at = move |step: Step| move || (workspace.step.get() == step).then_some("page");
    let link = move |step: Step| view! { <li><a href=step.fragment() aria-current=is_at(step)>{step.name()}</a></li> };
    let state = Memo::new(move |_| match keeper.saving.get() {
        _ if workspace.project.read().entries.is_empty() => "Open or share work",
        Saving::Done => "Saved in this browser",
        Saving::Pending => "Saving…",
        Saving::Failed => "Not saved",
        Saving::Behind => "Changed in another tab",
    });
    view! {
        <header class="rail">
            <div class="brand"><span aria-hidden="true" inner_html=ICON></span>"Costcast"</div>
            <nav aria-label="Steps" on:click=move |_| workspace.toast.set(None)><ol>{Step::NUMBERED.map(link)}</ol></nav>
            <div class="tools">
                <button class="open" on:click=move |_| loader.browse()>"Open a file"</button>
                <button class="quiet" aria-label="Undo the last change" disabled=move || workspace.history.read().past.is_empty() on:click=move |_| workspace.undo()>"Undo"</button>
                <button class="quiet" disabled=move || workspace.history.read().future.is_empty() on:click=move |_| workspace.redo()>"Redo"</button>
            </div>
            <a class="projects" href=Step::Projects.fragment() aria-current=is_at(Step::Projects)>
                "Projects" <small class:problem=move || keeper.saving.get() == Saving::Failed>{state}</small>
            </a>
            <p class="promise">"Your data stays in this browser. Nothing is uploaded."</p>
        </header>
    }
}

#[component]
fn SavingNotices() -> impl IntoView {
    let keeper = Keeper::get();
    view! {
        <Show when=move || keeper.saving.get() == Saving::Failed>
            <Notice tone=Tone::Problem title="Your work is not being saved">
                <p>"This browser's storage is full or switched off. Save the project as a file before you close this tab."</p>
                <div class="actions"><button on:click=move |_| keeper.download()>"Save project file"</button></div>
            </Notice>
        </Show>
        <Show when=move || keeper.saving.get() == Saving::Behind>
            <Notice tone=Tone::Caution title="Another tab has changed or deleted this project">
                <p>"This tab still shows it as it was. If you change it here, it will be kept as a copy."</p>
                <div class="actions"><button on:click=move |_| leptos::task::spawn_local(keeper.catch_up())>"Show the latest"</button></div>
            </Notice>
        </Show>
        {move || keeper.notice.get().map(|notice| view! {
            <Notice tone=Tone::Problem>
                <p>{notice}</p>
                <div class="actions"><button class="quiet" on:click=move |_| keeper.notice.set(None)>"Dismiss"</button></div>
            </Notice>
        })}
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
        let series = project.with(|project| Some(project.entry(project.current())?.series.clone()))?;
        Some(format!("{}, {} to {}", series.frequency(), series.start, series.end()))
    };
    view! {
        <div class="series-picker">
            <Select label="Series" options value=Signal::derive(move || project.read().current())
                set=move |id: Id| workspace.turn_to(id) />
            <span class="muted">{extent}</span>
        </div>
    }
}
