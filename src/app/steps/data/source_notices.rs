//! What a user must know, or say, about a file.

use costcast::series::Frequency;
use leptos::prelude::*;

use crate::app::widgets::{Notice, NumberField, Tone};
use crate::app::workspace::Workspace;

const MOST_SHOWN: usize = 2;

/// The parts of a file that were left out and, if it has no dates, the question of its season.
#[component]
pub(in crate::app::steps) fn SourceNotices(#[prop(into)] source: Signal<u64>) -> impl IntoView {
    let workspace = Workspace::get();
    let doubted = Memo::new(move |_| {
        workspace.project.read().source(source.get()).filter(|own| !own.warnings.is_empty()).cloned()
    });
    let warnings = move || {
        let own = doubted.get()?;
        let lines =
            |warnings: &[String]| warnings.iter().map(|warning| view! { <p>{warning.clone()}</p> }).collect_view();
        let (first, rest) = own.warnings.split_at(own.warnings.len().min(MOST_SHOWN));
        let more = (!rest.is_empty())
            .then(|| view! { <details><summary>{format!("{} more", rest.len())}</summary>{lines(rest)}</details> });
        let first = lines(first);
        Some(view! { <Notice tone=Tone::Caution title=format!("Check {}", own.name)>{first}{more}</Notice> })
    };
    let season = Memo::new(move |_| {
        let project = workspace.project.read();
        let frequency = project.entries.iter().find(|entry| entry.source == source.get())?.series.frequency();
        (!frequency.is_dated()).then_some(frequency.season() as f64)
    });
    let set_season = move |season: Option<f64>| {
        workspace.edit(|project| project.set_season(source.get(), season.unwrap_or(1.0) as usize))
    };
    view! {
        {warnings}
        <Show when=move || season.get().is_some()>
            <Notice tone=Tone::Plain>
                <div class="beside">
                    <p>"These values have no dates. If they follow a repeating pattern, give its length: 4 for quarters, 12 for months, 1 for none."</p>
                    <NumberField label="Season length" whole=true range=(1.0, Frequency::LONGEST_SEASON as f64) value=season.into() set=set_season />
                </div>
            </Notice>
        </Show>
    }
}
