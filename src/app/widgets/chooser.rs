//! Choosing several series out of any number.

use costcast::project::Id;
use leptos::prelude::*;

use super::Select;

#[component]
pub(in crate::app) fn SeriesChooser(
    label: &'static str,
    offered: Memo<Vec<(Id, String)>>,
    chosen: RwSignal<Vec<Id>>,
    most: usize,
) -> impl IntoView {
    let chip = move |id: Id| {
        let name = offered.read().iter().find(|(own, _)| *own == id)?.1.clone();
        let label = format!("Remove {name}");
        Some(
            view! { <li>{name}<button class="quiet" aria-label=label on:click=move |_| chosen.write().retain(|own| *own != id)>"×"</button></li> },
        )
    };
    let rest =
        Memo::new(move |_| offered.get().into_iter().filter(|(id, _)| !chosen.read().contains(id)).collect::<Vec<_>>());
    let wanted = RwSignal::new(0);
    let next = Signal::derive(move || {
        rest.with(|rest| rest.iter().find(|(id, _)| *id == wanted.get()).or(rest.first()).map_or(0, |(id, _)| *id))
    });
    view! {
        <div class="chooser" role="group" aria-label=label>
            <h3>{label}</h3>
            <ul class="inputs">{move || chosen.get().into_iter().filter_map(chip).collect_view()}</ul>
            <Show when=move || !rest.read().is_empty() && chosen.read().len() < most>
                <div class="controls">
                    <Select label="Another series" options=rest value=next set=move |id| wanted.set(id) />
                    <button on:click=move |_| { let id = next.get(); chosen.write().push(id); }>"Add"</button>
                </div>
            </Show>
        </div>
    }
}
