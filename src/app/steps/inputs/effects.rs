//! What the inputs were found to do.

use costcast::charts::{Chart, catalogue, inputs};
use costcast::jobs::Analysis;
use costcast::report::inputs::{checks, effect};
use leptos::prelude::*;

use crate::app::widgets::{ChartView, TableView};
use crate::app::workers::Task;

/// One sentence for each input.
#[component]
pub(in crate::app::steps) fn Effects(task: Task<Analysis>) -> impl IntoView {
    let sentences = task.derive(|Analysis { series, summary, .. }| {
        let sentences = summary
            .influences
            .iter()
            .map(|influence| effect(influence, &series.name, summary.transform, series.frequency()));
        Some(sentences.collect::<Vec<_>>()).filter(|sentences| !sentences.is_empty())
    });
    move || {
        sentences.get().map(|sentences| {
            view! {
                <ul class="effects" aria-label="Effects" aria-busy=move || task.is_working().to_string()>
                    {sentences.into_iter().map(|sentence| view! { <li>{sentence}</li> }).collect_view()}
                </ul>
            }
        })
    }
}

/// Each input's responses and its check against the residuals, then the noise that they leave.
#[component]
pub(in crate::app::steps) fn EffectCharts(task: Task<Analysis>) -> impl IntoView {
    let kept = task.derive(|found| {
        let kept = found.summary.influences.iter().enumerate().filter(|(_, influence)| influence.response.is_some());
        Some(kept.map(|(index, influence)| (index, influence.input.name())).collect::<Vec<_>>())
    });
    let charts = move |(index, name): (usize, String)| {
        let response = move |which: usize| {
            task.derive(move |Analysis { summary, .. }| {
                inputs::responses(summary.influences.get(index)?.response.as_ref()?, summary.transform)
                    .into_iter()
                    .nth(which)
            })
        };
        let left = task.derive(move |found| {
            Some(inputs::ccf(
                "Residual CCF",
                found.summary.influences.get(index)?.response.as_ref()?.residual_ccf.as_ref()?,
            ))
        });
        view! {
            <h3 class="part">"The effect of " {name}</h3>
            <div class="columns"><ChartView chart=response(0) /><ChartView chart=response(1) /></div>
            <ChartView chart=left />
        }
    };
    let noise = move |which: usize| {
        task.derive(move |found| {
            let chart = catalogue::correlograms(found.summary.noise_correlogram.as_ref()?).into_iter().nth(which)?;
            Some(Chart { title: format!("Noise {}", chart.title), ..chart })
        })
    };
    view! {
        <For each=move || kept.get().unwrap_or_default() key=|kept| kept.clone() children=charts />
        <TableView table=task.derive(|found| checks(&found.summary)) />
        <Show when=move || task.output().is_some_and(|found| found.summary.noise_correlogram.is_some())>
            <h3 class="part">"The noise"</h3>
            <p class="muted">"This is what the inputs leave unexplained. Bars outside the band point to the noise model's terms: MA in the ACF, AR in the PACF."</p>
            <div class="columns"><ChartView chart=noise(0) /><ChartView chart=noise(1) /></div>
        </Show>
    }
}
