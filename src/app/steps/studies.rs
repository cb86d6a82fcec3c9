//! The Studies step: either paper's whole procedure, in one click.

use costcast::charts::Chart;
use costcast::document::{Section, are_paired};
use costcast::models::Forecast;
use costcast::project::Id;
use costcast::study::{Paper, Study, sample};
use leptos::prelude::*;
use leptos::{ev, html};

use super::Step;
use crate::app::widgets::{
    BatchProgress, ChartView, DocumentExports, Notice, NumberField, SeriesChooser, TableView, Tone, problem,
};
use crate::app::workspace::Workspace;

#[component]
pub(super) fn StudiesStep() -> impl IntoView {
    let workspace = Workspace::get();
    let (study, batch) = (Memo::new(move |_| workspace.project.read().study.clone()), workspace.studies.batch);
    Effect::new(move |_| workspace.studies.show(study.read().as_ref()));
    let document = Memo::new(move |_| {
        let (study, is_done) = (study.get()?, batch.progress.read().is_none());
        batch.with(|slots| {
            let is_current = is_done && slots.iter().map(|(part, _)| part).eq(&study.parts().ok()?);
            let findings: Option<Vec<_>> = slots.iter().map(|(_, result)| result.as_ref()?.as_deref().ok()).collect();
            Some(study.document(&findings.filter(|_| is_current)?))
        })
    });
    let fault = move || {
        let failure = || batch.with(|slots| slots.iter().find_map(|(_, result)| result.clone()?.err()));
        study.read().as_ref()?.parts().err().or_else(failure).map(problem)
    };
    let (results, paper) = (NodeRef::<html::Section>::new(), NodeRef::<html::Article>::new());
    Effect::new(move |_| results.get().filter(|_| document.read().is_some()).map(|results| results.scroll_into_view()));
    // The printed form has dozens of charts, so it is drawn only when it is wanted.
    let listener = window_event_listener(ev::beforeprint, move |_| {
        paper
            .get_untracked()
            .zip(document.get_untracked())
            .inspect(|(paper, own)| paper.set_inner_html(&own.to_html_body(2)));
    });
    on_cleanup(move || listener.remove());
    view! {
        <div class="answer">
            <h1>"Studies"</h1>
            <p class="lead">"Run a published method from start to finish, on your own series or on a simulated sample."</p>
        </div>
        <div class="columns">
            <StudyForm paper=Paper::Drivers others="Drivers"
                about="Do house prices, consents or other series improve a cost forecast? Sets ARIMA against a transfer function of each driver, and of all together." />
            <StudyForm paper=Paper::Energy others="Energy series"
                about="Does household energy follow building costs? Correlates them, forecasts each cost by Holt-Winters and ARIMA, then trains a network for each energy series." />
        </div>
        <BatchProgress progress=batch.progress doing="Studying series" cancel=move || batch.cancel() />
        {fault}
        <Show when=move || document.read().is_some()>
            <section class="card study" node_ref=results>
                <div class="heading">
                    <h2>{move || document.read().as_ref().map(|own| own.title.clone())} ": findings"</h2>
                    <a href=Step::Models.fragment()>"Edit these models"</a>
                    <a href=Step::Compare.fragment()>"Back-test them"</a>
                </div>
                <p class="muted">{move || document.read().as_ref().map(|own| own.subtitle.clone())}</p>
                <DocumentExports document is_stale=false />
                {move || document.get().map(|own| own.sections.into_iter().map(render).collect_view())}
            </section>
            <article class="report unshown" node_ref=paper></article>
        </Show>
    }
}

fn render(section: Section) -> AnyView {
    match section {
        Section::Caution(words) => view! { <Notice tone=Tone::Plain><p>{words}</p></Notice> }.into_any(),
        Section::Points(points) => {
            view! { <ul class="effects" aria-label="Conclusions">{points.into_iter().map(|point| view! { <li>{point}</li> }).collect_view()}</ul> }.into_any()
        }
        Section::Table(table) => view! { <TableView table=Signal::stored(Some(table)) /> }.into_any(),
        Section::Figure(title, charts) => view! { <Figure title charts /> }.into_any(),
        _ => ().into_any(),
    }
}

/// Charts that are drawn once they are asked for.
#[component]
fn Figure(title: String, charts: Vec<Chart>) -> impl IntoView {
    let (is_wanted, class) = (RwSignal::new(false), if are_paired(&charts) { "columns" } else { "result" });
    let chart = |chart: &Chart| view! { <ChartView chart=Signal::stored(Some(chart.clone())) /> };
    view! {
        <details on:toggle=move |_| is_wanted.set(true)>
            <summary>{title}</summary>
            <div class=class>{move || is_wanted.get().then(|| charts.iter().map(chart).collect_view())}</div>
        </details>
    }
}

#[component]
fn StudyForm(paper: Paper, about: &'static str, others: &'static str) -> impl IntoView {
    let workspace = Workspace::get();
    let project = workspace.project;
    let offered = Memo::new(move |_| {
        project.with(|project| {
            project.kin(project.current()).map(|entry| (entry.id, entry.series.name.clone())).collect::<Vec<_>>()
        })
    });
    let (chosen_costs, chosen_others, held_out) =
        (RwSignal::new(Vec::new()), RwSignal::new(Vec::new()), RwSignal::new(None));
    Effect::new(move |_| {
        offered.track();
        let [costs, others] = project.read_untracked().guess_roles(paper);
        chosen_costs.set(costs);
        chosen_others.set(others);
    });
    let run = move |_| {
        let series = |ids: Vec<Id>| {
            ids.into_iter().filter_map(|id| Some(project.read_untracked().entry(id)?.series.clone())).collect()
        };
        let held_out = held_out.get().map(|count: f64| count as usize);
        workspace.studies.start(
            Study { paper, costs: series(chosen_costs.get()), others: series(chosen_others.get()), held_out },
            workspace,
        );
    };
    let run_sample = move |_| {
        let study = Study { held_out: held_out.get().map(|count| count as usize), ..sample(paper) };
        match workspace.attempt(|project| project.add_sample(&study).map(|()| None)) {
            Ok(()) => workspace.studies.start(study, workspace),
            Err(error) => workspace.say(error.to_string()),
        }
    };
    view! {
        <section class="card" aria-label=paper.title()>
            <h2>{paper.title()}</h2>
            <p class="muted">{about}</p>
            <Show when=move || { offered.read().len() > 1 }>
                <SeriesChooser label="Costs" offered chosen=chosen_costs most=Study::MOST_SERIES />
                <SeriesChooser label=others offered chosen=chosen_others most=Study::MOST_SERIES />
                <Show when=move || chosen_costs.read().is_empty() || chosen_others.read().is_empty()>
                    <p class="footnote">"To run it on your own data, choose at least one series of each kind."</p>
                </Show>
            </Show>
            <div class="controls last">
                <NumberField label="Periods held out" whole=true range=(1.0, Forecast::LONGEST as f64) placeholder="As published"
                    value=held_out.into() set=move |count| held_out.set(count) />
                <Show when=move || { offered.read().len() > 1 }><button class="primary" disabled=move || chosen_costs.read().is_empty() || chosen_others.read().is_empty() on:click=run>"Run on these series"</button></Show>
                <button on:click=run_sample>"Run on the simulated sample"</button>
            </div>
        </section>
    }
}
