//! Periods that are written in two columns or three: a year, a quarter or a month, and perhaps a day.

use super::calendar::{distinct, usual_step};
use super::grid::View;
use super::label::{self, Label, Part};
use super::number::looks_numeric;
use super::period_column::{LIKELY_YEARS, PeriodColumn};
use super::words;

/// How far from the years their parts may be.
const REACH: usize = 8;
/// A column that has shown no part in this many rows has none.
const PATIENCE: usize = 2000;

/// A year, and whether it is a financial one that ends then.
fn year_of(label: Label) -> Option<(i32, bool)> {
    let (year, is_financial) = match label {
        Label::Whole(year) | Label::Year(year) => (year, false),
        Label::Financial(year) => (year, true),
        Label::YearAnd(year, end) if (year + 1) % 100 == end => (year + 1, true),
        _ => return None,
    };
    LIKELY_YEARS.contains(&year).then_some((year, is_financial))
}

/// A column of years joined with the nearest column that divides them, if there is one.
pub(super) fn join(years: &PeriodColumn, view: &View) -> Option<PeriodColumn> {
    let all = || years.labels.iter().filter_map(|&label| Some(year_of(label)?.0));
    let different = distinct(all());
    if 2 * all().count() <= years.labels.len() || usual_step(&different) != 1 {
        return None;
    }
    let (own, first) = (years.columns[0], years.rows[years.labels.iter().position(|&label| year_of(label).is_some())?]);
    // In a grid of years, a year is followed by its values.
    let is_value = |text: &&str| looks_numeric(text) && label::parse(text).and_then(year_of).is_none();
    if (first..view.rows.end).map(|row| view.cell(row, own)).filter(is_value).count() >= all().count() {
        return None;
    }
    let mut others: Vec<usize> = (own.saturating_sub(REACH)..=own + REACH)
        .filter(|other| *other != own && view.columns.contains(other))
        .collect();
    others.sort_by_key(|&other| (other.abs_diff(own), other < own));
    let days = others.iter().copied().find(|&other| words::heads(view.above(first, other), "day tag"));
    let joined = others.into_iter().filter_map(|column| {
        let rows = parts(view, first, own, column)?;
        let (mut labels, doubt) = labels(&rows);
        for (row, label) in &mut labels {
            if let (Label::Date(.., own), Some(day)) = (label, days.and_then(|days| view.cell(*row, days).parse().ok()))
            {
                *own = day;
            }
        }
        let joined = PeriodColumn::new([own, column].into_iter().chain(days).collect(), labels, true)?;
        // A column that always says the same, such as "Dec" for the year's end, divides nothing.
        let divides = 3 * rows.iter().filter(|row| row.part != Part::Whole).count() > years.rows.len()
            && joined.variety > different.len();
        divides.then_some(PeriodColumn { doubt, ..joined })
    });
    // Quarters may stand between the years and their months.
    let is_months = |found: &PeriodColumn| words::heads(view.above(first, found.columns[1]), words::MONTH);
    joined.reduce(|near, far| if far.variety > near.variety && is_months(&far) { far } else { near })
}

struct Row {
    index: usize,
    /// Unless it is left to the row above.
    year: Option<(i32, bool)>,
    part: Part,
}

fn parts(view: &View, first: usize, years: usize, column: usize) -> Option<Vec<Row>> {
    let highest = || (first..view.rows.end).take(60).filter_map(|row| view.cell(row, column).parse::<u8>().ok()).max();
    let heading = match view.above(first, column) {
        heading if words::heads(heading, "period") => ["month", "quarter"][usize::from(highest() == Some(4))],
        heading => heading,
    };
    let (mut rows, mut is_divided) = (Vec::new(), false);
    for index in first..view.rows.end {
        let (year, text) = (view.cell(index, years), view.cell(index, column));
        let part =
            if text.is_empty() { Some(Part::Whole).filter(|_| !year.is_empty()) } else { Part::parse(text, heading) };
        let year = if year.is_empty() { Some(None) } else { label::parse(year).and_then(year_of).map(Some) };
        is_divided |= part.is_some_and(|part| part != Part::Whole);
        rows.extend(year.zip(part).map(|(year, part)| Row { index, year, part }));
        if !is_divided && index > first + PATIENCE {
            return None;
        }
    }
    Some(rows)
}

/// Each row's label, and a row whose calendar year cannot be known.
fn labels(rows: &[Row]) -> (Vec<(usize, Label)>, Option<usize>) {
    let month = |row: &Row| if let Part::Month(month) = row.part { Some(month) } else { None };
    let steps = || rows.windows(2).filter_map(|pair| Some((&pair[0], &pair[1], month(&pair[1])? - month(&pair[0])?)));
    let is_in_order =
        4 * steps().filter(|&(.., step)| [1, 3].contains(&step.rem_euclid(12))).count() > 3 * steps().count();
    // The month that starts each financial year, as the rows where the year changes show.
    let opening = steps()
        .find(|(before, row, _)| is_in_order && row.year.is_some() && row.year != before.year)
        .and_then(|(_, row, _)| month(row));
    let wraps =
        steps().find(|&(before, row, step)| is_in_order && step <= -9 && row.year.is_some() && row.year == before.year);
    let (mut labels, mut doubt) = (Vec::<(usize, Label)>::new(), None);
    for row in rows {
        let label = match (row.year, month(row)) {
            (None, _) => labels.last().and_then(|&(_, before)| row.part.following(before)),
            (Some((year, true)), Some(month)) => {
                doubt = doubt.or(opening.is_none().then_some(row.index));
                Some(row.part.of_year(year - i32::from(Some(month) >= opening)))
            }
            (Some((year, _)), _) => Some(row.part.of_year(year)),
        };
        labels.extend(label.map(|label| (row.index, label)));
    }
    (labels, doubt.or(wraps.filter(|(_, row, _)| matches!(row.year, Some((_, false)))).map(|(_, row, _)| row.index)))
}
