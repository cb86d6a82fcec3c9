//! Adding and removing a model's inputs.

use costcast::models::inputs::{Event, Input, MOST_INPUTS};
use costcast::project::Id;
use costcast::series::Period;
use leptos::prelude::*;

use super::indicators::Indicators;
use crate::app::widgets::{Select, choices};
use crate::app::workspace::Subject;

#[component]
pub(in crate::app::steps) fn InputPicker(subject: Subject, model: Id) -> impl IntoView {
    let project = subject.workspace.project;
    let names = subject.part(move |entry| {
        entry.model(model).iter().flat_map(|spec| &spec.inputs).map(Input::name).collect::<Vec<_>>()
    });
    let add = move |input: Input| {
        if !names.get_untracked().contains(&input.name()) {
            subject.edit(|entry| entry.edit_model(model, |spec| spec.inputs.push(input)));
        }
    };
    let is_full = move || names.read().len() >= MOST_INPUTS;
    let chip = move |name: String| {
        let (label, text) = (format!("Remove {name}"), name.clone());
        let remove = move |_| {
            subject.workspace.edit_undoably(|project| {
                project.edit(subject.id, |entry| {
                    entry.edit_model(model, |spec| spec.inputs.retain(|input| input.name() != name))
                });
                Some(format!("Removed the input {name}."))
            });
        };
        view! { <li>{text}<button class="quiet" aria-label=label on:click=remove>"×"</button></li> }
    };

    let others = Memo::new(move |_| {
        let (project, names) = (project.read(), names.read());
        project
            .peers(subject.id)
            .filter(|entry| !names.contains(&entry.series.name))
            .map(|entry| (entry.id, entry.series.name.clone()))
            .collect::<Vec<_>>()
    });
    let wanted = RwSignal::new(0);
    let other = Signal::derive(move || {
        others.with(|others| {
            others.iter().find(|(id, _)| *id == wanted.get()).or(others.first()).map_or(0, |(id, _)| *id)
        })
    });
    let add_series = move |_| {
        let series = project.read_untracked().entry(other.get_untracked()).map(|entry| entry.series.clone());
        series.map(Input::series).into_iter().for_each(add);
    };
    let (is_adding_event, is_finding) = (RwSignal::new(false), RwSignal::new(false));
    let toggle = |open: RwSignal<bool>, label: &'static str| {
        view! { <button class="quiet" aria-expanded=move || open.get().to_string() on:click=move |_| open.update(|open| *open = !*open)>{label}</button> }
    };
    view! {
        <Show when=move || !names.read().is_empty()>
            <ul class="inputs" aria-label="Inputs">{move || names.get().into_iter().map(chip).collect_view()}</ul>
        </Show>
        <div class="controls">
            <Show when=move || !others.read().is_empty()>
                <Select label="Another series" options=others value=other set=move |id| wanted.set(id) />
                <button disabled=is_full on:click=add_series>"Add as an input"</button>
            </Show>
            <div class="actions links">
                <Show when=move || project.read().peers(subject.id).next().is_some()>{toggle(is_finding, "Find leading indicators")}</Show>
                {toggle(is_adding_event, "Add an event")}
            </div>
        </div>
        <Show when=move || project.read().peers(subject.id).next().is_none()>
            <p class="footnote">"To use another series as an input, open a file that has one with the same kind of periods."</p>
        </Show>
        <Show when=move || is_adding_event.get()>
            <EventForm subject add=move |event| { add(event); is_adding_event.set(false); } />
        </Show>
        <Show when=move || is_finding.get()><Indicators subject names add /></Show>
    }
}

#[component]
fn EventForm(subject: Subject, add: impl Fn(Input) + 'static) -> impl IntoView {
    let series = subject.entry.read_untracked().series.clone();
    let (event, period) = (RwSignal::new(Event::Step), RwSignal::new(series.end()));
    let shapes = choices([
        (Event::Step, "Step: a lasting change"),
        (Event::Pulse, "Pulse: one period only"),
        (Event::Ramp, "Ramp: a change of trend"),
    ]);
    let periods = choices(
        (1..series.values.len()).rev().map(|index| series.start.after(index)).map(|period: Period| (period, period)),
    );
    view! {
        <div class="controls settings">
            <Select label="Kind of event" options=shapes value=event.into() set=move |shape| event.set(shape) />
            <Select label="When" options=periods value=period.into() set=move |when| period.set(when) />
            <button on:click=move |_| add(Input::event(event.get(), period.get()))>"Add this event"</button>
        </div>
    }
}
