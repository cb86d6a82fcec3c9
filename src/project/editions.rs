//! Adding a file's series, and recognising those that are later editions of series already here.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Id, Origin, Project, Source};
use crate::notation::significant;
use crate::numeric::sample::quantile;
use crate::report::{Cell, Table, decimals_of};
use crate::series::{Period, Series};
use crate::{Error, Result};

/// Seasonal adjustment and rounding move most values of a later edition by less than this share.
const SLIGHT: f64 = 0.004;
/// Fewer values than this could agree so closely by chance.
const FEWEST_ALIKE: usize = 8;

/// What a later edition changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// The periods that gained a value.
    pub added: Vec<Period>,
    /// The periods whose value changed, each with the old one.
    pub revised: Vec<(Period, f64)>,
    /// The factor by which the whole series was rebased, if it was.
    pub rebased: Option<f64>,
}

/// The usual ratio of `later` to `earlier`, and how far the ratios usually are from it.
fn agreement(earlier: &Series, later: &Series) -> Option<(f64, f64)> {
    let (old, new) = earlier.overlap(later);
    let ratios: Vec<f64> = old.iter().zip(new).filter(|(old, _)| **old != 0.0).map(|(old, new)| new / old).collect();
    let ratio = quantile(&ratios, 0.5).filter(|&ratio| ratio > 0.0 && ratios.len() >= FEWEST_ALIKE)?;
    Some((ratio, quantile(&ratios.iter().map(|own| (own / ratio - 1.0).abs()).collect::<Vec<_>>(), 0.75)?))
}

impl Entry {
    fn name_in_file(&self) -> Option<&str> {
        if let Origin::File { name, .. } = &self.origin { Some(name) } else { None }
    }

    /// Whether `later` reaches as far, and mostly has the same values or has them all in proportion.
    fn is_updated_by(&self, later: &Series) -> bool {
        let (old, new) = self.series.overlap(later);
        let same = old.iter().zip(&new).filter(|(old, new)| old == new).count();
        let is_proportional = || agreement(&self.series, later).is_some_and(|(_, spread)| spread < SLIGHT);
        let is_typed = |period: Period| matches!(&self.origin, Origin::File { corrected, .. } if corrected.contains(&(period, None)));
        let end = self.series.observations().filter(|&(period, _)| !is_typed(period)).last();
        end.is_some_and(|(end, _)| later.end().index >= end.index) && (2 * same > old.len() || is_proportional())
    }

    /// Takes a later edition. Earlier history that it lacks is kept, as are corrections to values that it repeats.
    fn update_to(&mut self, later: &Series) -> Result<()> {
        let old = self.series.clone();
        let rebased = agreement(&old, later).map(|(ratio, _)| ratio).filter(|ratio| (ratio - 1.0).abs() > 5.0 * SLIGHT);
        let factor = rebased.unwrap_or(1.0);
        let history = old.values.iter().take(later.start.since(old.start).unwrap_or(0)).map(|value| value * factor);
        let mut values: Vec<f64> = history.collect();
        values.resize(later.start.since(old.start).unwrap_or(0), f64::NAN);
        let start = if values.is_empty() { later.start } else { old.start };
        let mut new = Series { name: old.name.clone(), start, values: [values, later.values.clone()].concat() };
        Error::require_within("The number of periods", new.values.len(), 1, Series::LONGEST)?;
        if let Origin::File { corrected, name } = &mut self.origin {
            name.clone_from(&later.name);
            corrected.retain(|&(period, original)| period.index < later.start.index || later.at(period) == original);
            for &(period, _) in corrected.iter() {
                new = new.with_value(period, old.at(period).map_or(f64::NAN, |value| value * factor))?;
            }
        }
        let tolerance = if rebased.is_some() { SLIGHT } else { 0.0 };
        let is_revised = |&(period, value): &(Period, f64)| {
            new.at(period).is_none_or(|now| (now - value * factor).abs() > tolerance * now.abs())
        };
        if new != *old {
            self.update = Some(Update {
                added: new
                    .observations()
                    .map(|(period, _)| period)
                    .filter(|&period| old.at(period).is_none())
                    .collect(),
                revised: old.observations().filter(is_revised).collect(),
                rebased,
            });
        }
        self.series = Arc::new(new);
        Ok(())
    }

    /// What the last update revised, if anything.
    pub fn revisions(&self) -> Option<Table> {
        let (update, decimals) = (self.update.as_ref()?, decimals_of(&self.series.values));
        let row = |&(period, old): &(Period, f64)| {
            vec![Cell::text(period), Cell::Fixed(old, decimals), Cell::fixed(self.series.at(period), decimals)]
        };
        (!update.revised.is_empty())
            .then(|| Table::new("Revised values", &["Period", "Was", "Now"], update.revised.iter().rev().map(row)))
    }
}

impl Update {
    /// "Added 2026Q3. Revised 2 values, 2026Q1 to 2026Q2."
    pub fn words(&self) -> String {
        let span = |verb: &str, periods: &[Period]| match periods {
            [] => None,
            [only] => Some(format!("{verb} {only}.")),
            [first, .., last] => Some(format!("{verb} {} values, {first} to {last}.", periods.len())),
        };
        let revised: Vec<Period> = self.revised.iter().map(|&(period, _)| period).collect();
        let rebased = self.rebased.map(|factor| format!("Rebased by a factor of {}.", significant(factor, 4)));
        [span("Added", &self.added), span("Revised", &revised), rebased]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Project {
    /// Adds some of a file's series. A later edition of one that is here updates it, and keeps its models. Returns how
    /// many were changed in that way.
    ///
    /// After an error the project may hold part of the change, so make it on a copy.
    pub fn add<'a>(&mut self, source: Source, all: impl IntoIterator<Item = &'a Series>) -> Result<usize> {
        let (mut names, mut first, mut updated) = (self.names(), None, 0);
        let mut namesakes: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, entry) in self.entries.iter().enumerate() {
            entry.name_in_file().into_iter().for_each(|name| namesakes.entry(name.into()).or_default().push(place));
        }
        for series in all.into_iter().take(2 * Self::MOST_SERIES) {
            let mut places = namesakes.get(&series.name).into_iter().flatten().copied();
            let id = match places.find(|&place| self.entries[place].is_updated_by(series)) {
                Some(place) => {
                    let (before, entry) = (self.entries[place].series.clone(), &mut self.entries[place]);
                    entry.update_to(series)?;
                    entry.source = source.id;
                    updated += usize::from(before != entry.series);
                    entry.id
                }
                None => self.push(
                    Series { name: names.claim(&series.name), ..series.clone() },
                    source.id,
                    Origin::file(&series.name),
                ),
            };
            first = first.filter(|_| id != self.current).or(Some(id));
        }
        self.turn_to(first.unwrap_or(self.current));
        match self.sources.iter_mut().find(|own| own.id == source.id) {
            Some(own) => *own = source,
            None => self.sources.push(source),
        }
        self.settle();
        self.require_room().map(|()| updated)
    }

    /// The series of a file that are later editions of series here, or the same ones again.
    pub fn recognised<'a>(&self, all: &'a [Series]) -> impl Iterator<Item = &'a Series> {
        let known: HashSet<&str> = self.entries.iter().filter_map(Entry::name_in_file).collect();
        let updates = |series: &Series| {
            self.entries.iter().any(|entry| entry.name_in_file() == Some(&series.name) && entry.is_updated_by(series))
        };
        all.iter().filter(move |series| known.contains(series.name.as_str()) && updates(series))
    }

    /// The names in a file of the series that were taken from it.
    pub fn taken_from(&self, source: u64) -> HashSet<&str> {
        self.entries.iter().filter(|entry| entry.source == source).filter_map(Entry::name_in_file).collect()
    }

    /// Forgets how a file was first read, before it is [added](Self::add) again. A series that has been worked on takes
    /// its values from `all` if it is there, and otherwise stays.
    pub fn unread(&mut self, source: u64, all: &[Series]) {
        let parents: HashSet<Id> = self.entries.iter().flat_map(|entry| entry.origin.parents()).collect();
        let specs = self.entries.iter().flat_map(|entry| &entry.models);
        let inputs: HashSet<String> = specs.flat_map(|(_, spec)| &spec.inputs).map(|input| input.name()).collect();
        let is_needed =
            |entry: &Entry| entry.is_worked_on() || parents.contains(&entry.id) || inputs.contains(&entry.series.name);
        self.entries.retain(|entry| entry.source != source || is_needed(entry));
        for entry in self.entries.iter_mut().filter(|entry| entry.source == source && entry.update.is_none()) {
            let is_same = |series: &&Series| {
                entry.name_in_file() == Some(&series.name) && series.frequency() == entry.series.frequency()
            };
            if let Some(series) = all
                .iter()
                .find(is_same)
                .filter(|series| !entry.is_updated_by(series) || entry.origin == Origin::file(&series.name))
            {
                entry.series = Arc::new(Series { name: entry.series.name.clone(), ..series.clone() });
                entry.origin = Origin::file(&series.name);
            }
        }
    }

    /// An earlier series that had the same name in another file, and was not recognised as the same.
    pub fn namesake(&self, id: Id) -> Option<&Entry> {
        let later = self.entry(id).filter(|entry| entry.name_in_file().is_some_and(|name| !name.is_empty()))?;
        self.peers(id)
            .find(|entry| entry.id < id && entry.source != later.source && entry.name_in_file() == later.name_in_file())
    }

    /// Has one series update another, though it was not recognised as a later edition, and removes it.
    pub fn supersede(&mut self, earlier: Id, later: Id) -> Result<()> {
        let (Some(place), Some(later)) = (self.place(earlier), self.entry(later).cloned()) else { return Ok(()) };
        let name = later.name_in_file().unwrap_or_default().to_owned();
        self.entries[place].update_to(&Series { name, ..Series::clone(&later.series) })?;
        self.entries[place].source = later.source;
        self.remove(|entry| entry.id == later.id);
        self.turn_to(earlier);
        Ok(())
    }
}
