//! Named what-ifs about the inputs of the model that makes the forecast.

use std::mem::discriminant;
use std::sync::Arc;

use costcast::import::{Names, parse_numbers};
use costcast::jobs::Analysis;
use costcast::models::inputs::{Assumption, Scenario};
use costcast::notation::significant;
use costcast::report::inputs;
use costcast::series::Series;
use leptos::prelude::*;

use crate::app::widgets::{Notice, NumberField, Select, Settings, TableView, TextField, Tone, choices};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

/// As many as have a colour of their own.
const MOST_SCENARIOS: usize = 6;
/// The periods offered for a shock.
const MOST_WAIT: usize = 36;

#[component]
pub(in crate::app::steps) fn Scenarios(subject: Subject, task: Task<Analysis>) -> impl IntoView {
    let count = subject.part(|entry| entry.scenarios.len());
    let leaders = Memo::new(move |previous: Option<&Vec<Arc<Series>>>| match task.output() {
        Some(found) => found
            .summary
            .influences
            .iter()
            .filter(|influence| influence.share > 0.0)
            .filter_map(|influence| influence.input.values().cloned())
            .collect(),
        None => previous.cloned().unwrap_or_default(),
    });
    let add = move |_| {
        subject.edit(|entry| {
            let name = entry
                .scenarios
                .iter()
                .map(|own| &own.name)
                .collect::<Names>()
                .claim(&format!("Scenario {}", entry.scenarios.len() + 1));
            entry.scenarios.push(Scenario { name, assumptions: Vec::new() });
        });
    };
    let failures = move || {
        let failure = |(name, result): &(String, costcast::Result<_>)| {
            let (title, message) = (name.clone(), result.as_ref().err()?.to_string());
            Some(view! { <Notice tone=Tone::Problem title><p>{message}</p></Notice> })
        };
        task.output().map(|found| found.scenarios.iter().filter_map(failure).collect_view())
    };
    let table = task.derive(move |found| {
        inputs::scenarios(&found.forecast, &found.scenario_forecasts(), subject.workspace.project.read().widest_level())
    });
    view! {
        <Show when=move || !leaders.read().is_empty()
            fallback=|| view! { <p class="footnote">"Once an input is found to have an effect, you can try what-if scenarios for it here."</p> }>
            <div class="heading part">
                <h3>"What if?"</h3>
                <button disabled=move || { count.get() >= MOST_SCENARIOS } on:click=add>"Add a scenario"</button>
            </div>
            // Removing a scenario moves the later ones up, so all are built again whenever their number changes.
            <For each=move || { let count = count.get(); (0..count).map(move |index| (index, count)) } key=|place| *place
                children=move |(index, _)| view! { <ScenarioForm subject index leaders /> } />
            {failures}
            <div class="result" aria-busy=move || task.is_working().to_string()><TableView table untitled=true /></div>
        </Show>
    }
}

#[component]
fn ScenarioForm(subject: Subject, index: usize, leaders: Memo<Vec<Arc<Series>>>) -> impl IntoView {
    let current = subject.part(move |entry| entry.scenarios.get(index).cloned().unwrap_or_default());
    let settings = Settings::new(current, move |changed| subject.edit(|entry| entry.scenarios[index] = changed));
    let remove = move |_| {
        let account = format!("Removed {}.", current.get().name);
        subject.workspace.edit_undoably(|project| {
            project.edit(subject.id, |entry| drop(entry.scenarios.remove(index)));
            Some(account)
        });
    };
    let rename = move |name: &str| {
        settings.set(|scenario, name| scenario.name = name)(name.to_owned());
        None
    };
    view! {
        <div class="scenario" role="group" aria-label=format!("Scenario {}", index + 1)>
            <div class="heading">
                <TextField label="Name" value=current.get_untracked().name set=rename />
                <button class="quiet" on:click=remove>"Remove"</button>
            </div>
            <For each=move || leaders.get() key=|series| Arc::as_ptr(series) as usize children=move |series| assumption(subject, settings, series) />
        </div>
    }
}

fn assumption(subject: Subject, settings: Settings<Scenario>, series: Arc<Series>) -> impl IntoView {
    let name = StoredValue::new(series.name.clone());
    let current = Memo::new(move |_| settings.current.read().of(&name.read_value()).cloned());
    let assume = move |assumption| {
        settings.set(move |scenario, assumption| scenario.assume(&name.read_value(), assumption))(assumption)
    };
    let kinds = [
        (None, "Moves as forecast"),
        (Some(Assumption::Growth(5.0)), "Grows at a set rate"),
        (Some(Assumption::Shock(-10.0, 0)), "Has a one-off shock"),
        (Some(Assumption::Values(Vec::new())), "Takes typed values"),
    ];
    let options = choices(kinds.clone());
    let kind = Memo::new(move |_| {
        kinds
            .iter()
            .map(|(kind, _)| kind)
            .find(|kind| kind.as_ref().map(discriminant) == current.read().as_ref().map(discriminant))
            .cloned()
            .flatten()
    });
    let percent = Signal::derive(move || {
        if let Some(Assumption::Growth(percent) | Assumption::Shock(percent, _)) = current.get() {
            Some(percent)
        } else {
            None
        }
    });
    let (next, latest) =
        (series.end().after(1), series.at(series.end()).map(|value| significant(value, 4)).unwrap_or_default());
    let wait = Signal::derive(move || if let Some(Assumption::Shock(_, wait)) = current.get() { wait } else { 0 });
    let end = series.end();
    let is_too_late = subject.part(move |entry| end.index >= entry.series.end().after(entry.horizon).index);
    let detail = move |kind: Option<Assumption>| {
        let rate = |label: String, make: fn(f64, usize) -> Assumption| {
            view! { <NumberField label range=(-99.0, 1000.0) value=percent set=move |percent| assume(percent.map(|percent| make(percent, wait.get_untracked()))) /> }.into_any()
        };
        Some(match kind? {
            Assumption::Growth(_) => {
                rate(if next.frequency.is_dated() { "% a year" } else { "% a cycle" }.into(), |percent, _| {
                    Assumption::Growth(percent)
                })
            }
            Assumption::Shock(..) => {
                let options = choices((0..MOST_WAIT).map(|wait| (wait, next.after(wait))));
                let set = move |wait| assume(percent.get_untracked().map(|percent| Assumption::Shock(percent, wait)));
                (rate("Shock (%)".into(), Assumption::Shock), view! { <Select label="In" options value=wait set /> })
                    .into_any()
            }
            Assumption::Values(_) => {
                let typed =
                    if let Some(Assumption::Values(values)) = current.get_untracked() { values } else { Vec::new() };
                let initial = typed.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
                let set =
                    move |text: &str| parse_numbers(text).map(|values| assume(Some(Assumption::Values(values)))).err();
                view! { <TextField label=format!("Values from {next} (the latest is {latest})") value=initial set /> }
                    .into_any()
            }
        })
    };
    view! {
        <div class="controls">
            <Select label=series.name.clone() options value=kind.into() set=assume />
            <For each=move || [kind.get()] key=|kind| kind.as_ref().map(discriminant) children=detail />
            <Show when=move || is_too_late.get()>
                <p class="footnote">{format!("It is already known up to {end}. Forecast further ahead than that to see a what-if.")}</p>
            </Show>
        </div>
    }
}
