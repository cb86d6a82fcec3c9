//! A sheet's cells, coloured by what they were taken for. Two corners, clicked or dragged between, pick a range.

use costcast::import::{CellRange, Role, SheetAccount, letters};
use leptos::ev::MouseEvent;
use leptos::prelude::*;

fn class_of(role: Option<Role>) -> &'static str {
    role.map_or("skipped", |role| ["period", "name", "value"][role as usize])
}

#[component]
pub(super) fn SheetView(
    sheet: SheetAccount,
    range: Option<CellRange>,
    pick: impl Fn(CellRange) + Copy + 'static,
) -> impl IntoView {
    let corner = RwSignal::new(None::<((usize, usize), web_sys::Element)>);
    // One listener serves all the cells, as there are thousands.
    let cell_at = |event: &MouseEvent| {
        let cell = event_target::<web_sys::Element>(event);
        let range: CellRange = format!("{0}:{0}", cell.get_attribute("data-cell")?).parse().ok()?;
        Some((range.first, cell))
    };
    let press = move |event: MouseEvent| {
        if let Some((place, cell)) = cell_at(&event).filter(|_| corner.read().is_none()) {
            let _ = cell.set_attribute("data-corner", "");
            corner.set(Some((place, cell)));
        }
    };
    let release = move |event: MouseEvent| {
        if let Some(((first, cell), (last, _))) =
            corner.get().zip(cell_at(&event)).filter(|((first, _), (last, _))| first != last)
        {
            let _ = cell.remove_attribute("data-corner");
            corner.set(None);
            pick(CellRange::between(first, last));
        }
    };
    let follows_gap = |all: &[usize], index: usize| index > 0 && all[index] > all[index - 1] + 1;
    let row = |(index, cells): (usize, &Vec<(String, Option<Role>)>)| {
        let row = sheet.rows[index];
        let cells = cells.iter().zip(&sheet.columns).map(|((text, role), &column)| {
            let class = format!(
                "{}{}",
                class_of(*role),
                if range.is_some_and(|range| range.contains((row, column))) { " picked" } else { "" }
            );
            view! { <td class=class data-cell=format!("{}{}", letters(column), row + 1)>{text.clone()}</td> }
        });
        let cells = cells.collect_view();
        view! { <tr class:after-gap=follows_gap(&sheet.rows, index)><th scope="row">{row + 1}</th>{cells}</tr> }
    };
    let heading = |(index, &column): (usize, &usize)| view! { <th scope="col" class:after-gap=follows_gap(&sheet.columns, index)>{letters(column)}</th> };
    let (headings, rows) = (
        sheet.columns.iter().enumerate().map(heading).collect_view(),
        sheet.cells.iter().enumerate().map(row).collect_view(),
    );
    view! {
        <p class="legend">
            <span class="period">"Periods"</span><span class="name">"Names"</span><span class="value">"Values"</span><span class="skipped">"Skipped"</span>
            <span class="muted" role="status">
                {move || if corner.read().is_some() { "Now click the opposite corner." } else { "To read only part, click two corners of its periods and values." }}
            </span>
        </p>
        <div class="scroller cells" tabindex="0" role="group" aria-label="The sheet, scrollable">
            <table aria-label="The sheet" on:mousedown=press on:mouseup=release>
                <thead><tr><td></td>{headings}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <p class="footnote">{sheet.notes.join(" ")}</p>
    }
}
