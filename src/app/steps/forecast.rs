//! The Forecast step: the answer in a sentence, a chart and a table.

use costcast::charts::catalogue;
use costcast::jobs::Analysis;
use costcast::models::Level;
use costcast::project::Id;
use costcast::report::{combination, forecast, inputs, model};
use costcast::series::Quirk;
use leptos::prelude::*;

use super::Step;
use super::anomalies::Anomalies;
use super::compare::HorizonField;
use super::data::SourceNotices;
use super::inputs::{Effects, InputPicker, Scenarios};
use crate::app::browser::today;
use crate::app::widgets::{
    ChartView, Checkbox, Notice, NumberField, Outcome, Select, TableView, Term, Tone, VerdictBadge, cautions,
};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

const REFITTED: &str = "This forecast is fitted to all the data. The diagnostics stop at the training cut-off, so automatic choices may differ there.";

#[component]
pub(super) fn ForecastStep(subject: Subject) -> impl IntoView {
    let task = Task::new(move || subject.entry.with(|entry| entry.forecast(entry.chosen)));
    let levels = Memo::new(move |_| subject.workspace.project.read().levels());
    let shows_all = RwSignal::new(false);
    let driven =
        subject.part(|entry| entry.model(entry.chosen).filter(|spec| spec.method.takes_inputs()).map(|_| entry.chosen));
    let source = subject.part(|entry| entry.source);
    let credit = move || {
        subject
            .workspace
            .project
            .read()
            .source(source.get())
            .map(|own| own.credit.clone().unwrap_or_else(|| own.name.clone()))
    };

    let zeros = subject.part(|entry| {
        entry.series.quirks().into_iter().find(|quirk| matches!(quirk, Quirk::Zeros(..)) && !entry.is_derived())
    });
    let clear = move |_| {
        drop(
            subject
                .workspace
                .attempt(|project| project.clear_zeros(subject.id).map(|()| Some("Made the zeros gaps.".into()))),
        )
    };
    let finding = task.derive(move |found: &Analysis| {
        Some(forecast::finding(&found.believed(), &found.forecast, found.forecast.horizon(), *levels.read().last()?))
    });
    let table = task.derive(move |found| {
        Some(inputs::with_scenarios(
            forecast::table(&found.believed(), &found.forecast, &levels.read()),
            &found.scenario_forecasts(),
        ))
    });
    let chart = task.derive(move |found| Some(catalogue::outlook(found, &levels.read(), shows_all.get())));
    view! {
        <SourceNotices source />
        {move || zeros.get().map(|quirk| view! { <Notice tone=Tone::Caution><div class="beside"><p>{quirk.to_string()}</p><button on:click=clear>"Make them gaps"</button></div></Notice> })}
        <div class="answer" aria-busy=move || task.is_working().to_string()>
            <h1>{move || finding.get().map_or("Forecast".into(), |[answer, _]| answer)}</h1>
            <p class="lead">{move || finding.get().map(|[_, range]| range)}</p>
        </div>
        <section class="card">
            <h2 class="unseen">"Chart"</h2>
            <Controls subject shows_all />
            <Outcome task doing="Fitting">
                {move || task.output().map(|found| cautions(&forecast::cautions(&found, Some(today()))))}
                <ChartView chart tall=true />
                <p class="footnote">"Source: " {credit}</p>
                <Anomalies subject model=subject.part(|entry| entry.chosen).into() task />
            </Outcome>
        </section>
        <For each=move || driven.get() key=|model| *model children=move |model| view! {
            <section class="card">
                <h2>"What drives it"</h2>
                <p class="muted">"Series that move first, such as house prices or consents, can sharpen the forecast. So can a known event."</p>
                <InputPicker subject model />
                <Effects task />
                <Scenarios subject task />
            </section>
        } />
        <Show when=move || task.output().is_some()>
            <div class="result" aria-busy=move || task.is_working().to_string()>
                <section class="card">
                    <div class="heading">
                        <h2>"Period by period"</h2>
                        <a href=Step::Budget.fragment()>"Turn it into a budget"</a>
                    </div>
                    <TableView table untitled=true />
                    <p class="footnote">"The outcome is as likely to fall above the forecast as below it. " <Term text="What is a range?" /></p>
                </section>
                <section class="card">
                    <div class="heading">
                        <h2>"How this was worked out"</h2>
                        <a href=Step::Compare.fragment()>"See its track record"</a>
                        <a href=Step::Models.fragment() on:click=move |_| subject.edit(|entry| entry.selected = entry.chosen)>"See the diagnostics"</a>
                    </div>
                    {move || task.output().map(|found| method(&found, subject.entry.read().cutoff.is_some()))}
                    <TableView untitled=true table=task.derive(combination::members) />
                </section>
            </div>
        </Show>
    }
}

#[component]
fn Controls(subject: Subject, shows_all: RwSignal<bool>) -> impl IntoView {
    let workspace = subject.workspace;
    let models = subject.part(|entry| {
        entry
            .models
            .iter()
            .zip(1..)
            .map(|((id, spec), number)| (*id, format!("{number}. {}", spec.label())))
            .collect::<Vec<_>>()
    });

    let level = Signal::derive(move || workspace.project.read().level.map(Level::percent));
    let set_level = move |percent: Option<f64>| {
        workspace.edit(|project| project.level = percent.and_then(|percent| Level::new(percent).ok()))
    };
    view! {
        <div class="controls">
            <Select label="Model" options=models value=subject.part(|entry| entry.chosen).into()
                set=move |id: Id| subject.edit(|entry| entry.chosen = id) />
            <HorizonField subject />
            <NumberField label="Other range (%)" placeholder="e.g. 90" range=Level::RANGE value=level set=set_level />
            <Checkbox label="Show all history" value=shows_all.into() set=move |wanted| shows_all.set(wanted) />
        </div>
    }
}

fn method(Analysis { summary, diagnostics, .. }: &Analysis, has_cutoff: bool) -> impl IntoView + use<> {
    let adequacy = diagnostics.adequacy;
    view! {
        <p><strong>{summary.name.clone()} ". "</strong>{summary.description.clone()}</p>
        {summary.members.is_empty().then(|| view! { <p><VerdictBadge adequacy /> " " {model::verdict(adequacy).1}</p> })}
        {has_cutoff.then(|| view! { <p class="muted">{REFITTED}</p> })}

    }
}
