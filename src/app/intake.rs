//! The file input, the page-wide target for drops and pastes, and word of files that could not be opened.

use costcast::Error;
use leptos::ev;
use leptos::prelude::*;

use super::loader::Loader;
use super::widgets::{Notice, Tone, Working, is_typing};

#[component]
pub(super) fn Intake(loader: Loader) -> impl IntoView {
    let is_dragging = RwSignal::new(false);
    let has_files =
        |event: &ev::DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
            is_dragging.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        is_dragging.set(is_dragging.get_untracked() && event.related_target().is_some())
    });
    window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        if has_files(&event) {
            event.prevent_default();
            loader.open_files(event.data_transfer().and_then(|data| data.files()));
        }
    });
    window_event_listener(ev::paste, move |event| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        text.filter(|text| !is_typing(&event) && text.trim().contains('\n')).inspect(|text| loader.open_cells(text));
    });
    let pick = move |event: ev::Event| {
        let picker = event_target::<web_sys::HtmlInputElement>(&event);
        loader.open_files(picker.files());
        // So that choosing the same file again, once corrected, is still a change.
        picker.set_value("");
    };
    let refusal = move |(index, (name, error)): (usize, &(String, Error))| {
        let (title, message) = (format!("{name} could not be read"), error.to_string());
        view! {
            <Notice tone=Tone::Problem title>
                <p>{message}</p>
                <div class="actions"><button class="quiet" on:click=move |_| drop(loader.refused.write().remove(index))>"Dismiss"</button></div>
            </Notice>
        }
    };
    Effect::new(move |_| (!loader.refused.read().is_empty()).then(|| window().scroll_to_with_x_and_y(0.0, 0.0)));
    view! {
        <input node_ref=loader.picker type="file" multiple hidden accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods,.json" on:change=pick />
        <div class="drop-cover" hidden=move || !is_dragging.get()>"Drop to open"</div>
        <Working task=loader.reading doing="Reading" />
        {move || loader.refused.read().iter().enumerate().map(refusal).collect_view()}
    }
}
