//! Giving each series a name of its own.

use std::collections::HashMap;

use super::label;
use super::year_sheet::YearSheet;
use crate::series::Series;

/// A series, and the parts of its name.
pub(super) struct Found {
    pub(super) series: Series,
    pub(super) parts: Vec<String>,
    /// Where in its sheet it stands, for when another has the same parts.
    pub(super) section: Option<String>,
    pub(super) sheet: String,
}

/// Names that are in use.
#[derive(Default)]
pub struct Names(HashMap<String, usize>);

impl Names {
    /// Takes `name`, or else the first of `name (2)`, `name (3)`, … that is free.
    pub fn claim(&mut self, name: &str) -> String {
        let mut copy = self.0.get(name).map_or(1, |last| last + 1);
        let spell = |copy: usize| if copy == 1 { name.to_owned() } else { format!("{name} ({copy})") };
        while self.0.contains_key(&spell(copy)) {
            copy += 1;
        }
        self.0.insert(spell(copy), 1);
        self.0.insert(name.to_owned(), copy);
        spell(copy)
    }
}

impl<T: AsRef<str>> FromIterator<T> for Names {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        Self(names.into_iter().map(|name| (name.as_ref().to_owned(), 1)).collect())
    }
}

/// Names the series. Those that would share a name also get their sheet's, their frequency or their section's.
pub(super) fn name_all(all: Vec<Found>) -> Vec<Series> {
    let mut all = join_instalments(all);
    if !clashes(&all, |found| Some(found.sheet.clone())).is_empty() {
        all.iter_mut().filter(|found| !found.sheet.is_empty()).for_each(|found| found.parts.push(found.sheet.clone()));
    }
    let frequency = |found: &Found| Some(found.series.frequency().to_string());
    clashes(&all, frequency).into_iter().for_each(|(index, text)| all[index].parts.push(text));
    clashes(&all, |found| found.section.clone()).into_iter().for_each(|(index, text)| all[index].parts.insert(0, text));
    let mut names = Names::default();
    all.into_iter().map(|found| Series { name: names.claim(&found.parts.join(" · ")), ..found.series }).collect()
}

/// Joins namesakes that follow on from one another on one sheet, or that do not overlap on sheets named for periods.
fn join_instalments(all: Vec<Found>) -> Vec<Found> {
    let (mut joined, mut places) = (Vec::<Found>::new(), HashMap::new());
    for found in all {
        let subject = match label::parse(&found.sheet) {
            Some(_) => String::new(),
            None => YearSheet::named(&found.sheet).map_or_else(|| found.sheet.clone(), |sheet| sheet.subject),
        };
        let key = (found.parts.clone(), subject.clone(), found.series.frequency());
        let place = *places.entry(key).or_insert(joined.len());
        let follows = |a: &Found, b: &Found| a.series.end().after(1) == b.series.start;
        let own = joined
            .get_mut(place)
            .filter(|own| own.sheet != found.sheet || follows(own, &found) || follows(&found, own));
        match own.and_then(|own| Some((union(&own.series, &found.series)?, own))) {
            Some((series, own)) => {
                own.series = series;
                own.sheet = subject;
            }
            None => joined.push(found),
        }
    }
    joined
}

/// The values of both, if no period has two.
fn union(a: &Series, b: &Series) -> Option<Series> {
    let (early, late) = if a.start.index <= b.start.index { (a, b) } else { (b, a) };
    let (offset, mut values) = (late.start.since(early.start)?, early.values.clone());
    let length = Some(values.len().max(offset + late.values.len())).filter(|&length| length <= Series::LONGEST)?;
    values.resize(length, f64::NAN);
    for (place, &value) in values[offset..].iter_mut().zip(&late.values).filter(|(_, value)| !value.is_nan()) {
        *place = place.is_nan().then_some(value)?;
    }
    Some(Series { values, ..early.clone() })
}

/// The series that share a name with one whose `qualifier` differs, each with its own.
fn clashes(all: &[Found], qualifier: impl Fn(&Found) -> Option<String>) -> Vec<(usize, String)> {
    let mut namesakes: HashMap<&[String], Vec<usize>> = HashMap::new();
    all.iter().enumerate().for_each(|(index, found)| namesakes.entry(&found.parts).or_default().push(index));
    let differ = |same: &Vec<usize>| same[1..].iter().any(|&index| qualifier(&all[index]) != qualifier(&all[same[0]]));
    namesakes
        .into_values()
        .filter(differ)
        .flatten()
        .filter_map(|index| Some((index, qualifier(&all[index])?)))
        .collect()
}
