//! A chart on a canvas, with its values on hover or by arrow key, and as a table.

use costcast::charts::{Chart, Frame, Ink, Readout, draw};
use leptos::prelude::*;
use leptos::{ev, html};
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ResizeObserver};

use super::exports::ChartExports;
use super::{TableView, Term};
use crate::app::browser::Display;
use crate::app::workspace::Workspace;

/// A chart, while there is one.
#[component]
pub(in crate::app) fn ChartView(
    #[prop(into)] chart: Signal<Option<Chart>>,
    #[prop(optional)] tall: bool,
) -> impl IntoView {
    let as_table = RwSignal::new(false);
    let title = Memo::new(move |_| chart.read().as_ref().map(|chart| chart.title.clone()).unwrap_or_default());
    let other_form = move || if as_table.get() { "chart" } else { "table" };
    view! {
        <Show when=move || chart.read().is_some()>
            <figure class="chart" class:tall=tall>
                <figcaption>
                    <h3>{move || view! { <Term text=title.get() /> }}</h3>
                    <div class="exports">
                    <button class="quiet" aria-label=move || format!("Show as {}: {}", other_form(), title.get())
                        on:click=move |_| as_table.update(|shown| *shown = !*shown)>
                        {move || if as_table.get() { "Chart" } else { "Table" }}
                    </button>
                    <ChartExports chart title />
                    </div>
                </figcaption>
                <Show when=move || as_table.get() fallback=move || view! { <Plot chart title /> }>
                    <TableView untitled=true table=Signal::derive(move || chart.read().as_ref().map(Chart::table)) />
                </Show>
            </figure>
        </Show>
    }
}

#[component]
fn Plot(chart: Signal<Option<Chart>>, title: Memo<String>) -> impl IntoView {
    let display = Workspace::get().display;
    let canvas = NodeRef::<html::Canvas>::new();
    let size = watch_size(canvas);
    let frame = Memo::new(move |_| {
        size.get().and_then(|(width, height)| Some(Frame::new(chart.read().as_ref()?, width, height)))
    });
    Effect::new(move |_| {
        paint(&canvas.get()?, chart.read().as_ref()?, frame.read().as_ref()?, size.get()?, display.get())
    });

    // The pointer is drawn in HTML above the canvas, so that moving it repaints nothing.
    let positions = Memo::new(move |_| chart.read().as_ref().map(Chart::positions).unwrap_or_default());
    let pointed = RwSignal::new(None::<usize>);
    let point = move |event: ev::PointerEvent| {
        let Some(frame) = frame.get_untracked() else { return };
        let distance = |&(_, &x): &(usize, &f64)| (frame.left_of(x) - f64::from(event.offset_x())).abs();
        pointed.set(
            positions
                .read_untracked()
                .iter()
                .enumerate()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .map(|(index, _)| index),
        );
    };
    let step = move |event: ev::KeyboardEvent| {
        let last = positions.read_untracked().len().saturating_sub(1);
        pointed.set(match (event.key().as_str(), pointed.get_untracked()) {
            ("ArrowLeft", Some(index)) => Some(index.saturating_sub(1)),
            ("ArrowRight", Some(index)) => Some(last.min(index + 1)),
            ("Home", _) => Some(0),
            ("ArrowLeft" | "ArrowRight" | "End", _) => Some(last),
            ("Escape", _) => None,
            _ => return,
        });
        event.prevent_default();
    };
    let pointer = move || {
        let x = *positions.read().get(pointed.get()?)?;
        Some(pointer(chart.read().as_ref()?, frame.read().as_ref()?, x, display.get()))
    };
    view! {
        <div class="plot">
            <canvas node_ref=canvas role="img" tabindex="0" aria-label=move || format!("Chart: {}. Arrow keys read its values.", title.get())
                on:pointermove=point on:pointerdown=point on:keydown=step
                on:pointerleave=move |event| if event.pointer_type() == "mouse" { pointed.set(None) }
                on:blur=move |_| { pointed.try_set(None); }></canvas>
            <div aria-live="polite">{pointer}</div>
        </div>
    }
}

fn pointer(chart: &Chart, frame: &Frame, x: f64, display: Display) -> impl IntoView + use<> {
    let colour = |ink: Ink| {
        let colour = display.theme.colour(ink);
        format!("rgb({} {} {})", colour.0, colour.1, colour.2)
    };
    let pixels = |distance: f64| format!("{distance}px");
    let readouts = chart.readouts(x);
    let dot = |readout: &Readout| {
        readout.height.map(|y| view! { <span class="dot" style:top=pixels(frame.top_of(y) - frame.ends.1) style:background=colour(readout.ink)></span> })
    };
    let line =
        |readout: &Readout| view! { <div><span>{readout.name.clone()}</span><b>{readout.text.clone()}</b></div> };
    let heading = chart.axis.caption().map_or(String::new(), |caption| format!("{caption} ")) + &chart.axis.label(x);
    // The box keeps to whichever half of the plot the values are not in.
    let is_low = readouts
        .iter()
        .find_map(|readout| readout.height)
        .is_some_and(|y| 2.0 * frame.top_of(y) < frame.ends.0 + frame.ends.1);
    let is_on_the_right = 2.0 * frame.left_of(x) > frame.sides.0 + frame.sides.1;
    view! {
        <div class="pointer" style:left=pixels(frame.left_of(x)) style:top=pixels(frame.ends.1) style:height=pixels(frame.ends.0 - frame.ends.1)>
            {readouts.iter().map(dot).collect_view()}
            <div class="readout" class:flipped=is_on_the_right class:low=is_low><strong>{heading}</strong>{readouts.iter().map(line).collect_view()}</div>
        </div>
    }
}

/// A canvas's size in CSS pixels, once it has one.
fn watch_size(canvas: NodeRef<html::Canvas>) -> Memo<Option<(f64, f64)>> {
    let resized = Trigger::new();
    Effect::new(move |_| {
        let notify = Closure::<dyn Fn()>::new(move || resized.notify()).into_js_value();
        let observer = ResizeObserver::new(notify.unchecked_ref()).ok()?;
        observer.observe(&*canvas.get()?);
        Some(Observing(observer))
    });
    Memo::new(move |_| {
        resized.track();
        canvas
            .get()
            .map(|canvas| (f64::from(canvas.client_width()), f64::from(canvas.client_height())))
            .filter(|&(width, _)| width > 0.0)
    })
}

struct Observing(ResizeObserver);

impl Drop for Observing {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

fn paint(
    canvas: &HtmlCanvasElement,
    chart: &Chart,
    frame: &Frame,
    (width, height): (f64, f64),
    display: Display,
) -> Option<()> {
    // plotters snaps to whole pixels, so even an ordinary screen gets a finer grid to keep lines smooth.
    let scale = if display.pixel_ratio < 1.5 { 2.0 * display.pixel_ratio } else { display.pixel_ratio };
    canvas.set_width((width * scale).round() as u32);
    canvas.set_height((height * scale).round() as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.set_line_join("round");
    context.set_line_cap("round");
    let area = CanvasBackend::with_canvas_object(canvas.clone())?.into_drawing_area();
    draw(chart, frame, &area, display.theme, scale).ok()
}
