//! A table with a row for each year and a column for each quarter or month is one series.

use std::collections::HashMap;

use super::label::Part;
use super::names::Found;
use super::values::assemble;
use super::{SheetAccount, calendar};
use crate::series::{Frequency, Period};

/// Joins each set of annual series that are named for the quarters or months. Others, such as a total, stay after them.
///
/// Columns that pass December, such as July to June, need `ends_its_year`: the row's year is the one that they end in.
pub(super) fn join(
    all: Vec<Found>,
    title: Option<&str>,
    ends_its_year: bool,
    account: &mut SheetAccount,
) -> Vec<Found> {
    let (mut sets, mut places) = (Vec::<(Vec<String>, Vec<(Part, Found)>)>::new(), HashMap::new());
    let mut rest = Vec::new();
    // Bare numbers are parts of the year only if they are all there, and nothing else is.
    let are_numbered = |count: usize| {
        all.len() == count
            && all.iter().zip(1..).all(|(found, number)| found.parts.len() == 1 && found.parts[0].parse() == Ok(number))
    };
    let heading = if are_numbered(12) {
        "month"
    } else if are_numbered(4) {
        "quarter"
    } else {
        ""
    };
    for found in all {
        let part_at = |(index, text): (usize, &String)| {
            Some((index, Part::parse(text, heading).filter(|&part| part != Part::Whole)?))
        };
        match found
            .parts
            .iter()
            .enumerate()
            .rev()
            .find_map(part_at)
            .filter(|_| found.series.frequency() == Frequency::Annual)
        {
            Some((index, part)) => {
                let name = [&found.parts[..index], &found.parts[index + 1..]].concat();
                let place = *places.entry(name.clone()).or_insert(sets.len());
                sets.extend((place == sets.len()).then(|| (name, Vec::new())));
                sets[place].1.push((part, found));
            }
            None => rest.push(found),
        }
    }
    let mut joined = Vec::new();
    for (mut name, set) in sets {
        let series =
            observations(&set, ends_its_year, account).and_then(|observations| assemble("", &observations).ok()?);
        match series {
            Some(series) => {
                name.extend(
                    name.is_empty().then(|| title.map_or(format!("{} values", series.frequency()), str::to_owned)),
                );
                joined.push(Found { series, parts: name, section: None, sheet: set[0].1.sheet.clone() });
            }
            None => rest.extend(set.into_iter().map(|(_, found)| found)),
        }
    }
    joined.extend(rest);
    joined
}

fn observations(set: &[(Part, Found)], ends_its_year: bool, account: &mut SheetAccount) -> Option<Vec<(Period, f64)>> {
    let frequency = if matches!(set[0].0, Part::Quarter(_)) { Frequency::Quarterly } else { Frequency::Monthly };
    let place = |part: Part, year: i32| calendar::period_of(part.of_year(year), frequency);
    let order: Vec<i32> = set.iter().map(|&(part, _)| Some(place(part, 2000)?.index)).collect::<Option<_>>()?;
    if order.len() < 3 || calendar::distinct(order.iter()).len() < order.len() {
        return None;
    }
    let falls: Vec<usize> = (1..order.len()).filter(|&index| order[index] < order[index - 1]).collect();
    let new_year = match falls[..] {
        [turn] if ends_its_year => turn,
        _ if !ends_its_year && (falls.len() != 1 || order.len() < frequency.season().min(4)) => 0,
        _ => {
            account.warn(
                "The columns for the parts of the year were left as separate series, as their calendar years are \
                 unclear. Write years like 2001/02 over months such as Jul to Jun, or calendar years over Jan to Dec."
                    .into(),
            );
            return None;
        }
    };
    let mut all = Vec::new();
    for (index, (part, found)) in set.iter().enumerate() {
        let dated =
            |(year, value): (Period, f64)| Some((place(*part, year.index - i32::from(index < new_year))?, value));
        all.extend(found.series.observations().filter_map(dated));
    }
    all.sort_by_key(|(period, _)| period.index);
    Some(all)
}
