//! The Budget step: an estimate carried through the forecast to its cost at completion.

use costcast::budget::{Budget, Curve, Escalate, Outturn, middle};
use costcast::charts::budget::{cash_flow, distribution};
use costcast::import::parse_amounts;
use costcast::jobs::Analysis;
use costcast::notation::{MONTHS, tidy};
use costcast::project::Entry;
use costcast::report::{budget, forecast};
use leptos::prelude::*;

use super::Step;
use crate::app::browser::today;
use crate::app::widgets::{
    ChartView, DateField, Notice, NumberField, Outcome, Select, Settings, TableView, TextField, Tone, cautions,
    choices, problem,
};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

/// The two jobs that price a budget: a forecast that reaches its end, and then its escalation.
#[derive(Clone, Copy)]
pub(super) struct Pricing {
    pub(super) forecast: Task<Analysis>,
    pub(super) outturn: Task<Outturn>,
    /// Why it cannot be priced as it stands.
    pub(super) fault: Memo<Option<String>>,
}

impl Pricing {
    pub(super) fn new(subject: Subject, budget: Memo<Option<Budget>>) -> Self {
        let job = move || Entry { budget: budget.get(), ..subject.entry.get() }.budget_forecast();
        let forecast = Task::new(move || job()?.ok());
        Self {
            forecast,
            outturn: forecast.then(move |analysis| Some(Escalate::new(budget.get()?, analysis))),
            fault: Memo::new(move |_| job()?.err().map(|error| error.to_string())),
        }
    }

    pub(super) fn is_working(self) -> bool {
        self.forecast.is_working() || self.outturn.is_working()
    }
}

#[component]
pub(super) fn BudgetStep(subject: Subject) -> impl IntoView {
    // A budget on another series is likely to be the same job, tried on this index.
    let elsewhere =
        subject.workspace.project.read_untracked().entries.iter().rev().find_map(|entry| entry.budget.clone());
    let origin = if elsewhere.is_some() {
        "Copied from another series, and not kept yet"
    } else {
        "An example, until you change it"
    };
    let current = subject.part(move |entry| {
        entry
            .budget
            .as_ref()
            .or(elsewhere.as_ref())
            .cloned()
            .unwrap_or_else(|| Budget::example(middle(entry.series.end())))
    });
    let settings = Settings::new(current, move |budget| subject.edit(|entry| entry.budget = Some(budget)));
    let (is_example, is_dated) =
        (subject.part(|entry| entry.budget.is_none()), subject.part(|entry| entry.series.frequency().is_dated()));
    let pricing = Pricing::new(subject, Memo::new(move |_| Some(current.get())));
    let task = pricing.outturn;
    let finding = task.derive(|found| Some(budget::finding(found)));
    let remove = move |_| {
        subject.workspace.edit_undoably(|project| {
            project.edit(subject.id, |entry| entry.budget = None);
            Some("Removed the budget.".into())
        })
    };
    let doubts = move || {
        Some(cautions(
            &[forecast::cautions(&*pricing.forecast.output()?, Some(today())), budget::cautions(&*task.output()?)]
                .concat(),
        ))
    };
    view! {
        <div class="answer" aria-busy=move || pricing.is_working().to_string()>
            <h1>{move || finding.get().map_or("Budget".into(), |[cost, _]| cost)}</h1>
            <p class="lead">{move || finding.get().map(|[_, allowance]| allowance)}</p>
        </div>
        <section class="card" hidden=move || !is_dated.get()>
            <div class="heading">
                <h2>"Your estimate"</h2>
                <Show when=move || is_example.get() fallback=move || view! {
                    <button class="quiet" on:click=remove>"Remove the budget"</button>
                    <a href=Step::Report.fragment()>"See the report"</a>
                }>
                    <span class="badge caution">{origin}</span>
                    <button class="quiet" on:click=move |_| settings.set(|_, ()| ())(())>"Keep it as it is"</button>
                </Show>
            </div>
            <Form settings />
        </section>
        {move || pricing.fault.get().map(problem)}
        <Outcome task=pricing.forecast doing="Forecasting">
            <Outcome task doing="Pricing">{doubts}<Results task /></Outcome>
        </Outcome>
    }
}

#[component]
fn Form(settings: Settings<Budget>) -> impl IntoView {
    let months = Budget::MOST_MONTHS as f64;
    // Construction keeps its distance from the tender, unless it is set itself.
    let set_tender = settings.set(|own, tender| {
        own.start =
            if own.start == own.tender { tender } else { own.start.saturating_add(own.tender.duration_until(tender)) };
        own.tender = tender;
    });
    // A pasted curve survives a look at the others.
    let pasted = Memo::new(move |last: Option<&Curve>| match &settings.current.read().curve {
        own @ Curve::Parts(_) => own.clone(),
        _ => last.cloned().unwrap_or(Curve::Parts(vec![10.0, 25.0, 40.0, 25.0])),
    });
    Effect::new(move |_| pasted.with(|_| ()));
    let curves = move || [Curve::S, Curve::Even, pasted.get_untracked()];
    let is_own = settings.get(|own| matches!(own.curve, Curve::Parts(_)));
    let parts = settings.get(|own| match &own.curve {
        Curve::Parts(parts) => parts.iter().map(f64::to_string).collect::<Vec<_>>().join(" "),
        _ => String::new(),
    });
    let set_parts =
        move |text: &str| parse_amounts(text).map(settings.set(|own, parts| own.curve = Curve::Parts(parts))).err();
    let set_currency = settings.set(|own, text: String| own.currency = text);
    view! {
        <div class="controls budget">
            <TextField label="Currency" narrow=true value=settings.get(|own| own.currency.clone())
                set=move |text| { set_currency(tidy(text).chars().take(5).collect()); None } />
            <NumberField label="Estimate" range=(0.01, Budget::LARGEST) value=settings.get(|own| Some(own.estimate))
                set=settings.set(|own, value: Option<f64>| own.estimate = value.unwrap_or(own.estimate)) />
            <DateField label="Price base date" value=settings.get(|own| own.base) set=settings.set(|own, date| own.base = date) />
            <DateField label="Tender date" value=settings.get(|own| own.tender) set=set_tender />
            <DateField label="Construction starts" value=settings.get(|own| own.start) set=settings.set(|own, date| own.start = date) />
            <NumberField label="Months to build" whole=true range=(1.0, months) value=settings.get(|own| Some(own.months as f64))
                set=settings.set(|own, value: Option<f64>| own.months = value.unwrap_or(1.0) as usize) />
        </div>
        <div class="controls">
            <Select label="Spending curve" options=choices(curves().map(|curve| (curve.name(), curve.name()))) value=settings.get(|own| own.curve.name())
                set=settings.set(move |own, name| own.curve = curves().into_iter().find(|curve| curve.name() == name).unwrap_or(Curve::S)) />
            <Show when=move || is_own.get()><TextField label="Spent in each equal part of the build, in any unit" when_left=true value=parts set=set_parts /></Show>
            <NumberField label="Delay to price (months)" whole=true range=(0.0, months) value=settings.get(|own| Some(own.delay as f64))
                set=settings.set(|own, value: Option<f64>| own.delay = value.unwrap_or(0.0) as usize) />
            <Select label="Financial year starts" options=choices((1..).zip(MONTHS)) value=settings.get(|own| own.first_month)
                set=settings.set(|own, month| own.first_month = month) />
        </div>
    }
}

#[component]
fn Results(task: Task<Outturn>) -> impl IntoView {
    let figure = |[name, value, words]: [String; 3]| view! { <div><dt>{name}</dt><dd class="amount">{value}</dd><dd>{words}</dd></div> };
    view! {
        <dl class="figures">{move || task.output().map(|found| budget::key_figures(&found).into_iter().map(figure).collect_view())}</dl>
        <section class="card">
            <h2>"From estimate to outturn"</h2>
            <p class="muted">{task.derive(|found| Some(budget::basis(found)))}</p>
            <TableView untitled=true table=task.derive(|found| Some(budget::escalation(found))) />
        </section>
        <section class="card">
            <h2>"How sure it is, and what delay costs"</h2>
            <p class="finding">{task.derive(budget::delay)}</p>
            <ChartView chart=task.derive(distribution) />
            <TableView table=task.derive(|found| Some(budget::cases(found))) />
            <Notice tone=Tone::Plain><p>{budget::SCOPE}</p></Notice>
        </section>
        <section class="card">
            <h2>"When it is spent"</h2>
            <ChartView chart=task.derive(|found| Some(cash_flow(found))) />
            <div class="columns">
                <TableView table=task.derive(|found| Some(budget::by_period(found))) />
                <TableView table=task.derive(|found| Some(budget::by_year(found))) />
            </div>
        </section>
    }
}
