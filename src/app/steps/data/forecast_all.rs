//! Every series of a file forecast at once, in a sortable table.

use std::cmp::Ordering;
use std::sync::Arc;

use costcast::charts::sparklines;
use costcast::jobs::{Outlook, Predict};
use costcast::models::Level;
use costcast::project::Id;
use costcast::report::{Cell, forecast};
use leptos::prelude::*;

use super::list::{MOST_LISTED, SeriesLink, unlisted};
use crate::app::browser::download;
use crate::app::widgets::{BatchProgress, Search, Term};
use crate::app::workers::Batch;
use crate::app::workspace::Workspace;

#[derive(Clone)]
struct Row {
    id: Id,
    job: Predict,
    outlook: Result<Arc<Outlook>, String>,
    /// The name, then the figures, which a series that failed lacks.
    cells: Vec<Cell>,
}

/// The forecasts of a file's series, narrowed to the names that match `search`.
#[component]
pub(super) fn ForecastAll(source: u64, search: RwSignal<String>) -> impl IntoView {
    let workspace = Workspace::get();
    let batch = workspace.batch;
    let jobs = Memo::new(move |_| {
        let project = workspace.project.read();
        let own = project.entries.iter().filter(|entry| entry.source == source);
        own.filter_map(|entry| Some((entry.id, entry.predict()?))).collect::<Vec<_>>()
    });
    let run = move || batch.run(jobs.get().into_iter().map(|(_, job)| job).collect());
    Effect::new(move |_| run());
    let level = Memo::new(move |_| workspace.project.read().widest_level());
    let rows = RwSignal::new(Vec::<Row>::new());
    Effect::new(move |_| {
        if batch.progress.read().is_none() {
            rows.set(collect(batch, &jobs.read(), level.get()));
        }
    });
    let is_incomplete =
        move || batch.progress.read().is_none() && batch.with(|slots| slots.iter().any(|(_, result)| result.is_none()));

    let order = workspace.batch_order;
    let heading = move |(column, text): (usize, String)| {
        let direction = move || {
            order
                .get()
                .filter(|&(sorted, _)| sorted == column)
                .map(|(_, falls)| if falls { "descending" } else { "ascending" })
        };
        let sort = move |_| {
            order.update(|order| {
                *order = Some((
                    column,
                    order.filter(|&(sorted, _)| sorted == column).map_or(column > 0, |(_, falls)| !falls),
                ))
            })
        };
        view! {
            <th scope="col" class:number={column > 0} aria-sort=direction><button class="sort" on:click=sort>{text}</button></th>
            {(column == 0).then(|| view! { <th scope="col"><Term text="Outlook" /></th> })}
        }
    };
    let listed = move || {
        let (rows, search) = (rows.read(), Search::new(&search.read()));
        let mut matching: Vec<&Row> = rows.iter().filter(|row| search.finds(&row.job.series.name)).collect();
        if let Some((column, falls)) = order.get() {
            matching.sort_by(|a, b| compare(a.cells.get(column), b.cells.get(column), falls));
        }
        (matching.iter().take(MOST_LISTED).map(|&row| row.clone()).collect::<Vec<_>>(), matching.len())
    };
    let save = move |_| {
        let rows = rows.read();
        let done = rows.iter().map(|row| {
            (&*row.job.series, row.outlook.as_ref().map(|outlook| &outlook.forecast).map_err(String::as_str))
        });
        download("Forecasts", ".csv", &forecast::all_periods(done, &workspace.project.read().levels()).to_csv());
    };
    let tally = move || {
        let failed = rows.read().iter().filter(|row| row.outlook.is_err()).count();
        format!("{} of {} series forecast.", rows.read().len() - failed, rows.read().len())
    };
    view! {
        <BatchProgress progress=batch.progress doing="Forecasting series" cancel=move || batch.cancel() />
        <p class="muted" hidden=move || batch.progress.read().is_none()>"Forecasting every series, each with its own model and horizon…"</p>
        <div class="result" hidden=move || batch.progress.read().is_some()>
            <div class="heading">
                <span class="muted" role="status">{tally}</span>
                <Show when=is_incomplete><button class="quiet" on:click=move |_| run()>"Carry on"</button></Show>
                <button class="quiet" on:click=save>"Download CSV"</button>
            </div>
            <div class="scroller">
                <table class="series-list overview" aria-label="All forecasts">
                    <thead><tr>{move || forecast::overview_headings(level.get()).into_iter().enumerate().map(heading).collect_view()}</tr></thead>
                    <tbody>{move || listed().0.into_iter().map(render).collect_view()}</tbody>
                </table>
            </div>
            {move || (!rows.read().is_empty()).then(|| unlisted(listed().1))}
        </div>
    }
}

fn collect(batch: Batch<Predict>, jobs: &[(Id, Predict)], level: Level) -> Vec<Row> {
    batch.with(|slots| {
        let current = jobs.iter().zip(slots).filter(|((_, wanted), (job, _))| wanted == job);
        let rows = current.map(|((id, job), (_, result))| {
            let outlook =
                result.clone().map_or(Err("Cancelled.".into()), |result| result.map_err(|error| error.to_string()));
            let figures = outlook.iter().flat_map(|outlook| forecast::overview(&job.series, outlook, level));
            Row {
                id: *id,
                job: job.clone(),
                cells: [Cell::text(&job.series.name)].into_iter().chain(figures).collect(),
                outlook,
            }
        });
        rows.collect()
    })
}

/// Cells without a value come last, whichever way the column runs.
fn compare(a: Option<&Cell>, b: Option<&Cell>, falls: bool) -> Ordering {
    let turn = |order: Ordering| if falls { order.reverse() } else { order };
    match (a, b, a.and_then(Cell::value), b.and_then(Cell::value)) {
        (Some(Cell::Text(a)), Some(Cell::Text(b)), ..) => turn(a.to_lowercase().cmp(&b.to_lowercase())),
        (.., Some(a), Some(b)) => turn(a.total_cmp(&b)),
        _ => a.is_none_or(|cell| *cell == Cell::Absent).cmp(&b.is_none_or(|cell| *cell == Cell::Absent)),
    }
}

fn render(Row { id, job, outlook, cells }: Row) -> impl IntoView {
    let figures = match outlook {
        Err(reason) => view! { <td class="reason" colspan="8">{reason}</td> }.into_any(),
        Ok(outlook) => {
            let recent = &job.series.values[job.series.values.len().saturating_sub(4 * job.horizon)..];
            let [past, future] = sparklines(recent, &outlook.forecast.medians(), 120.0, 28.0);
            view! {
                <td><svg class="sparkline" viewBox="0 0 120 28" aria-hidden="true"><path class="past" d=past /><path d=future /></svg></td>
                {cells[1..].iter().map(|cell| view! { <td class="number">{cell.to_string()}</td> }).collect_view()}
            }
            .into_any()
        }
    };
    view! { <tr><SeriesLink id name=job.series.name.clone() />{figures}</tr> }
}
