//! What a user must know, or say, about a file.

use std::sync::Arc;

use costcast::project::Source;
use costcast::series::Frequency;
use leptos::prelude::*;

use crate::app::widgets::{Notice, NumberField, Tone};
use crate::app::workspace::Workspace;

const MOST_WARNINGS: usize = 5;

/// The parts of a file that were left out and, if it has no dates, the question of its season.
#[component]
pub(super) fn SourceNotices(source: Arc<Source>) -> impl IntoView {
    let workspace = Workspace::get();
    let more = source.warnings.len().checked_sub(MOST_WARNINGS + 1).map(|more| format!("…and {} more.", more + 1));
    let warnings: Vec<String> = source.warnings.iter().take(MOST_WARNINGS).cloned().chain(more).collect();
    let title = format!("Check {}", source.name);
    let source = StoredValue::new(source);
    let season = Memo::new(move |_| {
        let project = workspace.project.read();
        let frequency =
            project.entries.iter().find(|entry| Arc::ptr_eq(&entry.source, &source.read_value()))?.series.frequency();
        (!frequency.is_dated()).then_some(frequency.season() as f64)
    });
    let set_season = move |season: Option<f64>| {
        workspace.edit(|project| project.set_season(&source.get_value(), season.unwrap_or(1.0) as usize))
    };
    view! {
        {(!warnings.is_empty()).then(|| view! {
            <Notice tone=Tone::Caution title>{warnings.into_iter().map(|warning| view! { <p>{warning}</p> }).collect_view()}</Notice>
        })}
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
