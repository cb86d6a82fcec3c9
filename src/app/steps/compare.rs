//! The Compare step: how each model would have done, beside the baselines.

use std::sync::Arc;

use costcast::charts::backtest;
use costcast::evaluate::{Comparison, Measure, Plan, ladder, lineup};
use costcast::jobs::Replay;
use costcast::models::{Forecast, ModelSpec};
use costcast::report::comparison;
use costcast::series::Series;
use leptos::prelude::*;

use super::add_model::AddModel;
use super::models::CutoffSelect;
use crate::app::widgets::{
    BatchProgress, ChartView, Checkbox, Notice, NumberField, Select, TableView, Tone, cancelled, choices, problem,
};
use crate::app::workers::Batch;
use crate::app::workspace::Subject;

#[component]
pub(super) fn CompareStep(subject: Subject) -> impl IntoView {
    let plan = subject.part(|entry| entry.plan());
    let models = subject.part(|entry| entry.models.iter().map(|(_, spec)| spec.clone()).collect::<Vec<_>>());
    let rungs = Memo::new(move |_| ladder(&models.read(), &subject.entry.read().series));
    let jobs = subject.part(move |entry| {
        let known = |spec| {
            Some(Replay {
                series: entry.series.clone(),
                spec,
                plan: Plan { has_actual_inputs: true, ..entry.plan().ok()? },
            })
        };
        let known = rungs.get().into_iter().filter(|_| entry.test.has_actual_inputs).filter_map(known);
        entry.replays(models.get()).into_iter().chain(known).collect::<Vec<_>>()
    });
    let batch = Batch::<Replay>::new();
    Effect::new(move |_| batch.run(jobs.get()));
    let is_working = Memo::new(move |_| batch.progress.read().is_some());
    // The comparison of whichever jobs `pick` lists. The last one stays while the next is worked out.
    let compare = move |has_actual_inputs: bool, pick: fn(Vec<ModelSpec>, &Series) -> Vec<ModelSpec>| {
        Memo::new(move |previous: Option<&Option<Arc<Comparison>>>| {
            batch.with(|slots| {
                if is_working.get() {
                    return previous?.clone();
                }
                let slots = || slots.iter().filter(|(job, _)| job.plan.has_actual_inputs == has_actual_inputs);
                let specs = pick(models.get_untracked(), &slots().next()?.0.series);
                let track = |spec: &ModelSpec| {
                    slots().find(|(job, _)| job.spec == *spec).and_then(|(job, result)| Some((job, result.clone()?)))
                };
                subject
                    .entry
                    .read_untracked()
                    .compare(specs.iter().map(track).collect::<Option<Vec<_>>>()?)
                    .map(Arc::new)
            })
        })
    };
    let found = compare(false, lineup);
    let gains = [false, true].map(|has_actual_inputs| {
        let found = compare(has_actual_inputs, |models, series| ladder(&models, series));
        Signal::derive(move || comparison::gains(&*found.get()?))
    });
    let record = move || {
        comparison::track_record(
            &*found.get()?,
            &subject.entry.with(|entry| entry.model(entry.chosen).map(ModelSpec::label))?,
        )
    };
    let is_cancelled =
        move || !is_working.get() && batch.with(|slots| slots.iter().any(|(_, result)| result.is_none()));

    let measure = subject.part(|entry| entry.test.measure);
    let wanted_step = RwSignal::new(None);
    let horizon = Memo::new(move |_| found.read().as_ref().map_or(0, |found| found.plan.horizon));
    let step = Signal::derive(move || wanted_step.get().filter(|&step| step < horizon.get()));
    let verdict = Memo::new(move |_| found.get().map(|found| comparison::verdict(&found, measure.get(), step.get())));
    view! {
            <div class="answer" aria-busy=move || is_working.get().to_string()>
                <h1>{move || verdict.get().map_or("Compare".into(), |[headline, _]| headline)}</h1>
                <p class="lead">{move || verdict.get().map(|[_, reason]| reason)}</p>
                <p>{record}</p>
            </div>
            <section class="card">
                <h2 class="unseen">"Ranking"</h2>
                <Controls subject horizon step wanted_step />
                <BatchProgress progress=batch.progress doing="Back-testing models" cancel=move || batch.cancel() />
                {move || plan.get().err().map(problem)}
                            <Show when=is_cancelled>{cancelled(move || batch.run(jobs.get()))}</Show>
    <div class="result" aria-busy=move || is_working.get().to_string()>
                    <TableView untitled=true table=Signal::derive(move || Some(comparison::ranking(&*found.get()?, measure.get(), step.get()))) />
                    {move || found.get().map(|found| found.excluded.iter().map(|(model, error)| {
                        let (title, message) = (format!("{model} was left out"), error.to_string());
                        view! { <Notice tone=Tone::Caution title><p>{message}</p></Notice> }
                    }).collect_view())}
                </div>
                <AddModel subject />
            </section>
            <Show when=move || !rungs.read().is_empty()>
                <section class="card" aria-busy=move || is_working.get().to_string()>
                    <TableView table=gains[0] />
                    <Checkbox label="Also try the inputs' actual future values" value=subject.part(|entry| entry.test.has_actual_inputs).into()
                        set=move |wanted| subject.edit(|entry| entry.test.has_actual_inputs = wanted) />
                    <TableView table=gains[1] />
                </section>
            </Show>
            <Show when=move || found.read().is_some()>
                <div class="result" aria-busy=move || is_working.get().to_string()><Charts found measure /></div>
            </Show>
        }
}

#[component]
fn Controls(
    subject: Subject,
    horizon: Memo<usize>,
    step: Signal<Option<usize>>,
    wanted_step: RwSignal<Option<usize>>,
) -> impl IntoView {
    let frequency = subject.entry.read_untracked().series.frequency();
    let is_rolling = subject.part(|entry| entry.test.is_rolling);
    let steps = Memo::new(move |_| {
        let each = (0..horizon.get()).map(|step| (Some(step), format!("{} ahead", frequency.count(step + 1))));
        [(None, "All steps ahead".to_owned())].into_iter().chain(each).collect::<Vec<_>>()
    });
    view! {
        <div class="controls">
            <Select label="Test" options=choices([(true, "Rolling origins"), (false, "Single hold-out")]) value=is_rolling.into()
                set=move |is_rolling| subject.edit(|entry| entry.test.is_rolling = is_rolling) />
            <Show when=move || is_rolling.get() fallback=move || view! {
                <CutoffSelect subject value=subject.part(|entry| entry.test_cutoff()) set=move |period| subject.edit(|entry| entry.test.cutoff = period) />
             }>
                <NumberField label="Origins" whole=true range=(1.0, Plan::MOST_ORIGINS as f64) placeholder="Auto"
                    value=subject.part(|entry| entry.test.origins.map(|count| count as f64)).into()
                    set=move |count| subject.edit(|entry| entry.test.origins = count.map(|count| count as usize)) />
                <HorizonField subject />
            </Show>
            <Select label="Rank by" options=choices(Measure::ALL.map(|measure| (measure, measure)))
                value=subject.part(|entry| entry.test.measure).into() set=move |measure| subject.edit(|entry| entry.test.measure = measure) />
            <Select label="At" options=steps value=step set=move |step| wanted_step.set(step) />
        </div>
    }
}

/// How far ahead to look, which the forecast and its back-test share.
#[component]
pub(super) fn HorizonField(subject: Subject) -> impl IntoView {
    let noun = subject.entry.read_untracked().series.frequency().noun();
    view! {
        <NumberField label=format!("{}{}s ahead", noun[..1].to_uppercase(), &noun[1..]) whole=true range=(1.0, Forecast::LONGEST as f64)
            value=subject.part(|entry| Some(entry.horizon as f64)).into()
            set=move |periods| subject.edit(|entry| entry.horizon = periods.unwrap_or(1.0) as usize) />
    }
}

#[component]
fn Charts(found: Memo<Option<Arc<Comparison>>>, measure: Memo<Measure>) -> impl IntoView {
    let names = Memo::new(move |_| {
        let found = found.get();
        found
            .iter()
            .flat_map(|found| &found.contenders)
            .map(|contender| contender.name.clone())
            .enumerate()
            .collect::<Vec<_>>()
    });
    let wanted = RwSignal::new(0);
    let shown = Signal::derive(move || Some(wanted.get()).filter(|&index| index < names.read().len()).unwrap_or(0));
    view! {
        <section class="card">
            <div class="controls"><Select label="Past forecasts of" options=names value=shown set=move |index| wanted.set(index) /></div>
            <ChartView tall=true chart=Memo::new(move |_| backtest::past_forecasts(&*found.get()?, shown.get())) />
        </section>
        <section class="card">
            <ChartView tall=true chart=Memo::new(move |_| Some(backtest::by_horizon(&*found.get()?, measure.get()))) />
        </section>
    }
}
