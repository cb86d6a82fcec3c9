//! The controls that edit a model.

use costcast::models::arima::ArimaSpec;
use costcast::models::inputs::Input;
use costcast::models::smoothing::{Damping, EtsSpec, HoltWintersSpec, Seasonality, Start, Trend};
use costcast::models::transfer::TransferSpec;
use costcast::models::{Method, ModelSpec};
use costcast::project::Id;
use costcast::series::Transform;
use leptos::prelude::*;

use super::inputs::{Guide, InputPicker};
use super::network;
use crate::app::widgets::{Checkbox, NumberField, Select, Settings, choices, order_choices};
use crate::app::workspace::Subject;

#[component]
pub(super) fn ModelSettings(subject: Subject, id: Id, spec: Memo<ModelSpec>) -> impl IntoView {
    let is_seasonal = subject.entry.read_untracked().series.frequency().season() > 1;
    macro_rules! settings {
        ($family:path) => {
            Settings::new(
                Memo::new(
                    move |_| if let $family(settings) = spec.get().method { settings } else { Default::default() },
                ),
                move |settings| subject.edit(|entry| entry.edit_model(id, |spec| spec.method = $family(settings))),
            )
        };
    }
    let method = spec.get_untracked().method;
    let family = match method {
        Method::Combination => None,
        Method::Theta | Method::Reverting | Method::Baseline(_) => Some(().into_any()),
        Method::Network(_) => Some(network::settings(settings!(Method::Network)).into_any()),
        Method::Ets(_) => Some(ets(settings!(Method::Ets), is_seasonal).into_any()),
        Method::Arima(_) => Some(arima(settings!(Method::Arima), is_seasonal).into_any()),
        Method::Transfer(_) => Some(transfer(settings!(Method::Transfer), is_seasonal).into_any()),
        Method::HoltWinters(_) => Some(holt_winters(settings!(Method::HoltWinters), is_seasonal).into_any()),
    };
    let guides = matches!(method, Method::Transfer(_)).then(|| {
        view! {
            <For each=move || spec.get().inputs key=Input::name children=move |first| view! { <Guide subject model=id first /> } />
            <h3>"The target and its noise"</h3>
        }
    });
    let is_logged = Signal::derive(move || spec.read().transform_for(&subject.entry.read().series) == Transform::Log);
    let set_logged = move |wanted| {
        subject.edit(|entry| entry.edit_model(id, |spec| spec.transform = Some(Transform::log_if(wanted))))
    };
    view! {
        {method.takes_inputs().then(|| view! { <InputPicker subject model=id /> })}
        {guides}
        {family.map(|family| view! { <div class="controls settings">{family}<Checkbox label="Logs" value=is_logged set=set_logged /></div> })}
    }
}

fn transfer(settings: Settings<TransferSpec>, is_seasonal: bool) -> impl IntoView {
    let (value, set) =
        (settings.get(|spec| spec.has_parameter_error), settings.set(|spec, wanted| spec.has_parameter_error = wanted));
    (
        arima(settings.part(|spec| &mut spec.noise), is_seasonal),
        view! { <Checkbox label="Ranges allow for estimation error" value set /> },
    )
}

fn arima(settings: Settings<ArimaSpec>, is_seasonal: bool) -> impl IntoView {
    let plain = ["AR (p)", "Differences (d)", "MA (q)"].into_iter().enumerate().map(|(i, label)| {
        let (value, set) =
            (settings.get(move |spec| spec.plain[i]), settings.set(move |spec, order| spec.plain[i] = order));
        view! { <Select label options=order_choices(ArimaSpec::HIGHEST_PLAIN[i]) value set /> }
    });
    let seasonal =
        ["Seasonal AR (P)", "Seasonal diff. (D)", "Seasonal MA (Q)"].into_iter().enumerate().map(|(i, label)| {
            let (value, set) =
                (settings.get(move |spec| spec.seasonal[i]), settings.set(move |spec, order| spec.seasonal[i] = order));
            view! { <Select label options=order_choices(ArimaSpec::HIGHEST_SEASONAL[i]) value set /> }
        });
    // Orders left over from when the series had a season must stay within reach.
    let has_seasonal_orders = settings.current.read_untracked().seasonal.iter().flatten().any(|&order| order > 0);
    let (value, set) = (settings.get(|spec| spec.constant), settings.set(|spec, constant| spec.constant = constant));
    view! {
        {plain.collect_view()}
        {(is_seasonal || has_seasonal_orders).then(|| seasonal.collect_view())}
        <Select label="Constant" options=choices([(None, "Auto"), (Some(true), "Yes"), (Some(false), "No")]) value set />
    }
}

fn holt_winters(settings: Settings<HoltWintersSpec>, is_seasonal: bool) -> impl IntoView {
    let forms = choices([(Seasonality::Additive, "Additive"), (Seasonality::Multiplicative, "Multiplicative")]);
    let (form, set_form) = (settings.get(|spec| spec.seasonality), settings.set(|spec, form| spec.seasonality = form));
    let weights = ["Level weight", "Trend weight", "Season weight"]
        .into_iter()
        .take(if is_seasonal { 3 } else { 2 })
        .enumerate()
        .map(|(i, label)| {
            let (value, set) =
                (settings.get(move |spec| spec.weights[i]), settings.set(move |spec, weight| spec.weights[i] = weight));
            view! { <NumberField label range=(0.0, 1.0) placeholder="Auto" value set /> }
        });
    let starts = choices([(Start::AllData, "All the data"), (Start::FirstYears, "First three years")]);
    let (start, set_start) = (settings.get(|spec| spec.start.clone()), settings.set(|spec, start| spec.start = start));
    let is_damped = settings.get(|spec| spec.damping != Damping::Off);
    let set_damped = settings.set(|spec, wanted| spec.damping = if wanted { Damping::Estimated } else { Damping::Off });
    let share = settings.get(|spec| if let Damping::Fixed(share) = spec.damping { Some(share) } else { None });
    let set_share = StoredValue::new(
        settings.set(|spec, share: Option<f64>| spec.damping = share.map_or(Damping::Estimated, Damping::Fixed)),
    );
    view! {
        <Select label="Seasonal swings" options=forms value=form set=set_form />
        {weights.collect_view()}
        <Select label="Start values" options=starts value=start set=set_start />
        <Checkbox label="Damping" value=is_damped set=set_damped />
        <Show when=move || is_damped.get()>
            <NumberField label="Damping weight" range=(0.0, 1.0) placeholder="Auto" value=share set=move |share| set_share.read_value()(share) />
        </Show>
    }
}

fn ets(settings: Settings<EtsSpec>, is_seasonal: bool) -> impl IntoView {
    let (additive, multiplicative) = (Some(Seasonality::Additive), Some(Seasonality::Multiplicative));
    let errors = {
        let (value, set) = (settings.get(|spec| spec.errors), settings.set(|spec, errors| spec.errors = errors));
        let options = choices([(None, "Auto"), (additive, "Additive"), (multiplicative, "Multiplicative")]);
        view! { <Select label="Errors" options value set /> }
    };
    let trend = {
        let (value, set) = (settings.get(|spec| spec.trend), settings.set(|spec, trend| spec.trend = trend));
        let options = choices([
            (None, "Auto"),
            (Some(Trend::None), "None"),
            (Some(Trend::Linear), "Linear"),
            (Some(Trend::Damped), "Damped"),
        ]);
        view! { <Select label="Kind of trend" options value set /> }
    };
    let season = (is_seasonal || settings.current.read_untracked().season.is_some()).then(|| {
        let (value, set) = (settings.get(|spec| spec.season), settings.set(|spec, season| spec.season = season));
        let options = choices([
            (None, "Auto"),
            (Some(None), "None"),
            (Some(additive), "Additive"),
            (Some(multiplicative), "Multiplicative"),
        ]);
        view! { <Select label="Seasonal swings" options value set /> }
    });
    (errors, trend, season)
}
