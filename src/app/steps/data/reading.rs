//! How a file was read, the ways to correct that, and the questions that it leaves open.

use std::sync::Arc;

use costcast::Question;
use costcast::import::{CellRange, DateOrder, DecimalMark, Direction, ReadOptions};
use costcast::project::Source;
use costcast::series::Aggregate;
use leptos::prelude::*;

use super::sheet::SheetView;
use crate::app::loader::{Loader, OpenFile};
use crate::app::widgets::{Notice, Select, Settings, TextField, Tone, choices};

const MARKS: [(DecimalMark, &str); 2] =
    [(DecimalMark::Point, "Point: 1,234.5"), (DecimalMark::Comma, "Comma: 1.234,5")];
const ORDERS: [(DateOrder, &str); 3] = [
    (DateOrder::DayFirst, "Day first: 31/3/24"),
    (DateOrder::MonthFirst, "Month first: 3/31/24"),
    (DateOrder::YearFirst, "Year first: 24/3/31"),
];

/// Why a file gave no series, and the answers that would let more of it be read.
#[component]
pub(super) fn Questions(file: Arc<OpenFile>) -> impl IntoView {
    let (loader, options) = (Loader::get(), &file.upload.options);
    let question = file.reading.sheets.iter().flat_map(|sheet| &sheet.questions).next();
    let answers: Vec<(&str, ReadOptions)> = match question {
        None => Vec::new(),
        Some(Question::DecimalMark) => {
            MARKS.map(|(mark, words)| (words, ReadOptions { decimal_mark: Some(mark), ..options.clone() })).into()
        }
        Some(Question::DateOrder) => ORDERS[..2]
            .iter()
            .map(|&(order, words)| (words, ReadOptions { date_order: Some(order), ..options.clone() }))
            .collect(),
        Some(Question::Gap) => {
            vec![("Treat such words as gaps", ReadOptions { words_are_gaps: true, ..options.clone() })]
        }
        Some(Question::Aggregate) => {
            Aggregate::ALL.map(|way| (way.name(), ReadOptions { aggregate: Some(way), ..options.clone() })).into()
        }
    };
    let (tone, title) = match (question, &file.reading.problem) {
        (Some(Question::Gap), Some(_)) => (Tone::Problem, format!("{} could not be read", file.upload.name)),
        (Some(_), _) => (Tone::Caution, "One question about this file".to_owned()),
        (None, Some(_)) => (Tone::Problem, format!("{} could not be read", file.upload.name)),
        (None, None) => return None,
    };
    let message =
        file.reading.problem.as_ref().map_or("Some of its series need your answer.".into(), ToString::to_string);
    let answer = |(words, options): (&'static str, ReadOptions)| {
        let file = file.clone();
        view! { <button on:click=move |_| loader.read_again(&file, options.clone())>{words}</button> }
    };
    let answers =
        question.map(|_| view! { <div class="actions">{answers.into_iter().map(answer).collect_view()}</div> });
    Some(view! { <Notice tone title><p>{message}</p>{answers}</Notice> })
}

#[component]
pub(super) fn ReadingPanel(file: Memo<Option<Arc<OpenFile>>>, source: Memo<Option<Source>>) -> impl IntoView {
    let is_open = RwSignal::new(file.get_untracked().is_some_and(|file| file.reading.problem.is_some()));
    let notes = move || source.get().map(|source| source.notes.join(" "));
    view! {
        <details open=is_open.get_untracked() on:toggle=move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))>
            <summary>"See how the file was read, or correct it"</summary>
            <Show when=move || is_open.get() && file.read().is_some()><Corrections file /></Show>
            <Show when=move || file.read().is_none()>
                <p class="muted">{notes} " The file itself is not kept. Open it again to see its cells or to correct the reading."</p>
            </Show>
        </details>
    }
}

fn or_automatic<T: Send + Sync + 'static>(
    options: impl IntoIterator<Item = (T, &'static str)>,
) -> Signal<Vec<(Option<T>, String)>> {
    choices([(None, "Automatic")].into_iter().chain(options.into_iter().map(|(value, words)| (Some(value), words))))
}

#[component]
fn Corrections(file: Memo<Option<Arc<OpenFile>>>) -> impl IntoView {
    let loader = Loader::get();
    let options = Settings::new(
        Memo::new(move |_| file.get().map(|file| file.upload.options.clone()).unwrap_or_default()),
        move |options| {
            file.get_untracked().inspect(|file| loader.read_again(file, options));
        },
    );
    let sheets = file
        .get_untracked()
        .map(|file| file.reading.sheets.iter().map(|sheet| (sheet.name.clone(), sheet.count)).collect::<Vec<_>>())
        .unwrap_or_default();
    let shown = RwSignal::new(sheets.iter().position(|&(_, count)| count > 0).unwrap_or(0));
    let sheet = Memo::new(move |_| file.get()?.reading.sheets.get(shown.get()).cloned());
    let has_several = sheets.len() > 1;
    let own_name = move || sheet.get_untracked().map(|sheet| sheet.name).filter(|_| has_several);
    let is_alone = Signal::derive(move || {
        options.current.read().sheet.is_some()
            && options.current.read().sheet == sheet.read().as_ref().map(|sheet| sheet.name.clone())
    });
    let range = Signal::derive(move || options.current.read().range.filter(|_| is_alone.get() || !has_several));
    let set_range = move |range: Option<CellRange>| {
        options.set(|options, range| (options.range, options.sheet) = (range, own_name()))(range)
    };
    let type_range = move |text: &str| {
        let range = Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose();
        range.map(set_range).err().map(|error| error.to_string())
    };
    let set_alone = options
        .set(move |options, wanted: bool| (options.sheet, options.range) = (own_name().filter(|_| wanted), None));
    let directions = or_automatic([(Direction::Down, "Down"), (Direction::Across, "Across")]);
    view! {
        <div class="result">
            <div class="controls settings">
                {has_several.then(|| view! {
                    <Select label="Sheet" options=choices(sheets.into_iter().map(|(name, _)| name).enumerate()) value=shown.into() set=move |index| shown.set(index) />
                    <crate::app::widgets::Checkbox label="Read only this sheet" value=is_alone set=set_alone />
                })}
                <TextField label="Range" narrow=true when_left=true placeholder="All" set=type_range
                    value=Signal::derive(move || range.get().map(|range| range.to_string()).unwrap_or_default()) />
                <Select label="Periods run" options=directions value=options.get(|own| own.direction) set=options.set(|own, value| own.direction = value) />
                <Select label="Date order" options=or_automatic(ORDERS) value=options.get(|own| own.date_order) set=options.set(|own, value| own.date_order = value) />
                <Select label="Decimal mark" options=or_automatic(MARKS) value=options.get(|own| own.decimal_mark) set=options.set(|own, value| own.decimal_mark = value) />
                <Show when=move || options.current.read().aggregate.is_some()>
                    <Select label="Months from days" options=choices(Aggregate::ALL.map(|way| (Some(way), way.name())))
                        value=options.get(|own| own.aggregate) set=options.set(|own, value| own.aggregate = value) />
                </Show>
            </div>
            {move || sheet.get().map(|sheet| view! { <SheetView sheet range=range.get_untracked() pick=move |range| set_range(Some(range)) /> })}
        </div>
    }
}
