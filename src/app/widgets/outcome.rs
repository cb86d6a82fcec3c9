//! A task's progress, failure or result.

use costcast::Error;
use leptos::prelude::*;

use super::{Notice, Tone, cancelled};
use crate::app::workers::{Status, Task};

/// Progress and a way to cancel. The style sheet keeps it out of sight unless the work takes a while.
#[component]
pub(in crate::app) fn Working<T: Send + Sync + 'static>(task: Task<T>, doing: &'static str) -> impl IntoView {
    let report = move || match task.status() {
        Some(Status::Working(Some(progress))) => format!("{doing}… {progress}"),
        _ => format!("{doing}…"),
    };
    view! {
        <Show when=move || task.is_working()>
            <div class="working" role="status">
                <progress aria-label=doing></progress>
                <span>{report}</span>
                <button on:click=move |_| task.cancel()>"Cancel"</button>
            </div>
        </Show>
    }
}

/// Shows its children once a task has a result, and otherwise says why not.
#[component]
pub(in crate::app) fn Outcome<T: Send + Sync + 'static>(
    task: Task<T>,
    doing: &'static str,
    children: ChildrenFn,
) -> impl IntoView {
    let again =
        move || view! { <div class="actions"><button on:click=move |_| task.restart()>"Try again"</button></div> };
    let stopped = move || match task.status()? {
        Status::Failed(error) => {
            let (message, retry) = (error.to_string(), (error == Error::Crashed).then(again));
            Some(view! { <Notice tone=Tone::Problem><p>{message}</p>{retry}</Notice> }.into_any())
        }
        Status::Cancelled => Some(cancelled(move || task.restart())),
        Status::Working(_) | Status::Done(_) => None,
    };
    view! {
        <div class="outcome">
            <Working task doing />
            {stopped}
            <div class="result" aria-busy=move || task.is_working().to_string()>
                <Show when=move || task.output().is_some()>{children()}</Show>
            </div>
        </div>
    }
}

/// A batch's progress, and a way to cancel it.
#[component]
pub(in crate::app) fn BatchProgress(
    progress: RwSignal<Option<(usize, usize)>>,
    doing: &'static str,
    cancel: impl Fn() + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let counts = move || progress.get().unwrap_or_default();
    view! {
        <Show when=move || progress.read().is_some()>
            <div class="working">
                <progress aria-label=doing value=move || counts().0 max=move || counts().1></progress>
                <span>{move || format!("{doing}… {} of {}", counts().0, counts().1)}</span>
                <button on:click=move |_| cancel()>"Cancel"</button>
            </div>
        </Show>
    }
}
