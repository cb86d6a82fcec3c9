//! Making a new series from one: converted, rebased, divided or spliced.

use costcast::project::Recipe;
use costcast::series::{Aggregate, Frequency, Period};
use leptos::prelude::*;

use crate::app::widgets::{NumberField, Select, choices};
use crate::app::workspace::Subject;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Convert,
    Rebase,
    Divide,
    Splice,
}

#[component]
pub(super) fn Recipes(subject: Subject, done: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
    let (workspace, series) = (subject.workspace, subject.entry.read_untracked().series.clone());
    let coarser = [Frequency::Quarterly, Frequency::Annual]
        .into_iter()
        .filter(|&own| own != series.frequency() && series.start.within(own).is_some());
    let coarser: Vec<Frequency> = coarser.collect();
    let others: Vec<_> = workspace
        .project
        .read_untracked()
        .peers(subject.id)
        .map(|entry| (entry.id, entry.series.name.clone()))
        .collect();
    let mut bases: Vec<Period> =
        series.observations().filter_map(|(period, _)| period.within(*coarser.last()?)).collect();
    bases.dedup();
    bases.reverse();
    bases.splice(..0, series.observations().map(|(period, _)| period).collect::<Vec<_>>().into_iter().rev());
    let tools = [
        (!coarser.is_empty()).then_some((Tool::Convert, "Change its frequency")),
        Some((Tool::Rebase, "Rebase it")),
        (!others.is_empty()).then_some((Tool::Divide, "Divide it by another")),
        (!others.is_empty()).then_some((Tool::Splice, "Splice an older index onto it")),
    ];
    let tool = RwSignal::new(if coarser.is_empty() { Tool::Rebase } else { Tool::Convert });
    let (frequency, aggregate) =
        (RwSignal::new(coarser.first().copied().unwrap_or(Frequency::Annual)), RwSignal::new(None));
    let (base, level, factor) = (RwSignal::new(bases[0]), RwSignal::new(Some(100.0)), RwSignal::new(Some(1.0)));
    let other = RwSignal::new(others.first().map_or(0, |&(id, _)| id));
    let recipe = move || match tool.get() {
        Tool::Convert => Some(Recipe::Convert(frequency.get(), aggregate.get()?)),
        Tool::Rebase => Some(Recipe::Rebase(base.get(), level.get()?)),
        Tool::Divide => Some(Recipe::Ratio(other.get(), factor.get()?)),
        Tool::Splice => Some(Recipe::Splice(other.get())),
    };
    let made = Memo::new(move |_| recipe().map(|recipe| workspace.project.read().make(subject.id, &recipe)));
    let preview = move || match &*made.read() {
        None => "Total amounts, such as consents. Average prices and indices.".into(),
        Some(Ok(made)) => {
            format!("Gives “{}”, from {} to {}. It will follow later downloads.", made.name, made.start, made.end())
        }
        Some(Err(error)) => error.to_string(),
    };
    let make = move |_| {
        let Some(recipe) = recipe() else { return };
        let made = workspace
            .attempt(|project| project.derive(subject.id, recipe).map(|()| Some("Added the new series.".into())));
        made.unwrap_or_else(|error| workspace.say(error.to_string()));
        done();
    };
    let (coarser, bases, others) = (
        choices(coarser.into_iter().map(|own| (own, own))),
        choices(bases.into_iter().map(|own| (own, own))),
        choices(others),
    );
    let fields = move || {
        match tool.get() {
        Tool::Convert => view! {
            <Select label="To" options=coarser value=frequency.into() set=move |own| frequency.set(own) />
            <Select label="By" options=choices([(None, "Choose…")].into_iter().chain(Aggregate::ALL.map(|own| (Some(own), own.name())))) value=aggregate.into() set=move |own| aggregate.set(own) />
        }.into_any(),
        Tool::Rebase => view! {
            <Select label="So that" options=bases value=base.into() set=move |own| base.set(own) />
            <NumberField label="Equals" range=(0.001, 1e12) value=level.into() set=move |own| level.set(own) />
        }.into_any(),
        Tool::Divide => view! {
            <Select label="Divided by" options=others value=other.into() set=move |own| other.set(own) />
            <NumberField label="Times" range=(0.000001, 1e12) value=factor.into() set=move |own| factor.set(own) />
        }.into_any(),
        Tool::Splice => view! { <Select label="Older index" options=others value=other.into() set=move |own| other.set(own) /> }.into_any(),
    }
    };
    view! {
        <h3 class="part">"Make a new series from it"</h3>
        <div class="controls">
            <Select label="How" options=choices(tools.into_iter().flatten()) value=tool.into() set=move |own| tool.set(own) />
            {fields}
            <button disabled=move || !matches!(*made.read(), Some(Ok(_))) on:click=make>"Make it"</button>
        </div>
        <p class="footnote" role="status">{preview}</p>
    }
}
