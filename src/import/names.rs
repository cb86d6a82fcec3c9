//! Giving each series a name of its own.

use std::collections::HashMap;

use crate::series::Series;

/// A series, and the parts of its name.
pub(super) struct Found {
    pub(super) series: Series,
    pub(super) parts: Vec<String>,
    /// Where in its sheet it stands, for when another has the same parts.
    pub(super) section: Option<String>,
    pub(super) sheet: usize,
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
pub(super) fn name_all(all: Vec<Found>, sheets: &[&str]) -> Vec<Series> {
    let mut all = join_instalments(all, sheets);
    let sheet = |found: &Found| Some(sheets[found.sheet].to_owned());
    if !clashes(&all, sheet).is_empty() {
        all.iter_mut().for_each(|found| found.parts.extend(sheet(found)));
    }
    let frequency = |found: &Found| Some(found.series.frequency().to_string());
    clashes(&all, frequency).into_iter().for_each(|(index, text)| all[index].parts.push(text));
    clashes(&all, |found| found.section.clone()).into_iter().for_each(|(index, text)| all[index].parts.insert(0, text));
    let mut names = Names::default();
    all.into_iter().map(|found| Series { name: names.claim(&found.parts.join(" · ")), ..found.series }).collect()
}

/// Joins namesakes that follow on from one another, on one sheet or on sheets named for years.
fn join_instalments(all: Vec<Found>, sheets: &[&str]) -> Vec<Found> {
    let (mut joined, mut places) = (Vec::<Found>::new(), HashMap::new());
    for found in all {
        let sheet = Some(found.sheet).filter(|&sheet| super::label::parse(sheets[sheet]).is_none());
        let place = *places.entry((found.parts.clone(), sheet, found.series.frequency())).or_insert(joined.len());
        let is_short = |own: &&mut Found| own.series.values.len() + found.series.values.len() <= Series::LONGEST;
        match joined.get_mut(place).filter(is_short).map(|own| &mut own.series) {
            Some(own) if own.end().after(1) == found.series.start => own.values.extend(found.series.values),
            Some(own) if found.series.end().after(1) == own.start => {
                *own = Series { values: [&found.series.values[..], &own.values].concat(), ..found.series }
            }
            _ => joined.push(found),
        }
    }
    joined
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
