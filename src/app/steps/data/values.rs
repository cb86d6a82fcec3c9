//! A series' values as a grid of fields, the latest first.

use costcast::charts::Axis;
use costcast::import::parse_number;
use costcast::notation::significant;
use costcast::project::Origin;
use costcast::series::Period;
use leptos::prelude::*;

use crate::app::widgets::{self};
use crate::app::workspace::Subject;

const ROWS_AT_ONCE: i32 = 12;

#[component]
pub(super) fn Values(subject: Subject) -> impl IntoView {
    let (series, origin) = (subject.part(|entry| entry.series.clone()), subject.part(|entry| entry.origin.clone()));
    let (frequency, is_derived) = (series.read_untracked().frequency(), subject.part(|entry| entry.is_derived()));
    let is_by_year = frequency.is_dated() && frequency.season() > 1;
    let width = if is_by_year { frequency.season() as i32 } else { 10 };
    let (wanted, problem) = (RwSignal::new(ROWS_AT_ONCE), RwSignal::new(None));
    // There is always room for the next value.
    let rows = Memo::new(move |_| {
        series.read().start.index.div_euclid(width)..=(series.read().end().index + 1).div_euclid(width)
    });
    let field = move |period: Period| {
        let text = Memo::new(move |_| {
            series
                .read()
                .at(period)
                .map(|value| if is_derived.get() { significant(value, 6) } else { value.to_string() })
                .unwrap_or_default()
        });
        let is_changed = move || matches!(&*origin.read(), Origin::File { corrected, .. } if corrected.iter().any(|&(own, _)| own == period));
        let change = move |event| {
            let typed = event_target_value(&event);
            let fault = match parse_number(&typed) {
                None if !typed.trim().is_empty() => {
                    Some(format!("“{typed}” is not a number, so {period} was not changed."))
                }
                value => subject
                    .workspace
                    .attempt(|project| project.correct(subject.id, period, value).map(|()| None))
                    .err()
                    .map(|error| error.to_string()),
            };
            fault.is_some().then(|| event_target::<web_sys::HtmlInputElement>(&event).set_value(&text.get()));
            problem.try_set(fault);
        };
        view! { <td><input type="text" inputmode="decimal" aria-label=period.to_string() readonly=is_derived class:changed=is_changed prop:value=text on:change=change /></td> }
    };
    let row = move |row: i32| {
        let fields = (0..width).map(|place| field(Period { frequency, index: row * width + place })).collect_view();
        view! { <tr><th scope="row">{if is_by_year { row } else { row * width }}</th>{fields}</tr> }
    };
    let heading = move |place: i32| view! { <th scope="col" class="number">{if is_by_year { Axis::Season(frequency).label(place.into()) } else { format!("+{place}") }}</th> };
    view! {
        <p class="muted">
            {move || if is_derived.get() { "These are worked out from another series, and follow it." } else { "Type over a value to correct it, or clear it to leave a gap. Your changes survive a later download." }}
        </p>
        {move || problem.get().map(|message: String| widgets::problem(message))}
        <div class="scroller">
            <table class="values" aria-label="Values">
                <thead><tr><td></td>{(0..width).map(heading).collect_view()}</tr></thead>
                <tbody><For each=move || rows.get().rev().take(wanted.get() as usize) key=|row| *row children=row /></tbody>
            </table>
        </div>
        <Show when=move || { rows.get().count() > wanted.get() as usize }>
            <div class="actions"><button class="quiet" on:click=move |_| *wanted.write() *= 3>"Show earlier values"</button></div>
        </Show>
    }
}
