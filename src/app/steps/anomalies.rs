//! The unusual values that a model found, each with a way to overrule it.

use costcast::jobs::Analysis;

use costcast::models::anomalies::Anomaly;
use costcast::project::Id;
use costcast::report::combination::{explain, overruling};
use leptos::prelude::*;

use crate::app::workers::Task;
use crate::app::workspace::Subject;

#[component]
pub(super) fn Anomalies(subject: Subject, model: Signal<Id>, task: Task<Analysis>) -> impl IntoView {
    let anomalies =
        task.derive(|found| Some(found.summary.anomalies.clone()).filter(|anomalies| !anomalies.is_empty()));
    let item = move |&anomaly: &Anomaly| {
        let overrule = move |_| {
            let model = model.get_untracked();
            subject.edit(|entry| entry.edit_model(model, |spec| spec.rule(anomaly.period, !anomaly.is_adjusted)));
        };
        view! {
            <li>
                <span>{explain(&anomaly)}</span>
                <button aria-label=format!("{}: {}", overruling(&anomaly), anomaly.period) on:click=overrule>{overruling(&anomaly)}</button>
            </li>
        }
    };
    view! {
        <Show when=move || anomalies.read().is_some()>
            <div class="anomalies">
                <h3>"Unusual values"</h3>
                <ul>{move || anomalies.read().iter().flatten().rev().map(item).collect_view()}</ul>
            </div>
        </Show>
    }
}
