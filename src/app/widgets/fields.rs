//! Labelled controls. Each reports a change at once; there is no button to apply it.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;

use super::Term;

fn new_id() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    format!("field-{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

/// A fixed list of options for a [`Select`].
pub(in crate::app) fn choices<T: Send + Sync + 'static>(
    options: impl IntoIterator<Item = (T, impl ToString)>,
) -> Signal<Vec<(T, String)>> {
    Signal::stored(options.into_iter().map(|(value, words)| (value, words.to_string())).collect())
}

#[component]
pub(in crate::app) fn Select<T: Clone + PartialEq + Send + Sync + 'static>(
    #[prop(into)] label: String,
    #[prop(into)] options: Signal<Vec<(T, String)>>,
    value: Signal<T>,
    set: impl Fn(T) + 'static,
) -> impl IntoView {
    let id = new_id();
    let select = NodeRef::<leptos::html::Select>::new();
    // Runs after the options are in place, and touches none of them, however many there are.
    Effect::new(move |_| {
        let index = value.with(|value| options.read().iter().position(|(own, _)| own == value));
        select.get().inspect(|select| select.set_selected_index(index.map_or(-1, |index| index as i32)));
    });
    let pick = move |event: leptos::ev::Event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        let picked = options.read_untracked().get(index as usize).map(|(value, _)| value.clone());
        picked.map(&set);
    };
    view! {
        <div class="field">
            <label for=id.clone()><Term text=label /></label>
            <select id=id node_ref=select on:change=pick>
                {move || options.read().iter().map(|(_, words)| view! { <option>{words.clone()}</option> }).collect_view()}
            </select>
        </div>
    }
}

#[component]
pub(in crate::app) fn Checkbox(
    label: &'static str,
    value: Signal<bool>,
    set: impl Fn(bool) + 'static,
) -> impl IntoView {
    let id = new_id();
    view! {
        <div class="field check">
            <input id=id.clone() type="checkbox" prop:checked=value on:change=move |event| set(event_target_checked(&event)) />
            <label for=id><Term text=label /></label>
        </div>
    }
}

/// A number within a range. With a `placeholder` it may be left empty. Anything else is explained and not applied.
#[component]
pub(in crate::app) fn NumberField(
    #[prop(into)] label: String,
    range: (f64, f64),
    #[prop(optional)] whole: bool,
    #[prop(optional)] placeholder: Option<&'static str>,
    value: Signal<Option<f64>>,
    set: impl Fn(Option<f64>) + 'static,
) -> impl IntoView {
    let (id, (low, high)) = (new_id(), range);
    let spell = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
    let parse = move |text: &str| match text.trim().trim_end_matches('%') {
        "" => placeholder.map(|_| None),
        text => text
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|&n: &f64| low <= n && n <= high && (!whole || n.fract() == 0.0))
            .map(Some),
    };
    let text = RwSignal::new(spell(value.get_untracked()));
    let value = Memo::new(move |_| value.get());
    // Follow changes made elsewhere, but leave alone what is being typed, such as "0.".
    Effect::new(move |_| (parse(&text.get_untracked()) != Some(value.get())).then(|| text.set(spell(value.get()))));
    let is_invalid = move || parse(&text.read()).is_none();
    let input = move |event: leptos::ev::Event| {
        text.set(event_target_value(&event));
        parse(&event_target_value(&event)).map(&set);
    };
    let remedy = format!("{label} must be a {}number from {low} to {high}.", if whole { "whole " } else { "" });
    view! {
        <div class="field">
            <label for=id.clone()><Term text=label /></label>
            <input id=id type="text" autocomplete="off" inputmode=if whole { "numeric" } else { "decimal" } placeholder=placeholder
                prop:value=text aria-invalid=move || is_invalid().to_string() on:input=input />
            {move || is_invalid().then(|| view! { <span class="field-problem" role="alert">{remedy.clone()}</span> })}
        </div>
    }
}

/// Free text. `set` may refuse it, by returning the reason.
#[component]
pub(in crate::app) fn TextField(
    #[prop(into)] label: String,
    initial: String,
    set: impl Fn(&str) -> Option<String> + 'static,
) -> impl IntoView {
    let (id, problem) = (new_id(), RwSignal::new(None));
    view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <input id=id type="text" autocomplete="off" value=initial aria-invalid=move || problem.read().is_some().to_string()
                on:input=move |event| problem.set(set(&event_target_value(&event))) />
            {move || problem.get().map(|problem| view! { <span class="field-problem" role="alert">{problem}</span> })}
        </div>
    }
}

/// "Auto", then every order up to `highest`.
pub(in crate::app) fn order_choices(highest: usize) -> Signal<Vec<(Option<usize>, String)>> {
    choices([(None, "Auto".to_owned())].into_iter().chain((0..=highest).map(|order| (Some(order), order.to_string()))))
}
