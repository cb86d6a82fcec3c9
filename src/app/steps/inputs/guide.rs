//! The paper's procedure for one input, as an editable path: prepare it, read its CCF, and set its lags.

use costcast::charts::inputs::ccf;
use costcast::jobs::Prewhiten;
use costcast::models::ModelSpec;
use costcast::models::inputs::Input;
use costcast::models::transfer::Prewhitened;
use costcast::project::Id;
use costcast::series::{Differencing, Transform};
use leptos::prelude::*;

use crate::app::widgets::{ChartView, Checkbox, Outcome, Select, Settings, cautions, choices, order_choices};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

#[component]
pub(in crate::app::steps) fn Guide(subject: Subject, model: Id, first: Input) -> impl IntoView {
    let (name, is_series) = (StoredValue::new(first.name()), first.values().is_some());
    let is_own = move |input: &Input| input.name() == *name.read_value();
    let current = subject.part(move |entry| {
        entry.model(model).and_then(|spec| spec.inputs.iter().find(|input| is_own(input))).unwrap_or(&first).clone()
    });
    let settings = Settings::new(current, move |changed: Input| {
        subject.edit(|entry| {
            entry.edit_model(model, |spec| {
                spec.inputs.iter_mut().filter(|input| is_own(input)).for_each(|input| *input = changed.clone())
            })
        });
    });
    let lags = ["Delay (b)", "Fading (r)", "Spread (s)"].into_iter().enumerate().map(|(i, label)| {
        let (value, set) =
            (settings.get(move |input| input.lags[i]), settings.set(move |input, order| input.lags[i] = order));
        view! { <Select label options=order_choices(Input::HIGHEST_LAGS[i]) value set /> }
    });
    let (value, set) =
        (settings.get(|input| input.is_required), settings.set(|input, wanted| input.is_required = wanted));
    let required = is_series.then(|| view! { <Checkbox label="Keep even if it seems useless" value set /> });
    let lags = view! { <div class="controls">{lags.collect_view()}{required}</div> };
    view! {
        <details class="guide" open role="group" aria-label=name.get_value()>
            <summary>{name.get_value()}</summary>
            <ol>
                {is_series.then(|| identification(subject, model, settings))}
                <li><h3>"Set the lags, or leave them to the search"</h3>{lags}</li>
            </ol>
        </details>
    }
}

fn identification(subject: Subject, model: Id, settings: Settings<Input>) -> impl IntoView {
    let task = Task::new(move || {
        let entry = subject.entry.read();
        // The CCF does not depend on the lags, so changing them must not redraw it.
        let (spec, input) =
            (entry.model(model)?, Input { lags: [None; 3], is_required: false, ..settings.current.get() });
        let spec = ModelSpec { inputs: vec![input], ..spec.clone() };
        Some(Prewhiten { series: entry.series.clone(), spec, cutoff: entry.cutoff })
    });
    let is_seasonal = subject.entry.read_untracked().series.frequency().season() > 1;
    let scales = choices([(None, "Auto"), (Some(Transform::Log), "Logs"), (Some(Transform::Plain), "Plain values")]);
    let pairs = (0..=usize::from(is_seasonal))
        .flat_map(|seasonal| (0..=2).map(move |ordinary| Differencing { ordinary, seasonal }));
    let differencings = pairs.map(|own| {
        (
            Some(own),
            if is_seasonal {
                format!("d = {}, D = {}", own.ordinary, own.seasonal)
            } else {
                format!("d = {}", own.ordinary)
            },
        )
    });
    let differencings = choices([(None, "As the target".to_owned())].into_iter().chain(differencings));
    let own_orders = ["Input's AR", "Input's MA"].into_iter().enumerate().map(|(i, label)| {
        let (value, set) = (
            settings.get(move |input| input.own_orders[i]),
            settings.set(move |input, order| input.own_orders[i] = order),
        );
        view! { <Select label options=order_choices(6) value set /> }
    });
    let own_orders = own_orders.collect_view();
    let suggested = task.derive(|found: &Prewhitened| found.suggested.map(|lags| lags.to_array().map(Some)));
    let apply = move |_| suggested.get().into_iter().for_each(settings.set(|input, lags| input.lags = lags));
    let (scale, set_scale) =
        (settings.get(|input| input.transform), settings.set(|input, scale| input.transform = scale));
    let (differencing, set_differencing) =
        (settings.get(|input| input.differencing), settings.set(|input, own| input.differencing = own));
    let (is_centred, set_centred) =
        (settings.get(|input| input.is_centred), settings.set(|input, wanted| input.is_centred = wanted));
    let (is_adjusted, set_adjusted) =
        (settings.get(|input| input.is_adjusted), settings.set(|input, wanted| input.is_adjusted = wanted));
    view! {
        <li>
            <h3>"Prewhiten the input"</h3>
            <div class="controls">
                <Select label="Scale" options=scales value=scale set=set_scale />
                <Select label="Differencing" options=differencings value=differencing set=set_differencing />
                {own_orders}
                <Checkbox label="Centre" value=is_centred set=set_centred />
                {is_seasonal.then(|| view! { <Checkbox label="Remove seasons" value=is_adjusted set=set_adjusted /> })}
            </div>
            <p class="footnote">
                {move || task.output().map(|found| format!("Its own model is {}. Both series are filtered by it, so that only real links show. It also forecasts the input.", found.model))}
            </p>
        </li>
        <li>
            <h3>"Read the cross-correlations"</h3>
            <Outcome task doing="Correlating">
                <ChartView chart=task.derive(|found| Some(ccf("Prewhitened CCF", &found.ccf))) />
                <div class="beside">
                    <p>{move || task.output().map(|found| found.reason.clone())}</p>
                    <Show when=move || suggested.read().is_some()>
                        <button disabled=move || task.is_working() || suggested.get() == Some(settings.current.read().lags) on:click=apply>"Use these lags"</button>
                    </Show>
                </div>
                {move || task.output().map(|found| cautions(found.feedback.as_slice()))}
            </Outcome>
        </li>
    }
}
