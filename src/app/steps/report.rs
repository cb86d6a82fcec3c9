//! The Report step: the account for a client, as it will print.

use costcast::jobs::Replay;
use costcast::project::{Evidence, Letterhead};
use leptos::prelude::*;

use super::Step;
use super::budget::Pricing;
use crate::app::browser::today;
use crate::app::widgets::{BatchProgress, DateField, DocumentExports, Notice, Outcome, Settings, TextField, Tone};
use crate::app::workers::{Batch, Task};
use crate::app::workspace::Subject;

#[component]
pub(super) fn ReportStep(subject: Subject) -> impl IntoView {
    let workspace = subject.workspace;
    let task =
        Task::new(move || subject.entry.with(|entry| entry.forecast(entry.chosen).filter(|_| entry.budget.is_none())));
    workspace.look(|project| project.letterhead.date = project.letterhead.date.or(Some(today())));
    let (budget, replays) = (subject.part(|entry| entry.budget.clone()), subject.part(|entry| entry.track_record()));
    let (pricing, batch) = (Pricing::new(subject, budget), Batch::<Replay>::new());
    Effect::new(move |_| batch.run(replays.get()));
    // The back-test, once every part of it is there.
    let comparison = Memo::new(move |_| {
        batch.with(|slots| {
            let is_current = slots.iter().map(|(job, _)| job).eq(replays.read().iter());
            let tracks: Option<Vec<_>> = slots.iter().map(|(job, result)| Some((job, result.clone()?))).collect();
            Some(subject.entry.read_untracked().compare(tracks.filter(|_| is_current)?))
        })
    });
    let is_stale = Memo::new(move |_| task.is_working() || pricing.is_working() || comparison.read().is_none());
    let document = Memo::new(move |previous: Option<&Option<_>>| {
        if is_stale.get() {
            return previous?.clone();
        }
        let (analysis, comparison) = (task.output().or_else(|| pricing.forecast.output())?, comparison.get()?);
        let outturn = if budget.read().is_some() { Some(pricing.outturn.output()?) } else { None };
        Some(workspace.project.read().report(
            &subject.entry.read(),
            &Evidence { analysis: &analysis, comparison: comparison.as_ref(), outturn: outturn.as_deref() },
        ))
    });

    let letterhead = Settings::new(
        Memo::new(move |_| workspace.project.read().letterhead.clone()),
        move |letterhead: Letterhead| {
            workspace.edit(|project| project.letterhead = letterhead);
        },
    );
    let text = move |label: &'static str, field: fn(&mut Letterhead) -> &mut String| {
        let own = letterhead.part(field);
        view! { <TextField label value=own.current set=move |text| { own.set(|own, text: &str| *own = text.into())(text); None } /> }
    };
    view! {
        <div class="answer">
            <h1>"Report"</h1>
            <p class="lead">"Ready to send, and always in step with the forecast and the budget."</p>
        </div>
        <section class="card">
            <h2 class="unseen">"Heading and exports"</h2>
            <div class="controls letterhead">
                {text("Project", |own| &mut own.project)}
                {text("Prepared for", |own| &mut own.client)}
                {text("Prepared by", |own| &mut own.author)}
                <DateField label="Date" value=letterhead.get(|own| own.date.unwrap_or_else(today)) set=letterhead.set(|own, date| own.date = Some(date)) />
            </div>
            <DocumentExports document is_stale />
            <Show when=move || budget.read().is_none()>
                <p class="footnote">"It has no budget yet. " <a href=Step::Budget.fragment()>"Add an estimate"</a> " to include one."</p>
            </Show>
        </section>
        {move || pricing.fault.get().map(|fault| view! { <Notice tone=Tone::Problem title="The budget needs correcting"><p>{fault}</p></Notice> })}
        <Outcome task doing="Fitting">""</Outcome>
        <Outcome task=pricing.forecast doing="Forecasting">""</Outcome>
        <Outcome task=pricing.outturn doing="Pricing">""</Outcome>
        <BatchProgress progress=batch.progress doing="Back-testing" cancel=move || batch.cancel() />
        <Show when=move || comparison.read().is_none() && batch.progress.read().is_none() && batch.with(|slots| !slots.is_empty())>
            <div class="actions"><button on:click=move |_| batch.run(replays.get())>"Finish the report"</button></div>
        </Show>
        <article class="report preview" aria-label="The report" hidden=move || document.read().is_none() aria-busy=move || is_stale.get().to_string()
            inner_html=move || document.read().as_ref().map(|own| own.to_html_body(2)).unwrap_or_default()></article>
    }
}
