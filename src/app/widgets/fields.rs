//! Labelled controls. Each reports a change at once; there is no button to apply it.

use std::sync::atomic::{AtomicUsize, Ordering};

use costcast::import::parse_number;
use costcast::notation::fixed;
use jiff::civil::Date;
use leptos::prelude::*;

use super::Term;

/// Whether an event is in a field, where keys and pastes have their own meaning.
pub(in crate::app) fn is_typing(event: &web_sys::Event) -> bool {
    event_target::<web_sys::Element>(event)
        .matches("textarea, input:not([type=checkbox], [type=radio])")
        .unwrap_or(false)
}

/// Words to look for in names, in any order and case.
pub(in crate::app) struct Search(Vec<String>);

impl Search {
    pub(in crate::app) fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(str::to_lowercase).collect())
    }

    pub(in crate::app) fn finds(&self, name: &str) -> bool {
        self.0.is_empty() || Some(name.to_lowercase()).is_some_and(|name| self.0.iter().all(|word| name.contains(word)))
    }
}

fn field_id() -> String {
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
    /// A longer list is slow to build and to scroll, so it is searched.
    const MOST_LISTED: usize = 250;
    let (id, search) = (field_id(), RwSignal::new(String::new()));
    let chosen = Memo::new(move |_| value.with(|value| options.read().iter().position(|(own, _)| own == value)));
    let is_long = Memo::new(move |_| options.read().len() > MOST_LISTED);
    let listed = Memo::new(move |_| {
        let (options, search) = (options.read(), Search::new(&search.read()));
        let matching = (0..options.len()).filter(|&index| search.finds(&options[index].1)).take(MOST_LISTED);
        let mut places: Vec<usize> = matching.chain(is_long.get().then(|| chosen.get()).flatten()).collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|index| (index, options[index].1.clone())).collect::<Vec<_>>()
    });
    let select = NodeRef::<leptos::html::Select>::new();
    // Runs after the options are in place, and touches none of them.
    Effect::new(move |_| {
        let index = listed.read().iter().position(|&(own, _)| Some(own) == chosen.get());
        select.get().inspect(|select| select.set_selected_index(index.map_or(-1, |index| index as i32)));
    });
    let pick = move |event: leptos::ev::Event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        let picked =
            listed.read_untracked().get(index as usize).map(|&(own, _)| options.read_untracked()[own].0.clone());
        picked.map(&set);
    };
    let narrow = format!("Narrow the list: {label}");
    view! {
        <div class="field">
            <label for=id.clone()><Term text=label /></label>
            <select id=id node_ref=select on:change=pick>
                {move || listed.get().into_iter().map(|(_, words)| view! { <option>{words}</option> }).collect_view()}
            </select>
            {move || is_long.get().then(|| view! { <input type="search" aria-label=narrow.clone() placeholder="Type to narrow the list" bind:value=search /> })}
        </div>
    }
}

#[component]
pub(in crate::app) fn Checkbox(
    label: &'static str,
    value: Signal<bool>,
    set: impl Fn(bool) + 'static,
) -> impl IntoView {
    let id = field_id();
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
    let (id, (low, high)) = (field_id(), range);
    let spell = |value: Option<f64>| {
        value.map_or(String::new(), |value| {
            if value >= 10_000.0 && value.fract() == 0.0 { fixed(value, 0) } else { value.to_string() }
        })
    };
    let parse = move |text: &str| match text.trim() {
        "" => placeholder.map(|_| None),
        text => parse_number(text).filter(|&n| low <= n && n <= high && (!whole || n.fract() == 0.0)).map(Some),
    };
    let text = RwSignal::new(spell(value.get_untracked()));
    let value = Memo::new(move |_| value.get());
    let settled = StoredValue::new(value.get_untracked());
    // Follow changes made elsewhere, but leave alone what is being typed, such as "0.".
    Effect::new(move |_| {
        let (value, typed) = (value.get(), parse(&text.get_untracked()));
        (typed.unwrap_or(settled.get_value()) != value).then(|| text.set(spell(value)))
    });
    let is_invalid = move || parse(&text.read()).is_none();
    let input = move |event: leptos::ev::Event| {
        text.set(event_target_value(&event));
        // "300" passes through "30" as it is typed, and that must not stand once the whole is refused.
        set(parse(&event_target_value(&event)).unwrap_or(settled.get_value()));
    };
    let remedy = if high > 1e11 {
        format!("{label} must be a number above zero.")
    } else {
        format!(
            "{label} must be a {}number from {} to {}.",
            if whole { "whole " } else { "" },
            spell(Some(low)),
            spell(Some(high))
        )
    };
    view! {
        <div class="field">
            <label for=id.clone()><Term text=label /></label>
            <input id=id type="text" autocomplete="off" inputmode=if whole { "numeric" } else { "decimal" } placeholder=placeholder
                prop:value=text aria-invalid=move || is_invalid().to_string() on:input=input on:focus=move |_| settled.set_value(value.get_untracked()) />
            {move || is_invalid().then(|| view! { <span class="field-problem" role="alert">{remedy.clone()} {value.get().map(|value| format!(" It stays at {}.", spell(Some(value))))}</span> })}
        </div>
    }
}

/// Free text. `set` may refuse it, by returning the reason. With `when_left`, it is set only once it is finished.
#[component]
pub(in crate::app) fn TextField(
    #[prop(into)] label: String,
    #[prop(into)] value: Signal<String>,
    set: impl Fn(&str) -> Option<String> + 'static,
    #[prop(optional)] placeholder: Option<&'static str>,
    #[prop(optional)] when_left: bool,
    #[prop(optional)] narrow: bool,
) -> impl IntoView {
    let (id, problem, input) = (field_id(), RwSignal::new(None), NodeRef::<leptos::html::Input>::new());
    let (value, set) = (Memo::new(move |_| value.get()), StoredValue::new_local(set));
    // Follow changes made elsewhere, but leave alone what is being typed.
    Effect::new(move |_| {
        let (text, input) = (value.get(), input.get()?);
        (when_left || !input.matches(":focus").unwrap_or(false)).then(|| {
            input.set_value(&text);
            problem.set(None);
        })
    });
    let apply = move |event: leptos::ev::Event, is_wanted: bool| {
        if is_wanted && let Some(found) = set.try_with_value(|set| set(&event_target_value(&event))) {
            problem.try_set(found);
        }
    };
    view! {
        <div class="field" class:wide=!narrow>
            <label for=id.clone()>{label}</label>
            <input id=id node_ref=input type="text" autocomplete="off" value=value.get_untracked() placeholder=placeholder
                aria-invalid=move || problem.read().is_some().to_string()
                on:input=move |event| apply(event, !when_left) on:change=move |event| apply(event, when_left) />
            {move || problem.get().map(|problem| view! { <span class="field-problem" role="alert">{problem}</span> })}
        </div>
    }
}

/// A date. One that is half typed is not applied.
#[component]
pub(in crate::app) fn DateField(
    label: &'static str,
    value: Signal<Date>,
    set: impl Fn(Date) + 'static,
) -> impl IntoView {
    let (id, input, value) = (field_id(), NodeRef::<leptos::html::Input>::new(), Memo::new(move |_| value.get()));
    let show = move || {
        let (text, input) = (value.try_get()?.to_string(), input.try_get()??);
        (input.value() != text).then(|| input.set_value(&text))
    };
    Effect::new(move |_| show());
    let apply = move |event: leptos::ev::Event| {
        event_target_value(&event).parse().into_iter().filter(|date: &Date| date.year() >= 1000).for_each(&set)
    };
    view! {
        <div class="field">
            <label for=id.clone()><Term text=label /></label>
            <input id=id node_ref=input type="date" max="9999-12-31" on:input=apply on:blur=move |_| { untrack(show); } />
        </div>
    }
}

/// "Auto", then every order up to `highest`.
pub(in crate::app) fn order_choices(highest: usize) -> Signal<Vec<(Option<usize>, String)>> {
    choices([(None, "Auto".to_owned())].into_iter().chain((0..=highest).map(|order| (Some(order), order.to_string()))))
}
