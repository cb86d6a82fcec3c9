//! Splitting a long table's rows into series, by the columns that keep its periods from repeating.

use std::collections::HashMap;

use super::calendar::{Time, distinct};
use super::label::{Part, time_of_day};
use super::table::Table;
use super::words;
use crate::notation::tidy;

/// The rows of one series, or of one for each column of values.
pub(super) struct Group {
    pub(super) name: Vec<String>,
    pub(super) rows: Vec<(usize, Time)>,
    /// How many rows repeat an earlier row's time.
    repeats: usize,
}

pub(super) struct Grouping {
    /// The columns that name the groups. There are none in a wide table.
    pub(super) keys: Vec<usize>,
    /// Each has one frequency.
    pub(super) groups: Vec<Group>,
}

impl Grouping {
    pub(super) fn new(table: &Table, numeric: &[usize], textual: &[usize]) -> Self {
        let view = &table.axis.view;
        let mut grouping = Self { keys: Vec::new(), groups: vec![Group::new(Vec::new(), table.rows.clone())] };
        let values = numeric.iter().copied().find(|&column| table.is_headed(column, words::VALUE));
        let last_values = values.or(numeric.last().copied());
        let is_named = |column: usize| table.is_headed(column, words::NAME);
        let is_long = 3 * grouping.repeats() > table.rows.len();
        let is_code = |&&column: &&usize| {
            Some(column) != last_values
                && (table.leads(column)
                    || is_named(column)
                    || is_long && (values.is_some() || Some(column) < last_values))
                && table.cells(column).all(|(_, text)| text.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        };
        for column in distinct(textual.iter().chain(numeric.iter().filter(is_code)).copied()) {
            let (is_text, first) = (textual.contains(&column), view.cell(table.rows[0].0, column));
            let describes_period =
                words::is(first, words::STANDING) || matches!(Part::parse(first, ""), Some(Part::Quarter(_)));
            let may_be_disjoint = is_named(column) || table.leads(column) && is_text && !describes_period;
            let is_remark =
                words::mentions(table.headings.lowest(column), words::REMARK) || time_of_day(first).is_some();
            if is_remark || !may_be_disjoint && grouping.repeats() == 0 || is_spelled_out(table, column) {
                continue;
            }
            let Some(texts) = key_texts(table, column, Some(column) < last_values) else { continue };
            let key = |row: usize| texts[texts.partition_point(|&(first, _)| first <= row) - 1].1;
            // A lone name is still the series' name, if the values' heading says nothing.
            let is_lone_name = grouping.keys.is_empty() && is_named(column);
            if texts.len() == 1 && is_lone_name || texts.len() > 1 && grouping.split(key, may_be_disjoint, texts.len())
            {
                grouping.keys.push(column);
                if texts.len() == 1 {
                    grouping.groups.iter_mut().for_each(|group| group.name.push(tidy(texts[0].1)));
                }
                // A bare number needs its heading.
                let codes = grouping
                    .groups
                    .iter_mut()
                    .filter_map(|group| group.name.last_mut())
                    .filter(|part| !is_named(column) && part.parse::<u64>().is_ok());
                codes.for_each(|code| *code = tidy(&format!("{} {code}", table.headings.lowest(column))));
            }
        }
        grouping.split_sections(table);
        for column in grouping.descriptions(table, textual).into_iter().rev() {
            grouping.keys.push(column);
            for group in &mut grouping.groups {
                group.name.insert(0, tidy(view.cell(group.rows[0].0, column)));
            }
        }
        grouping.groups = grouping.groups.into_iter().flat_map(Group::by_frequency).collect();
        grouping
    }

    fn repeats(&self) -> usize {
        self.groups.iter().map(|group| group.repeats).sum()
    }

    /// Splits the groups by a key that changes at `runs` places, if that makes series of them and not fragments.
    fn split<'a>(&mut self, key: impl Fn(usize) -> &'a str, may_be_disjoint: bool, runs: usize) -> bool {
        let (mut split, mut mended, mut broken) = (Vec::new(), 0, 0);
        for group in &self.groups {
            let pieces = group.split(&key);
            let repeats: usize = pieces.iter().map(|piece| piece.repeats).sum();
            mended += usize::from(repeats < group.repeats);
            broken += usize::from(pieces.len() > 1 && repeats == group.repeats);
            split.extend(pieces);
        }
        let (rows, repeats) =
            split.iter().fold((0, 0), |(rows, repeats), group| (rows + group.rows.len(), repeats + group.repeats));
        // Series that never share a period repeat none, but each has its own run of rows.
        let is_disjoint = may_be_disjoint && broken > 0 && runs <= split.len();
        let is_key = 2 * split.len() <= rows && (repeats + 2 <= self.repeats() && mended >= broken || is_disjoint);
        if is_key {
            self.groups = split;
        }
        is_key
    }

    /// Tables stacked under the same headings are told apart by the lines of words between them.
    fn split_sections(&mut self, table: &Table) {
        if self.repeats() == 0 {
            return;
        }
        let mut names = super::names::Names::default();
        let titles: Vec<String> = table.sections.iter().map(|(_, title)| names.claim(title)).collect();
        let title = |row: usize| {
            let section = table.sections.partition_point(|&(first, _)| first <= row).checked_sub(1);
            section.map_or("", |section| titles[section].as_str())
        };
        self.split(title, false, titles.len());
    }

    /// The columns that say most about each group in words, if their names are only codes.
    fn descriptions(&self, table: &Table, textual: &[usize]) -> Vec<usize> {
        let view = &table.axis.view;
        let is_wordy = |text: &str| text.contains(char::is_lowercase);
        let variety = |column: usize| {
            let texts = self.groups.iter().map(|group| view.cell(group.rows[0].0, column));
            distinct(texts.filter(|text| is_wordy(text))).len()
        };
        let describes = |&column: &usize| {
            !words::mentions(table.headings.lowest(column), words::REMARK)
                && variety(column) >= self.groups.len().min(2)
                && self.groups.iter().all(|group| group.is_constant(|row| view.cell(row, column)))
        };
        let are_codes =
            !self.keys.is_empty() && !self.groups.iter().flat_map(|group| &group.name).any(|part| is_wordy(part));
        let candidates: Vec<usize> = textual.iter().copied().filter(|_| are_codes).filter(describes).collect();
        let titles: Vec<usize> = candidates
            .iter()
            .copied()
            .filter(|&column| words::mentions(table.headings.lowest(column), words::TITLE))
            .take(3)
            .collect();
        if titles.is_empty() {
            candidates.into_iter().rev().max_by_key(|&column| variety(column)).into_iter().collect()
        } else {
            titles
        }
    }
}

/// Whether a column has codes, and the next says the same in words.
fn is_spelled_out(table: &Table, column: usize) -> bool {
    let (mut words_of, mut codes_of) = (HashMap::new(), HashMap::new());
    let is_code = |code: &str| !code.is_empty() && !code.contains(|c: char| c.is_lowercase() || c == ' ');
    table.cells(column).zip(table.cells(column + 1)).all(|((_, code), (_, words))| {
        is_code(code)
            && words.contains(char::is_lowercase)
            && *words_of.entry(code).or_insert(words) == words
            && *codes_of.entry(words).or_insert(code) == code
    }) && words_of.len() > 1
}

/// The row at which a column's text changes, and the new text. A name may be written on its first row only. Other
/// blanks are texts of their own before the values, but after them they show that the column holds remarks.
fn key_texts<'a>(table: &Table<'a>, column: usize, is_before_values: bool) -> Option<Vec<(usize, &'a str)>> {
    let mut texts: Vec<(usize, &str)> = Vec::new();
    let (mut is_sparse, mut was_filled) = (true, false);
    for (row, text) in table.cells(column) {
        is_sparse &= !was_filled || text.is_empty();
        was_filled = !text.is_empty();
        texts.extend(texts.last().is_none_or(|&(_, last)| last != text).then_some((row, text)));
    }
    if !is_before_values && texts.iter().any(|(_, text)| text.is_empty()) {
        return None;
    }
    if is_sparse && !texts[0].1.is_empty() {
        texts.retain(|(_, text)| !text.is_empty());
    }
    Some(texts)
}

impl Group {
    fn new(name: Vec<String>, rows: Vec<(usize, Time)>) -> Self {
        let times = rows.iter().map(|(_, time)| (time.period.index, time.day, time.period.frequency.season() as u8));
        Self { repeats: rows.len() - distinct(times).len(), name, rows }
    }

    pub(super) fn is_constant<'a>(&self, text: impl Fn(usize) -> &'a str) -> bool {
        let first = text(self.rows[0].0);
        self.rows.iter().all(|&(row, _)| text(row) == first)
    }

    /// One group for each key, in order of first appearance.
    fn split<'a>(&self, key: impl Fn(usize) -> &'a str) -> Vec<Self> {
        let (mut pieces, mut places) = (Vec::<(&str, Vec<_>)>::new(), HashMap::new());
        let mut place = 0;
        for &(row, time) in &self.rows {
            let text = key(row);
            if pieces.get(place).is_none_or(|&(last, _)| last != text) {
                place = *places.entry(text).or_insert(pieces.len());
                pieces.extend((place == pieces.len()).then(|| (text, Vec::new())));
            }
            pieces[place].1.push((row, time));
        }
        let name = |text: &str| self.name.iter().cloned().chain((!text.is_empty()).then(|| tidy(text))).collect();
        pieces.into_iter().map(|(text, rows)| Self::new(name(text), rows)).collect()
    }

    /// The finest frequency comes first.
    fn by_frequency(mut self) -> Vec<Self> {
        let season = |(_, time): &(usize, Time)| std::cmp::Reverse(time.period.frequency.season());
        if self.rows.iter().all(|row| season(row) == season(&self.rows[0])) {
            return vec![self];
        }
        self.rows.sort_by_key(season);
        let runs = self.rows.chunk_by(|a, b| season(a) == season(b));
        runs.map(|rows| Self { name: self.name.clone(), rows: rows.to_vec(), repeats: 0 }).collect()
    }
}
