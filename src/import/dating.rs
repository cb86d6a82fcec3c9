//! Choosing the columns, or the rows, that date a sheet.

use super::grid::View;
use super::label::{self, Part};
use super::number::looks_numeric;
use super::period_column::PeriodColumn;
use super::year_sheet::{self, YearSheet};
use super::{Direction, ReadOptions};
use crate::{Error, Result};

/// The periods of each table that stands side by side on a sheet, and the sheet turned so that they run down.
///
/// A workbook's contents and notes mention dates too, so `is_one_of_many` sheets must look more like data.
pub(super) fn find<'a>(
    sheet: &View<'a>,
    name: &str,
    options: &ReadOptions,
    is_one_of_many: bool,
) -> Result<Option<(Vec<PeriodColumn>, View<'a>)>> {
    let views: Vec<View> = [(Direction::Across, sheet.turned()), (Direction::Down, sheet.clone())]
        .into_iter()
        .filter_map(|(direction, view)| options.direction.is_none_or(|own| own == direction).then_some(view))
        .collect();
    let year_sheet = YearSheet::named(name);
    let written = written_periods(&views, options, is_one_of_many);
    let bare = year_sheet.as_ref().and_then(|year_sheet| Some((year_sheet, bare_periods(&views, year_sheet)?)));
    let (all, view) = match (written, bare) {
        (written, Some((year_sheet, bare))) if written.as_ref().is_none_or(|written| gives_way(written, &bare)) => {
            let (main, view) = bare;
            (side_by_side(view, main, &|column| year_sheet.at(view, column)), view)
        }
        (Some((mut main, view)), _) => {
            main.doubt = main.doubt.or_else(|| year_sheet.as_ref()?.contradicts(&main, view));
            (side_by_side(view, main, &|column| PeriodColumn::at(view, column)), view)
        }
        (None, _) => return yearless(&views).filter(|_| is_one_of_many).map_or(Ok(None), Err),
    };
    Ok(Some((all, view.clone())))
}

/// A column of periods, and the way round that it runs down.
type Candidate<'v, 'a> = (PeriodColumn, &'v View<'a>);

/// The periods that the cells give in full.
fn written_periods<'v, 'a>(
    views: &'v [View<'a>],
    options: &ReadOptions,
    is_one_of_many: bool,
) -> Option<Candidate<'v, 'a>> {
    let candidate = |view: &'v View<'a>| {
        let found = PeriodColumn::best(view, options)?;
        let is_over_parts = Part::parse(view.above(found.rows[0], found.columns[0] + 1), "").is_some();
        let is_enough = !view.is_turned || found.variety > 2 || options.direction.is_some() || is_over_parts;
        let is_mention = !found.has_numbers(view) || found.variety < 5 && found.rows.len() > 2 * found.variety;
        (is_enough && !(is_one_of_many && is_mention)).then_some((found, view))
    };
    views.iter().filter_map(candidate).max_by_key(|(found, _)| (!found.is_counting(), found.variety))
}

/// The quarters or months that leave their year to the sheet's name.
fn bare_periods<'v, 'a>(views: &'v [View<'a>], year_sheet: &YearSheet) -> Option<Candidate<'v, 'a>> {
    let candidate = |view| Some((year_sheet.best(view).filter(|found| found.has_numbers(view))?, view));
    views.iter().filter_map(candidate).max_by_key(|(found, _)| year_sheet::rank(found))
}

/// A sheet may be named for its edition, so bare periods win only over a count, dates of payment or a total's year.
fn gives_way((written, view): &Candidate, (bare, other): &Candidate) -> bool {
    let is_alongside = view.is_turned == other.is_turned;
    // Months that are numbered past 12 are a count.
    let runs_on = is_alongside && written.columns == bare.columns && written.variety > bare.variety;
    written.is_counting() && !runs_on
        || written.is_incidental(view) && written.variety <= bare.variety
        || is_alongside && written.variety < bare.variety
}

/// What is wrong with a sheet that has quarters or months, and no year for them.
fn yearless(views: &[View]) -> Option<Error> {
    let any_year = YearSheet { year: 2000, subject: String::new() };
    let (found, view) = bare_periods(views, &any_year).filter(|(found, _)| found.variety > 2)?;
    let problem = "has no year. Write it in the cell, or name the sheet for its calendar year.";
    Some(view.fault(found.rows[0], found.columns[0], problem))
}

/// `main` and the other columns of periods that have values of their own, from left to right.
fn side_by_side(view: &View, main: PeriodColumn, at: &dyn Fn(usize) -> Option<PeriodColumn>) -> Vec<PeriodColumn> {
    if main.variety < main.labels.len() {
        return vec![main];
    }
    let mut all: Vec<PeriodColumn> = Vec::new();
    for column in view.columns.clone() {
        let is_taken = main.columns.contains(&column) || all.last().is_some_and(|last| last.columns.contains(&column));
        // A sheet may have thousands of columns of values, and two cells tell most of them.
        let is_value =
            |row: usize| looks_numeric(view.cell(row, column)) && label::parse(view.cell(row, column)).is_none();
        let has_values = is_value(main.rows[0]) && is_value(main.rows[main.rows.len() / 2]);
        let found = (!is_taken && !has_values).then(|| at(column)).flatten();
        all.extend(found.filter(|found| found.starts_table(view, &main)));
    }
    let own = all.partition_point(|found| found.columns[0] < main.columns[0]);
    all.insert(own, main);
    let has_values_after = |index: usize| {
        let (found, end) = (&all[index], all.get(index + 1).map_or(view.columns.end, |next| next.columns[0]));
        let between = View { columns: found.columns[0]..end, ..view.clone() };
        found.rows.iter().any(|&row| between.first_number(row, &found.columns).is_some())
    };
    // Columns with no values between them spell the same periods in two ways.
    let mut kept: Vec<bool> = (0..all.len()).map(has_values_after).collect();
    if !kept[own] {
        (own..all.len()).find(|&index| kept[index]).into_iter().for_each(|twin| kept[twin] = false);
        kept[own] = true;
    }
    all.into_iter().zip(kept).filter_map(|(found, is_kept)| is_kept.then_some(found)).collect()
}
