//! Sheets that are named for a year, and write their quarters or months without it.

use super::calendar::distinct;
use super::grid::View;
use super::label::{self, Label, Part};
use super::period_column::{LIKELY_YEARS, PeriodColumn};
use super::words;

/// How far from the corner the quarters or months are looked for.
const REACH: usize = 8;
const FINANCIAL: &str = "financial fiscal fy";

/// What a name such as "2024", "Gas 2024" or "2024 final" says.
pub(super) struct YearSheet {
    pub(super) year: i32,
    /// The words that it shares with the other years' sheets.
    pub(super) subject: String,
}

impl YearSheet {
    pub(super) fn named(name: &str) -> Option<Self> {
        let mut numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let year = numbers.next()?.parse().ok().filter(|year| LIKELY_YEARS.contains(year))?;
        let is_subject = |word: &&str| !word.is_empty() && !words::is(word, "year ytd actual provisional final");
        let subject = name.split(|c: char| !c.is_alphabetic()).filter(is_subject).collect::<Vec<_>>().join(" ");
        (numbers.next().is_none() && !words::mentions(name, FINANCIAL)).then_some(Self { year, subject })
    }

    /// The column of bare months, or else of bare quarters.
    pub(super) fn best(&self, view: &View) -> Option<PeriodColumn> {
        view.columns.clone().take(REACH).rev().filter_map(|column| self.at(view, column)).max_by_key(rank)
    }

    pub(super) fn at(&self, view: &View, column: usize) -> Option<PeriodColumn> {
        let (mut heading, mut parts) = ("", Vec::new());
        for row in view.rows.clone() {
            let text = view.cell(row, column);
            heading = if words::heads(text, words::CALENDAR) { text } else { heading };
            let part = Part::parse(text, heading).filter(|&part| part != Part::Whole);
            parts.extend(part.map(|part| (row, part.of_year(self.year))));
        }
        // Among single months, "Jan-Jun" is a total.
        let is_span = |&(row, _): &(usize, Label)| {
            let pieces = view.cell(row, column).split(|c: char| !c.is_alphabetic());
            pieces.filter_map(|word| words::month(&word.to_lowercase())).count() > 1
        };
        if !parts.iter().all(is_span) {
            parts.retain(|part| !is_span(part));
        }
        let found = PeriodColumn::new(vec![column], parts, true)?;
        let is_financial = (view.rows.start..found.rows[0])
            .any(|row| view.filled(row).any(|(_, text)| words::mentions(text, FINANCIAL)));
        let doubt = (is_financial || passes_december(&found.labels)).then(|| found.rows[0]);
        Some(PeriodColumn { doubt, ..found })
    }

    /// Whether a column took another year from something that may be none: a date in a title, or the day of "15 Jan".
    pub(super) fn contradicts(&self, found: &PeriodColumn, view: &View) -> Option<usize> {
        let guessed = |(&row, &label): (&usize, &Label)| match label {
            Label::Short(year, _, false) => Some((row, year)),
            Label::Date(year, ..) | Label::Quarter(year, _) if found.columns.len() == 1 => {
                label::parse(view.cell(row, found.columns[0])).is_none().then_some((row, year))
            }
            _ => None,
        };
        let guesses: Vec<(usize, i32)> = found.rows.iter().zip(&found.labels).filter_map(guessed).collect();
        let &(row, first) = guesses.first()?;
        (first != self.year && guesses.iter().all(|&(_, year)| year == first)).then_some(row)
    }
}

/// Months say more than the quarters that group them.
pub(super) fn rank(found: &PeriodColumn) -> (bool, usize) {
    (found.variety > 1 && matches!(found.labels[0], Label::Date(..)), found.variety)
}

/// July to June spans two years, and the sheet could be named for either. Subtotals and repeats do not count.
fn passes_december(labels: &[Label]) -> bool {
    let mut unseen = distinct(labels.iter());
    let is_first = |label: &&Label| unseen.binary_search(label).map(|place| unseen.remove(place)).is_ok();
    let is_like_first = |label: &&Label| std::mem::discriminant(*label) == std::mem::discriminant(&labels[0]);
    let order: Vec<&Label> = labels.iter().filter(is_like_first).filter(is_first).collect();
    !order.is_sorted() && !order.iter().rev().is_sorted()
}
