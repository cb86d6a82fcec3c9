//! A network's settings, and its account.

use costcast::charts::{Diagram, pairs};
use costcast::jobs::Analysis;
use costcast::models::network::{Activation, Form, NetworkSpec, Split};
use costcast::report::network;
use leptos::prelude::*;

use crate::app::widgets::{ChartView, NumberField, Select, Settings, TableView, choices};
use crate::app::workers::Task;

pub(super) fn settings(settings: Settings<NetworkSpec>) -> impl IntoView {
    let units = |least: usize| (least..=NetworkSpec::MOST_UNITS).map(|units| (units, units.to_string()));
    let firsts = choices(
        [(None, "Auto".to_owned()), (Some(0), "None (linear)".into())]
            .into_iter()
            .chain(units(1).map(|(units, words)| (Some(units), words))),
    );
    let seconds = choices([(0, "None".to_owned())].into_iter().chain(units(1)));
    let first = settings.get(|spec| spec.hidden.map(|hidden| hidden[0]));
    let set_first = settings.set(|spec, first: Option<usize>| {
        spec.hidden = first.map(|first| [first, spec.hidden.filter(|_| first > 0).map_or(0, |hidden| hidden[1])])
    });
    let second = settings.get(|spec| spec.hidden.map_or(0, |hidden| hidden[1]));
    let set_second =
        move |second| settings.set(|spec, second| spec.hidden = spec.hidden.map(|hidden| [hidden[0], second]))(second);
    let forms = choices([(Form::Changes, "Changes"), (Form::Levels, "Levels, as in the paper")]);
    let activations = choices([(Activation::Tanh, "tanh"), (Activation::Logistic, "Logistic")]);
    let splits = choices([(Split::Chronological, "The latest 30%"), (Split::Random, "A random 30%")]);
    view! {
        <Select label="Learns from" options=forms value=settings.get(|spec| spec.form) set=settings.set(|spec, form| spec.form = form) />
        <Select label="Hidden units" options=firsts value=first set=set_first />
        <Show when=move || { first.get() > Some(0) }><Select label="Second layer" options=seconds value=second set=set_second /></Show>
        <Select label="Activation" options=activations value=settings.get(|spec| spec.activation) set=settings.set(|spec, own| spec.activation = own) />
        <NumberField label="Weight decay" range=(0.0, NetworkSpec::MOST_DECAY) placeholder="Auto"
            value=settings.get(|spec| spec.decay) set=settings.set(|spec, decay| spec.decay = decay) />
        <NumberField label="Networks averaged" whole=true range=(1.0, NetworkSpec::MOST_AVERAGED as f64)
            value=settings.get(|spec| Some(spec.count as f64)) set=settings.set(|spec, count: Option<f64>| spec.count = count.unwrap_or(1.0) as usize) />
        <NumberField label="Seed" whole=true range=(0.0, u32::MAX.into())
            value=settings.get(|spec| Some(spec.seed.into())) set=settings.set(|spec, seed: Option<f64>| spec.seed = seed.unwrap_or(0.0) as u32) />
        <Select label="Test on" options=splits value=settings.get(|spec| spec.split) set=settings.set(|spec, split| spec.split = split) />
    }
}

#[component]
pub(super) fn NetworkDetails(task: Task<Analysis>) -> impl IntoView {
    let diagram = task.derive(|found| found.summary.network.as_ref().map(Diagram::new));
    view! {
        <Show when=move || diagram.read().is_some()>
            <h3 class="part">"The network"</h3>
            <p class="muted">"Blue links push their unit up, and orange ones push it down. The thicker the link, the more it counts."</p>
            {move || diagram.get().map(draw)}
            <div class="columns uneven">
                <TableView table=task.derive(|found| found.summary.network.as_ref().map(network::weights)) />
                <TableView table=task.derive(|found| found.summary.network.as_ref().map(network::importance)) />
            </div>
            <div class="columns">
                <TableView table=task.derive(|Analysis { summary, .. }| Some(network::split(summary.network.as_ref()?, summary.transform))) />
                <ChartView chart=task.derive(|Analysis { summary, .. }| Some(pairs::predicted_against_actual(summary.network.as_ref()?, summary.transform))) />
            </div>
        </Show>
    }
}

fn draw(Diagram { units, links, tallest }: Diagram) -> impl IntoView {
    let height = 40.0 * tallest.max(3) as f64;
    let place = move |(x, y): (f64, f64)| (310.0 + 400.0 * x, height * y);
    let link = move |(ends, weight): ([(f64, f64); 2], f64)| {
        let [(x1, y1), (x2, y2)] = ends.map(place);
        view! { <line x1=x1 y1=y1 x2=x2 y2=y2 stroke-width=0.4 + 4.0 * weight.abs() class:negative={weight < 0.0} /> }
    };
    let unit = move |(at, name): ((f64, f64), String)| {
        let (x, y) = place(at);
        let (dx, dy, anchor) = match at.0 {
            0.0 => (-16.0, 4.0, "end"),
            1.0 => (16.0, 4.0, "start"),
            _ => (0.0, -12.0, "middle"),
        };
        view! { <circle cx=x cy=y r="8" /><text x=x + dx y=y + dy text-anchor=anchor>{name}</text> }
    };
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label="Network diagram, scrollable">
            <svg class="diagram" role="img" aria-label="Network diagram. The weights table has the same information." viewBox=format!("0 -6 790 {}", height + 6.0)>
                {links.into_iter().map(link).collect_view()}
                {units.into_iter().map(unit).collect_view()}
            </svg>
        </div>
    }
}
