//! The Studies step: either paper's whole procedure, in one click.

use std::sync::Arc;

use costcast::models::Forecast;
use costcast::project::Id;
use costcast::series::Series;
use costcast::study::{Paper, SAMPLE_CREDIT, Section, Study, sample};
use leptos::prelude::*;

use super::Step;
use crate::app::widgets::{BatchProgress, ChartView, Notice, NumberField, SeriesChooser, TableView, Tone};
use crate::app::workspace::Workspace;

#[component]
pub(super) fn StudiesStep() -> impl IntoView {
    let workspace = Workspace::get();
    let (study, batch) = (workspace.studies.current, workspace.studies.batch);
    let sections = Memo::new(move |_| {
        let is_done = batch.progress.read().is_none();
        batch.with(|slots| {
            let findings = slots
                .iter()
                .filter(|_| is_done)
                .map(|(_, result)| result.as_ref()?.as_deref().ok())
                .collect::<Option<Vec<_>>>();
            Some(study.read().as_ref()?.sections(&findings.filter(|findings| !findings.is_empty())?))
        })
    });
    let problem = move || {
        let failure = || batch.with(|slots| slots.iter().find_map(|(_, result)| result.clone()?.err()));
        let message = study.read().as_ref()?.parts().err().or_else(failure)?.to_string();
        Some(view! { <Notice tone=Tone::Problem><p>{message}</p></Notice> })
    };
    let results = NodeRef::<leptos::html::Section>::new();
    Effect::new(move |_| results.get().filter(|_| sections.read().is_some()).map(|results| results.scroll_into_view()));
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
        {problem}
        <Show when=move || sections.read().is_some()>
            <section class="card study" node_ref=results>
                <div class="heading">
                    <h2>{move || study.read().as_ref().map(|study| study.paper.title())} ": findings"</h2>
                    <a href=Step::Models.fragment()>"Edit these models"</a>
                    <a href=Step::Compare.fragment()>"Back-test them"</a>
                </div>
                {move || is_simulated(workspace, study.read().as_ref()?).then(|| view! { <Notice tone=Tone::Plain><p>{SAMPLE_CREDIT}</p></Notice> })}
                <For each=move || sections.get().into_iter().flatten().map(Arc::new) key=|section| format!("{section:?}") children=|section| render(&section) />
            </section>
        </Show>
    }
}

fn is_simulated(workspace: Workspace, study: &Study) -> bool {
    let is_used = |series: &Arc<Series>| study.costs.contains(series) || study.others.contains(series);
    workspace
        .project
        .read()
        .entries
        .iter()
        .any(|entry| entry.source.credit.as_deref() == Some(SAMPLE_CREDIT) && is_used(&entry.series))
}

fn render(section: &Section) -> AnyView {
    match section.clone() {
        Section::Conclusions(sentences) => {
            view! { <ul class="effects" aria-label="Conclusions">{sentences.into_iter().map(|sentence| view! { <li>{sentence}</li> }).collect_view()}</ul> }.into_any()
        }
        Section::Table(table) => view! { <TableView table=Signal::stored(Some(table)) /> }.into_any(),
        Section::Figure(title, charts) => {
            // Charts with labelled lines need the full width.
            let is_paired = charts.iter().flat_map(|chart| &chart.layers).filter(|layer| layer.labelled).count() <= 2 * charts.len();
            let charts = charts.into_iter().map(|chart| view! { <ChartView chart=Signal::stored(Some(chart)) /> }).collect_view();
            view! { <h3 class="part">{title}</h3><div class=if is_paired { "columns" } else { "result" }>{charts}</div> }.into_any()
        }
    }
}

#[component]
fn StudyForm(paper: Paper, about: &'static str, others: &'static str) -> impl IntoView {
    let workspace = Workspace::get();
    let project = workspace.project;
    let offered = Memo::new(move |_| {
        project.with(|project| {
            project.kin(project.current).map(|entry| (entry.id, entry.series.name.clone())).collect::<Vec<_>>()
        })
    });
    let (chosen_costs, chosen_others, held_out) =
        (RwSignal::new(Vec::new()), RwSignal::new(Vec::new()), RwSignal::new(None));
    Effect::new(move |_| {
        offered.track();
        let (costs, others) = project.read_untracked().guess_roles();
        chosen_costs.set(costs);
        chosen_others.set(others);
    });
    let run = move |_| {
        let series = |ids: Vec<Id>| {
            ids.into_iter().filter_map(|id| Some(project.read_untracked().entry(id)?.series.clone())).collect()
        };
        let held_out = held_out.get().map(|count: f64| count as usize);
        workspace.studies.run(Study {
            paper,
            costs: series(chosen_costs.get()),
            others: series(chosen_others.get()),
            held_out,
        });
    };
    let run_sample = move |_| {
        let study = Study { held_out: held_out.get().map(|count| count as usize), ..sample(paper) };
        workspace.edit(|project| project.add_sample(&study));
        workspace.studies.run(study);
    };
    view! {
        <section class="card" aria-label=paper.title()>
            <h2>{paper.title()}</h2>
            <p class="muted">{about}</p>
            <Show when=move || { offered.read().len() > 1 }>
                <SeriesChooser label="Costs" offered chosen=chosen_costs most=Study::MOST_SERIES />
                <SeriesChooser label=others offered chosen=chosen_others most=Study::MOST_SERIES />
            </Show>
            <div class="controls last">
                <NumberField label="Periods held out" whole=true range=(1.0, Forecast::LONGEST as f64) placeholder=["4 years", "5 years"][paper as usize]
                    value=held_out.into() set=move |count| held_out.set(count) />
                <Show when=move || { offered.read().len() > 1 }><button class="primary" on:click=run>"Run on these series"</button></Show>
                <button on:click=run_sample>"Run on the simulated sample"</button>
            </div>
        </section>
    }
}
