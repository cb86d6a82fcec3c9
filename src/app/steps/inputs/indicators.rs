//! "Find leading indicators": the other series, ranked by how much each would have helped.

use std::sync::Arc;

use costcast::evaluate::{Comparison, Gap, Plan, Track, gain};
use costcast::jobs::Replay;
use costcast::models::inputs::Input;
use costcast::models::{Method, ModelSpec};
use costcast::report::Cell;
use leptos::prelude::*;

use crate::app::widgets::{BatchProgress, Term, problem};
use crate::app::workers::Batch;
use crate::app::workspace::Subject;

const MOST_TESTED: usize = 200;
/// A smaller cut in RMSE, in percent, comes from an input that is mostly left out.
const LEAST_HELP: f64 = 3.0;
const MOST_LISTED: usize = 15;

/// One series, and its cut in RMSE or the reason that it could not be tested.
type Finding = (Input, Result<(f64, Gap), String>);

#[component]
pub(super) fn Indicators(
    subject: Subject,
    names: Memo<Vec<String>>,
    add: impl Fn(Input) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let plan = subject.part(|entry| Plan::rolling(&entry.series, Plan::default_origins(entry.horizon), entry.horizon));
    // The first job has no input, and is what the others are measured against.
    let jobs = Memo::new(move |_| {
        let (project, series) = (subject.workspace.project.read(), subject.entry.read().series.clone());
        let candidates =
            project.peers(subject.id).take(MOST_TESTED).map(|entry| vec![Input::series(entry.series.clone())]);
        let replay = |inputs| {
            let spec = ModelSpec { inputs, ..Method::Transfer(Default::default()).into() };
            Some(Replay { series: series.clone(), spec, plan: plan.get().ok()? })
        };
        std::iter::once(Vec::new()).chain(candidates).filter_map(replay).collect::<Vec<_>>()
    });
    let batch = Batch::<Replay>::new();
    Effect::new(move |_| batch.run(jobs.get()));
    let findings = Memo::new(move |_| if batch.progress.read().is_some() { Vec::new() } else { batch.with(rank) });
    let row = move |(input, result): &Finding| {
        let (name, input) = (input.name(), input.clone());
        let figures = match result {
            Err(reason) => view! { <td class="prose" colspan="2">{reason.clone()}</td> }.into_any(),
            Ok((cut, gap)) => {
                let verdict = match (*cut >= LEAST_HELP, gap.is_clear()) {
                    (true, true) => "Clearly helps",
                    (true, false) => "Helps, but it could be luck",
                    (false, _) => "Does not help",
                };
                view! { <td class="number">{Cell::Share(*cut).to_string()}</td><td>{verdict}</td> }.into_any()
            }
        };
        let (label, text, is_usable) = (format!("Use {name}"), name.clone(), result.is_ok());
        view! {
            <tr>
                <th scope="row">{text}</th>
                {figures}
                <td class="number">
                    <button class="quiet" aria-label=label disabled=move || !is_usable || names.read().contains(&name) on:click=move |_| add(input.clone())>"Use"</button>
                </td>
            </tr>
        }
    };
    let scope = move || {
        let (tested, origins) = (findings.read().len(), plan.get().ok()?.origins.len());
        let shown = if tested > MOST_LISTED {
            format!(" These are the best {MOST_LISTED} of the {tested} tested.")
        } else {
            String::new()
        };
        Some(format!(
            "Each was back-tested from up to {origins} origins, against the same model without it. The more that are tried, the likelier that one looks good by luck.{shown}"
        ))
    };
    view! {
        <BatchProgress progress=batch.progress doing="Testing series" cancel=move || batch.cancel() />
        {move || plan.get().err().map(problem)}
        <Show when=move || !findings.read().is_empty()>
            <div class="scroller">
                <table aria-label="Leading indicators">
                    <thead>
                        <tr>
                            <th scope="col">"Series"</th>
                            <th scope="col" class="number"><Term text="Reduction in RMSE" /></th>
                            <th scope="col">"Verdict"</th>
                            <th scope="col"><span class="unseen">"Action"</span></th>
                        </tr>
                    </thead>
                    <tbody>{move || findings.read().iter().take(MOST_LISTED).map(row).collect_view()}</tbody>
                </table>
            </div>
            <p class="footnote">{scope}</p>
        </Show>
    }
}

fn rank(slots: &[(Replay, Option<costcast::Result<Arc<Track>>>)]) -> Vec<Finding> {
    let Some(((base, Some(Ok(without))), rest)) = slots.split_first() else { return Vec::new() };
    let finding = |(job, result): &(Replay, Option<costcast::Result<Arc<Track>>>)| {
        let compare = |with| {
            Comparison::new(
                base.series.clone(),
                base.plan.clone(),
                &[],
                [(String::new(), without.clone()), (job.spec.label(), with)],
            )
        };
        let gain = result.clone()?.and_then(|with| gain(&compare(with)));
        Some((job.spec.inputs.first()?.clone(), gain.map_err(|error| error.to_string())))
    };
    let mut findings: Vec<Finding> = rest.iter().filter_map(finding).collect();
    let cut = |finding: &Finding| finding.1.as_ref().map_or(f64::NEG_INFINITY, |(cut, _)| *cut);
    findings.sort_by(|a, b| cut(b).total_cmp(&cut(a)));
    findings
}
