//! Telling a column of periods from a column of values.

use super::calendar::{self, distinct};
use super::grid::View;
use super::label::{self, Label, Part};
use super::number::looks_numeric;
use super::{ReadOptions, words, year_and_part};

/// How far from the corner the periods are looked for.
const MOST_LEADING_COLUMNS: usize = 60;
/// How many other cells may come before a column's labels.
const MOST_PREAMBLE: usize = 200;
pub(super) const LIKELY_YEARS: std::ops::Range<i32> = 1600..2200;

/// The labels of a column, or of a year's column and those that divide it.
pub(super) struct PeriodColumn {
    pub(super) columns: Vec<usize>,
    pub(super) rows: Vec<usize>,
    pub(super) labels: Vec<Label>,
    /// The number of different labels.
    pub(super) variety: usize,
    /// Whether they could not be mistaken for values.
    pub(super) is_spelled: bool,
    /// A row whose year is in doubt.
    pub(super) doubt: Option<usize>,
}

impl PeriodColumn {
    pub(super) fn new(columns: Vec<usize>, found: Vec<(usize, Label)>, is_spelled: bool) -> Option<Self> {
        let (rows, labels): (Vec<usize>, Vec<Label>) = found.into_iter().unzip();
        let variety = distinct(labels.iter()).len();
        (variety > 0).then_some(Self { columns, rows, labels, variety, is_spelled, doubt: None })
    }

    /// The column that is most clearly periods: the most varied that is spelled out or headed as such, else the first.
    pub(super) fn best(view: &View, options: &ReadOptions) -> Option<Self> {
        let (mut certain, mut likely): (Option<Self>, Option<Self>) = (None, None);
        for column in view.columns.clone().take(MOST_LEADING_COLUMNS).filter(|_| view.columns.len() > 1) {
            let Some(found) = Self::at(view, column) else { continue };
            let is_headed = words::heads(found.heading(view), words::PERIOD);
            if found.is_spelled || is_headed && found.labels.iter().min() >= Some(&Label::Whole(LIKELY_YEARS.start)) {
                certain = Some(certain.filter(|other| other.claim(view) >= found.claim(view)).unwrap_or(found));
            } else if likely.is_none() && (is_headed || found.runs_regularly(view, options)) {
                likely = Some(found);
            }
        }
        if certain.as_ref().is_some_and(|found| found.variety > 2) { certain } else { likely.or(certain) }
    }

    /// How strong its claim is to be the periods. Of a bill's two dates, the one in the month that it mostly covers wins.
    fn claim(&self, view: &View) -> (usize, bool, i32) {
        let heading = self.heading(view);
        let is_late = |label: &Label| {
            matches!(*label, Label::Date(.., 16..) | Label::Unordered(16.., ..) | Label::Unordered(_, 16.., _))
        };
        let starts_late = words::mentions(heading, "from start von")
            && 2 * self.labels.iter().filter(|label| is_late(label)).count() > self.labels.len();
        let is_incidental = starts_late || self.is_incidental(view);
        let rank = i32::from(words::heads(heading, words::PERIOD)) - i32::from(is_incidental);
        (self.variety, matches!(self.labels[0], Label::Quarter(..)), rank)
    }

    /// The labels of a column that mostly holds them.
    pub(super) fn at(view: &View, column: usize) -> Option<Self> {
        let found = Self::read(view, column)?;
        year_and_part::join(&found, view).or_else(|| Self::decimal_years(view, column)).or(Some(found))
    }

    fn read(view: &View, column: usize) -> Option<Self> {
        let (mut found, mut spelled, mut others, mut others_within) = (Vec::<(usize, Label)>::new(), 0, 0, 0);
        for row in view.rows.clone() {
            let (text, before) = (view.cell(row, column), found.last().map(|&(_, label)| label));
            if text.is_empty() {
                continue;
            }
            // A year may be given once, and left off the quarters or months under it.
            let carried = || Part::parse(text, "").filter(|&part| part != Part::Whole)?.following(before?);
            match label::parse(text).or_else(carried) {
                Some(label) => {
                    others_within += if found.is_empty() { 0 } else { others };
                    others = 0;
                    spelled += usize::from(!matches!(label, Label::Whole(_)) && !looks_numeric(text));
                    found.push((row, label));
                }
                None if others + others_within > MOST_PREAMBLE + found.len() => break,
                None => others += 1,
            }
        }
        let is_spelled = 4 * spelled > found.len();
        // Among spelled periods, a small number is a footnote's.
        found.retain(|(_, label)| !is_spelled || !matches!(label, Label::Whole(..1000)));
        Self::new(vec![column], found, is_spelled).filter(|found| found.rows.len() > others_within)
    }

    /// Years with fractions, as R writes time: 2012, 2012.25, 2012.5.
    fn decimal_years(view: &View, column: usize) -> Option<Self> {
        let year = |row: usize| {
            let year: f64 = view.cell(row, column).parse().ok()?;
            LIKELY_YEARS.contains(&(year as i32)).then_some((row, year))
        };
        let (first, _) = view.rows.clone().take(10).find_map(year)?;
        let years: Vec<(usize, f64)> = (first..view.rows.end).map_while(year).collect();
        let is_spaced = |months: f64| {
            years.len() > 4 && years.windows(2).all(|pair| (12.0 * (pair[1].1 - pair[0].1) - months).abs() < 0.13)
        };
        let label = |&(row, year): &(usize, f64)| {
            (row, Label::Date((year + 0.01) as i32, ((year + 0.01).fract() * 12.0) as i32 + 1, 1))
        };
        let is_leading = view.first_number(first, &[]).is_some_and(|leader| leader + 1 >= column);
        Self::new(vec![column], years.iter().map(label).collect(), true)
            .filter(|_| is_leading && (is_spaced(3.0) || is_spaced(1.0)))
    }

    /// Whether it only numbers its rows.
    pub(super) fn is_counting(&self) -> bool {
        calendar::are_counts(&self.labels)
    }

    /// Whether it says when the values were published or paid, and not what they cover.
    pub(super) fn is_incidental(&self, view: &View) -> bool {
        words::mentions(self.heading(view), "released release published updated due paid")
    }

    pub(super) fn has_numbers(&self, view: &View) -> bool {
        self.rows.iter().any(|&row| view.first_number(row, &self.columns).is_some())
    }

    pub(super) fn heading<'a>(&self, view: &View<'a>) -> &'a str {
        view.above(self.rows[0], self.columns[0])
    }

    /// Whether bare numbers lead their table, and run in order at a regular spacing.
    fn runs_regularly(&self, view: &View, options: &ReadOptions) -> bool {
        let column = self.columns[0];
        let is_plausible = match self.labels[self.labels.len() / 2] {
            Label::Whole(middle) if LIKELY_YEARS.contains(&middle) || middle > 10_000 => true,
            Label::Whole(_) => column == view.columns.start && self.labels.iter().min() <= Some(&Label::Whole(1)),
            _ => true,
        };
        let leads = view.first_number(self.rows[self.rows.len() / 2], &[]).is_none_or(|first| first >= column);
        if !is_plausible || self.variety <= if self.labels[0] < Label::Whole(1900) { 2 } else { 1 } {
            return false;
        }
        let times = calendar::resolve(&self.labels, options).unwrap_or_default();
        let indices: Vec<i32> =
            times.iter().flatten().filter(|time| time.day == 0).map(|time| time.period.index).collect();
        let moves = |is_wanted: fn(i32) -> bool| indices.windows(2).filter(|pair| is_wanted(pair[1] - pair[0])).count();
        let (rises, falls, steps) = (moves(|step| step > 0), moves(|step| step < 0), moves(|step| step.abs() == 1));
        let is_in_order =
            rises.max(falls) > 3 * rises.min(falls) || 2 * steps > indices.len() && self.labels[0] > Label::Whole(1);
        // Behind another number, only periods that step one at a time are told from values.
        is_in_order
            && if leads {
                2 * (rises + falls) >= self.labels.len() || self.is_blocked(view)
            } else {
                steps >= 7 && 10 * steps >= 9 * indices.len()
            }
    }

    /// Whether each label fills a run of rows that words tell apart, as in a long table sorted by period.
    fn is_blocked(&self, view: &View) -> bool {
        view.filled(self.rows[0]).any(|(_, text)| !looks_numeric(text))
            && self.labels[0] >= Label::Whole(LIKELY_YEARS.start)
    }

    /// Whether it heads a table of its own, beside the one that `main` heads.
    pub(super) fn starts_table(&self, view: &View, main: &Self) -> bool {
        let is_next_year = |pair: &[Label]| matches!(*pair, [Label::Whole(a), Label::Whole(b)] if LIKELY_YEARS.contains(&a) && (a - b).abs() == 1);
        let is_set_off = self.columns[0]
            .checked_sub(1)
            .is_none_or(|before| self.rows.iter().all(|&row| !looks_numeric(view.cell(row, before))));
        let heading = self.heading(view);
        self.variety > if is_set_off { 1 } else { 2 }
            && self.variety == self.labels.len()
            && (self.is_spelled || self.labels.windows(2).all(is_next_year))
            && (is_set_off || heading == main.heading(view) || words::heads(heading, words::PERIOD))
    }
}
