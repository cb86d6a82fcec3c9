//! The Projects page: saving and sharing the open project, the others in this browser, and erasing them all.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Step;
use crate::app::browser::{confirm, copy, is_hosted};
use crate::app::keeping::{Keeper, Listing};
use crate::app::widgets::{Notice, TextField, Tone, problem};
use crate::app::workspace::Workspace;

#[component]
pub(super) fn ProjectsStep() -> impl IntoView {
    let (project, keeper) = (Workspace::get().project, Keeper::get());
    spawn_local(keeper.refresh());
    let erase = move |_| {
        if confirm("Erase every Costcast project from this browser? This cannot be undone.") {
            spawn_local(keeper.erase());
        }
    };
    // Only the built site has the single file beside it.
    let has_single_file = document().query_selector("link[rel=manifest]").is_ok_and(|link| link.is_some());
    view! {
        <div class="answer">
            <h1>"Projects"</h1>
            <p class="lead">"Work saves itself in this browser. Save a file to keep it for good, or to take it elsewhere."</p>
        </div>
        <Show when=move || !project.read().entries.is_empty()><Sharing /></Show>
        <section class="card">
            <div class="heading">
                <h2>"In this browser"</h2>
                <button on:click=move |_| spawn_local(keeper.receive(Default::default()))>"New project"</button>
            </div>
            <Show when=move || !keeper.listings.read().is_empty() fallback=|| view! { <p class="muted">"There are no projects here."</p> }>
                <div class="scroller">
                    <table class="series-list project-list" aria-label="Projects">
                        <thead><tr><th scope="col">"Project"</th><th scope="col" class="number">"Series"</th><th scope="col">"Last saved"</th><th scope="col"><span class="unseen">"Actions"</span></th></tr></thead>
                        <tbody>{move || keeper.listings.get().into_iter().map(|listing| row(listing, keeper)).collect_view()}</tbody>
                    </table>
                </div>
            </Show>
        </section>
        <div class="columns">
            {has_single_file.then(|| view! {
                <section class="card">
                    <h2>"Use it offline"</h2>
                    <p class="muted">"After one visit this site works without a connection, and your browser can install it. For a computer that has never been here, take the whole app as one file."</p>
                    <div class="controls last"><a class="button" href="costcast.html" download="costcast.html">"Download the app"</a></div>
                </section>
            })}
            <section class="card">
                <h2>"Leave no trace"</h2>
                <p class="muted">"On someone else's computer, erase every project and the offline copy of the app before you go. Files that you downloaded, and links in the browser's history, are yours to delete."</p>
                <div class="controls last"><button class="danger" on:click=erase>"Erase everything"</button></div>
            </section>
        </div>
    }
}

#[component]
fn Sharing() -> impl IntoView {
    let (workspace, keeper, link) = (Workspace::get(), Keeper::get(), RwSignal::new(None));
    let rename = move |name: &str| {
        workspace.edit(|project| project.label = name.into());
        None
    };
    let share = move |_| {
        let made = keeper.link();
        spawn_local(async move {
            let is_copied = if let Ok(address) = &made { copy(address).await } else { false };
            link.try_set(Some(made.map(|address| (address, is_copied))));
        });
    };
    // A link is of the project as it was.
    Effect::watch(move || workspace.edits.get(), move |_, _, _| link.set(None), false);
    let select = |event: leptos::ev::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    let outcome = move || {
        Some(match link.get()? {
            Err(error) => problem(error),
            Ok((address, is_copied)) => view! {
                <Notice tone=Tone::Caution title=if is_copied { "Copied. The link contains your data." } else { "Copy this link. It contains your data." }>
                    <p>"Anyone who has it can read every series and budget in this project. It opens as a copy, beside their own work."</p>
                    {(!is_hosted()).then(|| view! { <p>"Costcast is running from a file here, so the link opens only where that same file is. Send the project file instead."</p> })}
                    <input type="text" class="link" readonly aria-label="Link" value=address on:focus=select />
                </Notice>
            }.into_any(),
        })
    };
    view! {
        <section class="card">
            <h2>"The open project"</h2>
            <div class="controls">
                <TextField label="Name" value=Signal::derive(move || workspace.project.read().name().to_owned()) set=rename />
                <button class="primary" on:click=move |_| keeper.download()>"Save project file"</button>
                <button on:click=share>"Copy link"</button>
            </div>
            <p class="footnote">"Both hold the data, the models and the budgets, and reopen to the same forecasts. Open a project file as you would any other."</p>
            {outcome}
        </section>
    }
}

fn row(Listing { id, name, series, saved, .. }: Listing, keeper: Keeper) -> impl IntoView {
    let moment = js_sys::Date::new(&saved.into());
    let when =
        format!("{}, {:02}:{:02}", moment.to_date_string().slice(4, 15), moment.get_hours(), moment.get_minutes());
    let question = format!("Delete “{name}” from this browser? This cannot be undone.");
    let open = move |_| {
        spawn_local(async move {
            keeper.open_stored(id).await;
            untrack(|| keeper.is_open(id)).then(|| Step::Forecast.visit());
        })
    };
    view! {
        <tr>
            <th scope="row">{name.clone()} " " <Show when=move || keeper.is_open(id)><span class="badge accent">"Open now"</span></Show></th>
            <td class="number">{series}</td>
            <td>{when}</td>
            <td class="number">
                <button class="quiet" aria-label=format!("Open {name}") on:click=open>"Open"</button>
                <button class="quiet" aria-label=format!("Save file of {name}") on:click=move |_| spawn_local(keeper.download_stored(id))>"Save file"</button>
                <button class="quiet" aria-label=format!("Delete {name}") on:click=move |_| if confirm(&question) { spawn_local(keeper.delete(id)) }>"Delete"</button>
            </td>
        </tr>
    }
}
