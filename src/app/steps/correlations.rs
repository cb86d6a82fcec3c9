//! How series move together: a heat map, the pair picked from it, and the table.

use costcast::charts::pairs::scatter;
use costcast::jobs::{Correlate, Correlations};
use costcast::notation::fixed;
use costcast::report::correlation;
use costcast::stats::{Association, TTest, seasonless_changes};
use leptos::prelude::*;

use crate::app::widgets::{ChartView, Outcome, SeriesChooser, TableView};
use crate::app::workers::Task;
use crate::app::workspace::Subject;

const MOST_SERIES: usize = 12;
const AT_FIRST: usize = 8;

#[component]
pub(super) fn CorrelationCard(subject: Subject) -> impl IntoView {
    let project = subject.workspace.project;
    let offered = Memo::new(move |_| {
        project.read().kin(subject.id).map(|entry| (entry.id, entry.series.name.clone())).collect::<Vec<_>>()
    });
    let source = subject.entry.read_untracked().source;
    let neighbours: Vec<_> = project
        .read_untracked()
        .peers(subject.id)
        .filter(|entry| entry.source == source)
        .map(|entry| entry.id)
        .collect();
    let chosen = RwSignal::new(std::iter::once(subject.id).chain(neighbours).take(AT_FIRST).collect::<Vec<_>>());
    let task = Task::new(move || {
        let series: Vec<_> =
            chosen.read().iter().filter_map(|&id| Some(project.read().entry(id)?.series.clone())).collect();
        Some(Correlate { rows: series.clone(), columns: series })
    });
    let wanted = RwSignal::new((0, 1));
    let pair = task.derive(move |found: &Correlations| {
        let pick = |(row, column): (usize, usize)| {
            Some((found.of.rows.get(row)?.clone(), found.of.columns.get(column)?.clone(), found.cells[row][column]))
        };
        pick(wanted.get()).or_else(|| pick((0, 1)))
    });
    view! {
        <Show when=move || { offered.read().len() > 1 }>
            <section class="card">
                <h2>"Correlations"</h2>
                <p class="muted">"Any two series that rise over time look closely linked. A real link also shows in their changes. Pick a square to see that pair."</p>
                <SeriesChooser label="Series to correlate" offered chosen most=MOST_SERIES />
                <Outcome task doing="Correlating">
                    <div class="columns">
                        <HeatMap title="Levels" task wanted test=|cell| cell.levels />
                        <HeatMap title="Changes, without seasons" task wanted test=|cell| cell.changes />
                    </div>
                    <p class="finding" aria-live="polite">{move || pair.get().map(|(first, second, cell)| correlation::finding(&first, &second, &cell))}</p>
                    <div class="columns">
                        <ChartView chart=Memo::new(move |_| pair.get().map(|(first, second, _)| scatter("Levels", &first, &second))) />
                        <ChartView chart=Memo::new(move |_| pair.get().map(|(first, second, _)| scatter(if first.is_positive() { "Changes (%)" } else { "Changes" }, &seasonless_changes(&first), &seasonless_changes(&second)))) />
                    </div>
                    <TableView untitled=true table=task.derive(|found| Some(correlation::table(found)).filter(|table| !table.rows.is_empty())) />
                </Outcome>
            </section>
        </Show>
    }
}

#[component]
fn HeatMap(
    title: &'static str,
    task: Task<Correlations>,
    wanted: RwSignal<(usize, usize)>,
    test: fn(&Association) -> Option<TTest>,
) -> impl IntoView {
    let square = move |found: &Correlations, row: usize, column: usize| {
        let r = test(&found.cells[row][column]).map(|test| test.estimate).filter(|_| row != column);
        let text = r.map_or("–".into(), |r| fixed(r, 2));
        let label = format!("{title}: {} with {}, {text}", found.of.rows[row].name, found.of.columns[column].name);
        let (tint, strength) =
            r.map_or(("--accent", 0.0), |r| (if r < 0.0 { "--alert" } else { "--accent" }, 45.0 * r.abs()));
        view! {
            <td>
                <button aria-label=label disabled={row == column} aria-pressed=move || (wanted.get() == (row, column)).to_string() on:click=move |_| wanted.set((row, column))
                    style:background=format!("color-mix(in srgb, var({tint}) {strength:.0}%, var(--surface))")>{text}</button>
            </td>
        }
    };
    let grid = move || {
        let found = task.output()?;
        let places = || 0..found.of.rows.len();
        let row = |row: usize| {
            let squares = places().map(|column| square(&found, row, column)).collect_view();
            view! { <tr><th scope="row">{format!("{}. {}", row + 1, found.of.rows[row].name)}</th>{squares}</tr> }
        };
        let (numbers, rows) = (
            places().map(|column| view! { <th scope="col">{column + 1}</th> }).collect_view(),
            places().map(row).collect_view(),
        );
        Some(
            view! { <table class="heat-map" aria-label=title><thead><tr><td></td>{numbers}</tr></thead><tbody>{rows}</tbody></table> },
        )
    };
    view! { <div class="table"><h3>{title}</h3><div class="scroller">{grid}</div></div> }
}
