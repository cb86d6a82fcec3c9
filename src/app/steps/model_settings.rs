//! The controls that edit a model.

use costcast::models::arima::ArimaSpec;
use costcast::models::smoothing::{Damping, EtsSpec, HoltWintersSpec, Seasonality, Start, Trend};
use costcast::models::{Method, ModelSpec};
use costcast::project::Id;
use costcast::series::Transform;
use leptos::prelude::*;

use crate::app::widgets::{Checkbox, NumberField, Select, choices};
use crate::app::workspace::Subject;

/// One family's settings, which can be read and changed a field at a time.
struct Settings<T: Send + Sync + 'static> {
    current: Memo<T>,
    replace: Callback<T>,
}

impl<T: Clone + Default + PartialEq + Send + Sync> Settings<T> {
    fn get<U: Send + Sync + 'static>(&self, field: impl Fn(&T) -> U + Send + Sync + 'static) -> Signal<U> {
        let current = self.current;
        Signal::derive(move || field(&current.read()))
    }

    fn set<U, F: Fn(&mut T, U)>(&self, assign: F) -> impl Fn(U) + use<T, U, F> {
        let Self { current, replace } = *self;
        move |value| {
            let mut settings = current.get_untracked();
            assign(&mut settings, value);
            replace.run(settings);
        }
    }
}

#[component]
pub(super) fn ModelSettings(subject: Subject, id: Id, spec: Memo<ModelSpec>) -> impl IntoView {
    let is_seasonal = subject.entry.read_untracked().series.frequency().season() > 1;
    macro_rules! settings {
        ($family:path) => {
            Settings {
                current: Memo::new(move |_| {
                    if let $family(settings) = spec.get().method { settings } else { Default::default() }
                }),
                replace: Callback::new(move |settings| {
                    subject.edit(|entry| entry.edit_model(id, |spec| spec.method = $family(settings)))
                }),
            }
        };
    }
    let family = match spec.get_untracked().method {
        Method::Combination(_) => return None,
        Method::Theta | Method::Reverting | Method::Baseline(_) => ().into_any(),
        Method::Ets(_) => ets(&settings!(Method::Ets), is_seasonal).into_any(),
        Method::Arima(_) => arima(&settings!(Method::Arima), is_seasonal).into_any(),
        Method::HoltWinters(_) => holt_winters(&settings!(Method::HoltWinters), is_seasonal).into_any(),
    };
    Some(view! {
        <div class="controls settings">
            {family}
            <Checkbox label="Logs" value=Signal::derive(move || spec.read().transform == Transform::Log)
                set=move |wanted| subject.edit(|entry| entry.edit_model(id, |spec| spec.transform = Transform::log_if(wanted))) />
        </div>
    })
}

fn arima(settings: &Settings<ArimaSpec>, is_seasonal: bool) -> impl IntoView + use<> {
    let orders = |highest: usize| {
        choices(
            [(None, "Auto".to_owned())].into_iter().chain((0..=highest).map(|order| (Some(order), order.to_string()))),
        )
    };
    let plain = ["AR (p)", "Differences (d)", "MA (q)"].into_iter().enumerate().map(|(i, label)| {
        let (value, set) =
            (settings.get(move |spec| spec.plain[i]), settings.set(move |spec, order| spec.plain[i] = order));
        view! { <Select label options=orders(ArimaSpec::HIGHEST_PLAIN[i]) value set /> }
    });
    let seasonal =
        ["Seasonal AR (P)", "Seasonal diff. (D)", "Seasonal MA (Q)"].into_iter().enumerate().map(|(i, label)| {
            let (value, set) =
                (settings.get(move |spec| spec.seasonal[i]), settings.set(move |spec, order| spec.seasonal[i] = order));
            view! { <Select label options=orders(ArimaSpec::HIGHEST_SEASONAL[i]) value set /> }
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

fn holt_winters(settings: &Settings<HoltWintersSpec>, is_seasonal: bool) -> impl IntoView + use<> {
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

fn ets(settings: &Settings<EtsSpec>, is_seasonal: bool) -> impl IntoView + use<> {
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
