//! A result table as HTML.

use costcast::report::Table;
use leptos::prelude::*;

use super::Term;
use super::exports::TableExports;

const MOST_ROWS: usize = 500;

/// A table, while there is one. `untitled` leaves its title to screen readers.
#[component]
pub(in crate::app) fn TableView(
    #[prop(into)] table: Signal<Option<Table>>,
    #[prop(optional)] untitled: bool,
) -> impl IntoView {
    move || table.read().as_ref().map(|own| render(own, table, untitled))
}

fn render(table: &Table, source: Signal<Option<Table>>, untitled: bool) -> impl IntoView + use<> {
    let is_numeric: Vec<bool> = (0..table.headings.len()).map(|column| table.is_numeric(column)).collect();
    let headings = table.headings.iter().zip(&is_numeric).map(|(heading, &numeric)| {
        let text = heading.clone();
        view! { <th scope="col" class:number=numeric><Term text /></th> }
    });
    let rows = table.rows.iter().take(MOST_ROWS).map(|row| {
        let cells = row.iter().zip(&is_numeric).skip(1).map(|(cell, &numeric)| {
            let text = cell.to_string();
            let is_prose = text.len() > 44;
            view! { <td class:number=numeric class:prose=is_prose>{text}</td> }
        });
        let (text, cells) = (row[0].to_string(), cells.collect_view());
        let heading = if text.is_empty() {
            view! { <td></td> }.into_any()
        } else {
            view! { <th scope="row"><Term text /></th> }.into_any()
        };
        view! { <tr class:total=table.is_total(row)>{heading}{cells}</tr> }
    });
    let (headings, rows, title) = (headings.collect_view(), rows.collect_view(), table.title.clone());
    let note = match table.rows.len() > MOST_ROWS {
        true => format!("{} The first {MOST_ROWS} rows are shown. Copy and CSV have them all.", table.note),
        false => table.note.clone(),
    };
    view! {
        <div class="table">
            {(!untitled).then(|| view! { <h3>{table.title.clone()}</h3> })}
            <div class="scroller" tabindex="0" role="group" aria-label=format!("{}, scrollable", table.title)>
                <table aria-label=table.title.clone()>
                    <thead><tr>{headings}</tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <div class="under"><p class="footnote">{note}</p><TableExports table=source title /></div>
        </div>
    }
}
