//! A word with its explanation within reach.

use costcast::report::glossary;
use leptos::prelude::*;

/// Text that, if the glossary knows it, explains itself on hover, focus or touch.
#[component]
pub(in crate::app) fn Term(#[prop(into)] text: String) -> impl IntoView {
    const WIDTH: f64 = 280.0;
    let Some(explanation) = glossary::explain(&text) else { return text.into_any() };
    let place = RwSignal::new(None);
    // The tip is fixed to the window, so that a scrolling table cannot clip it.
    let show = move |event: &web_sys::Event| {
        let word = event_target::<web_sys::Element>(event).get_bounding_client_rect();
        let room = document().body().map_or(0, |body| body.client_width());
        place.set(Some((word.left().min(f64::from(room) - WIDTH - 8.0).max(8.0), word.top())));
    };
    let tip = move |(left, top): (f64, f64)| {
        view! { <span class="tip" role="tooltip" style:left=format!("{left}px") style:top=format!("{top}px")>{explanation}</span> }
    };
    view! {
        <span class="term" tabindex="0" aria-description=explanation
            on:mouseenter=move |event| show(&event) on:focus=move |event| show(&event)
            on:mouseleave=move |_| place.set(None) on:blur=move |_| { place.try_set(None); }
            on:keydown=move |_| place.set(None)>
            {text}
            {move || place.get().map(tip)}
        </span>
    }
    .into_any()
}
