//! The buttons that add a model.

use costcast::models::smoothing::{HoltWintersSpec, Seasonality};
use costcast::models::{Baseline, Method, ModelSpec};
use leptos::prelude::*;

use crate::app::workspace::Subject;

/// One button a method. `baselines` also offers those that a comparison has anyway.
#[component]
pub(super) fn AddModel(subject: Subject, #[prop(optional)] baselines: bool) -> impl IntoView {
    let holt_winters = |seasonality| Method::HoltWinters(HoltWintersSpec { seasonality, ..HoltWintersSpec::default() });
    let has_combination =
        subject.part(|entry| entry.models.iter().any(|(_, spec)| matches!(spec.method, Method::Combination)));
    let offer = move |method: Method| {
        let spec = ModelSpec::from(method);
        let name = spec.label().replace("Automatic ", "");
        // A new model that can use inputs starts with those that the forecast has.
        let add = move |_| {
            subject.edit(|entry| {
                let inputs = entry
                    .model(entry.chosen)
                    .filter(|_| spec.method.takes_inputs())
                    .map(|chosen| chosen.inputs.clone())
                    .unwrap_or_default();
                entry.add_model(ModelSpec { inputs, ..spec.clone() });
            })
        };
        view! { <button class="chip" aria-label=format!("Add {name}") on:click=add>{name.clone()}</button> }
    };
    let methods = [
        Method::Arima(Default::default()),
        holt_winters(Seasonality::Additive),
        holt_winters(Seasonality::Multiplicative),
        Method::Ets(Default::default()),
        Method::Theta,
        Method::Reverting,
        Method::Transfer(Default::default()),
        Method::Network(Default::default()),
    ];
    view! {
        <div class="actions add-model">
            <span class="muted">"Add a model"</span>
            {move || (!has_combination.get()).then(|| offer(Method::default()))}
            {methods.map(offer)}
            {baselines.then(|| [Baseline::Naive, Baseline::SeasonalNaive, Baseline::Drift].map(Method::Baseline).map(offer))}
        </div>
    }
}
