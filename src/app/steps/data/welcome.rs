//! The first visit, and the ways to bring data in.

use leptos::prelude::*;

use crate::app::loader::Loader;

const EXAMPLE: &str = "Quarter,House cost\n2024Q1,3050\n2024Q2,3085\n2024Q3,3120\n…";

#[component]
pub(super) fn Welcome() -> impl IntoView {
    view! {
        <section class="welcome">
            <h1>"What will it cost to build in two years?"</h1>
            <p class="lead">
                "Give Costcast the history of a cost index, or of any series. It forecasts it, says how wrong that could be, and shows its working."
            </p>
            <DropZone />
            <div class="columns">
                <div>
                    <h2>"What your file needs"</h2>
                    <p>
                        "Years, quarters or months, with numbers beside them. A download from a statistics office works as it is, titles and footnotes included. So does a saved Costcast project."
                    </p>
                    <p>"It is read on this computer, and never sent anywhere."</p>
                </div>
                <pre class="example" aria-label="An example file" role="img">{EXAMPLE}</pre>
            </div>
        </section>
    }
}

#[component]
pub(super) fn DropZone() -> impl IntoView {
    let loader = Loader::get();
    let (is_pasting, pasted) = (RwSignal::new(false), RwSignal::new(String::new()));
    let cells = NodeRef::<leptos::html::Textarea>::new();
    Effect::new(move |_| cells.get().map(|cells| cells.focus()));
    view! {
        <div class="drop-zone">
            <strong>"Drop spreadsheets or CSV files here"</strong>
            <div class="actions">
                <button class="primary" on:click=move |_| loader.browse()>"Choose a file"</button>
                <button aria-expanded=move || is_pasting.get().to_string() on:click=move |_| is_pasting.update(|open| *open = !*open)>
                    "Paste cells"
                </button>
                <button on:click=move |_| loader.open_sample()>"Try the New Zealand sample"</button>
            </div>
            <Show when=move || is_pasting.get()>
                <textarea node_ref=cells rows="7" aria-label="Cells to read" bind:value=pasted
                    placeholder="Copy the periods and values in your spreadsheet, with their headings, and paste them here."></textarea>
                <button class="primary" disabled=move || pasted.read().trim().is_empty() on:click=move |_| loader.open_cells(&pasted.read())>
                    "Read these cells"
                </button>
            </Show>
        </div>
    }
}
