//! Messages and verdicts.

use costcast::models::Adequacy;
use costcast::report::model::verdict;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Tone {
    Plain,
    Caution,
    Problem,
}

#[component]
pub(in crate::app) fn Notice(
    tone: Tone,
    #[prop(optional, into)] title: Option<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="notice" class:caution=tone == Tone::Caution class:problem=tone == Tone::Problem
            role=(tone == Tone::Problem).then_some("alert")>
            {title.map(|title| view! { <strong>{title}</strong> })}
            {children()}
        </div>
    }
}

#[component]
pub(in crate::app) fn VerdictBadge(adequacy: Adequacy) -> impl IntoView {
    let tone = match adequacy {
        Adequacy::Adequate => "badge good",
        Adequacy::UnevenErrors => "badge caution",
        Adequacy::PatternLeft => "badge problem",
        Adequacy::Exact | Adequacy::Untested => "badge",
    };
    view! { <span class=tone>{verdict(adequacy).0}</span> }
}

pub(in crate::app) fn cautions(warnings: &[String]) -> impl IntoView + use<> {
    warnings
        .iter()
        .cloned()
        .map(|warning| view! { <Notice tone=Tone::Caution><p>{warning}</p></Notice> })
        .collect_view()
}

pub(in crate::app) fn problem(message: impl ToString) -> AnyView {
    let message = message.to_string();
    view! { <Notice tone=Tone::Problem><p>{message}</p></Notice> }.into_any()
}

pub(in crate::app) fn cancelled(restart: impl Fn() + Send + 'static) -> AnyView {
    view! {
        <Notice tone=Tone::Plain>
            <p>"Cancelled."</p>
            <div class="actions"><button on:click=move |_| restart()>"Try again"</button></div>
        </Notice>
    }
    .into_any()
}
