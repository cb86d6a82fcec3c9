//! The buttons that take a table, a chart or a document elsewhere.

use costcast::charts::{Chart, PICTURE_SIZE, draw_picture};
use costcast::document::Document;
use costcast::report::Table;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::app::browser::{copy, download, download_url};
use crate::app::workspace::Workspace;

/// Sharp enough to print at the width of a page.
const PNG_SCALE: u32 = 3;

#[component]
pub(super) fn TableExports(table: Signal<Option<Table>>, title: String) -> impl IntoView {
    let workspace = Workspace::get();
    let to_clipboard = move |_| {
        let text = table.read().as_ref().map(Table::to_pasted).unwrap_or_default();
        spawn_local(async move {
            let is_copied = copy(&text).await;
            workspace.say(if is_copied {
                "Copied. Paste it into a spreadsheet."
            } else {
                "The browser would not copy it. Use CSV instead."
            });
        });
    };
    let save =
        move |_| table.read().iter().for_each(|table| download(&table.title, ".csv", &table.to_spreadsheet_csv()));
    view! {
        <div class="exports">
            <button class="quiet" aria-label=format!("Copy: {title}") on:click=to_clipboard>"Copy"</button>
            <button class="quiet" aria-label=format!("CSV: {title}") on:click=save>"CSV"</button>
        </div>
    }
}

#[component]
pub(super) fn ChartExports(chart: Signal<Option<Chart>>, title: Memo<String>) -> impl IntoView {
    let png = move |_| {
        chart.read().iter().for_each(|chart| save_png(chart).unwrap_or_else(|error| web_sys::console::error_1(&error)))
    };
    let svg = move |_| chart.read().iter().for_each(|chart| download(&chart.title, ".svg", chart.to_svg().as_bytes()));
    view! {
        <button class="quiet" aria-label=move || format!("PNG: {}", title.get()) on:click=png>"PNG"</button>
        <button class="quiet" aria-label=move || format!("SVG: {}", title.get()) on:click=svg>"SVG"</button>
    }
}

fn save_png(chart: &Chart) -> Result<(), JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(PICTURE_SIZE.0 * PNG_SCALE);
    canvas.set_height(PICTURE_SIZE.1 * PNG_SCALE);
    let area = CanvasBackend::with_canvas_object(canvas.clone()).ok_or("no canvas")?.into_drawing_area();
    draw_picture(chart, &area, PNG_SCALE).map_err(|error| error.to_string())?;
    download_url(&chart.title, ".png", &canvas.to_data_url()?)
}

/// Printing shows only the step's element of class `report`.
#[component]
pub(in crate::app) fn DocumentExports(
    document: Memo<Option<Document>>,
    #[prop(into)] is_stale: Signal<bool>,
) -> impl IntoView {
    let workspace = Workspace::get();
    let is_disabled = move || is_stale.get() || document.read().is_none();
    let page = move |_| document.read().iter().for_each(|own| download(&own.title, ".html", own.to_html().as_bytes()));
    let workbook = move |_| {
        let save = |own: &Document| own.to_workbook().map(|bytes| download(&own.title, ".xlsx", &bytes));
        document.read().iter().filter_map(|own| save(own).err()).for_each(|error| workspace.say(error.to_string()));
    };
    view! {
        <div class="actions">
            <button class="primary" disabled=is_disabled on:click=move |_| drop(window().print())>"Print or save as PDF"</button>
            <button disabled=is_disabled on:click=page>"Save as a web page"</button>
            <button disabled=is_disabled on:click=workbook>"Save as an Excel workbook"</button>
        </div>
    }
}
