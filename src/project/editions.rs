//! Adding a file's series, and recognising those that are later editions of series already here.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Id, Origin, Project, Source};
use crate::notation::{fixed, list, significant};
use crate::numeric::sample::quantile;
use crate::report::{Cell, Table, decimals_of};
use crate::series::{Period, Series};
use crate::{Error, Result};

/// Seasonal adjustment and rounding move most values of a later edition by less than this share.
const SLIGHT: f64 = 0.004;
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

/// The usual ratio of `later` to `earlier`, if at least `fewest` periods share it closely.
fn proportion(earlier: &Series, later: &Series, fewest: usize) -> Option<f64> {
    let (old, new) = earlier.overlap(later);
    let ratios: Vec<f64> = old.iter().zip(new).filter(|(old, _)| **old != 0.0).map(|(old, new)| new / old).collect();
    let ratio = quantile(&ratios, 0.5).filter(|&ratio| ratio > 0.0 && ratios.len() >= fewest)?;
    let spread = quantile(&ratios.iter().map(|own| (own / ratio - 1.0).abs()).collect::<Vec<_>>(), 0.75)?;
    (spread < SLIGHT).then_some(ratio)
}

impl Entry {
    fn name_in_file(&self) -> Option<&str> {
        if let Origin::File { name, .. } = &self.origin { Some(name) } else { None }
    }

    /// Whether `later` reaches as far, and mostly has the same values or nearly so. Values in some other proportion may
    /// be a rebasing or another region's, so the user is asked.
    fn is_updated_by(&self, later: &Series) -> bool {
        let (old, new) = self.series.overlap(later);
        let same = old.iter().zip(&new).filter(|(old, new)| old == new).count();
        let is_near = || proportion(&self.series, later, 8).is_some_and(|ratio| (ratio - 1.0).abs() < SLIGHT);
        let is_typed = |period: Period| matches!(&self.origin, Origin::File { corrected, .. } if corrected.contains(&(period, None)));
        let end = self.series.observations().filter(|&(period, _)| !is_typed(period)).last();
        end.is_some_and(|(end, _)| later.end().index >= end.index) && (2 * same > old.len() || is_near())
    }

    fn is_from(&self, source: u64, series: &Series) -> bool {
        self.source == source && self.series.frequency() == series.frequency()
    }

    /// Takes a later edition. Earlier history that it lacks is kept, as are corrections to values that it repeats.
    fn update_to(&mut self, later: &Series) -> Result<()> {
        let old = self.series.clone();
        let rebased = proportion(&old, later, 2).filter(|ratio| (ratio - 1.0).abs() > 5.0 * SLIGHT);
        let (factor, tolerance) = rebased.map_or((1.0, 0.0), |factor| (factor, SLIGHT));
        let is_same = |old: f64, new: f64| (new - old * factor).abs() <= tolerance * new.abs();
        let history = old.values.iter().take(later.start.since(old.start).unwrap_or(0)).map(|value| value * factor);
        let mut values: Vec<f64> = history.collect();
        values.resize(later.start.since(old.start).unwrap_or(0), f64::NAN);
        let start = if values.is_empty() { later.start } else { old.start };
        let mut new = Series { name: old.name.clone(), start, values: [values, later.values.clone()].concat() };
        Error::require_within("The number of periods", new.values.len(), 1, Series::LONGEST)?;
        if let Origin::File { corrected, name } = &mut self.origin {
            name.clone_from(&later.name);
            corrected.retain_mut(|(period, original)| {
                let (was, now) = (*original, later.at(*period));
                *original = now.or(was.map(|was| was * factor));
                period.index < later.start.index || was.zip(now).map_or(was == now, |(was, now)| is_same(was, now))
            });
            for &(period, _) in corrected.iter() {
                new = new.with_value(period, old.at(period).map_or(f64::NAN, |value| value * factor))?;
            }
        }

        let is_revised = |&(period, value): &(Period, f64)| new.at(period).is_none_or(|now| !is_same(value, now));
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

    /// What the last update did: "Added 2026Q3. Revised 2026Q2 from 1,110 to 1,090."
    pub fn changes(&self) -> Option<String> {
        let (Update { added, revised, rebased }, decimals) = (self.update.as_ref()?, decimals_of(&self.series.values));
        let added = match added[..] {
            [] => None,
            [only] => Some(format!("Added {only}.")),
            [first, .., last] => Some(format!("Added {} values, {first} to {last}.", added.len())),
        };
        let revision = |&(period, old): &(Period, f64)| {
            let now = self.series.at(period).map_or("a gap".into(), |now| fixed(now, decimals));
            format!("{period} from {} to {now}", fixed(old, decimals))
        };
        let latest = revised
            .iter()
            .rev()
            .take(3)
            .map(revision)
            .chain(revised.get(3).map(|_| format!("{} more", revised.len() - 3)));
        let revised = (!revised.is_empty()).then(|| format!("Revised {}.", list(&latest.collect::<Vec<_>>())));
        let rebased = rebased.map(|factor| format!("Rebased by a factor of {}.", significant(factor, 4)));
        Some([added, revised, rebased].into_iter().flatten().collect::<Vec<_>>().join(" "))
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
            let id = match places.find(|&place| {
                self.entries[place].is_updated_by(series) || self.entries[place].is_from(source.id, series)
            }) {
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
            let (Some(series), Origin::File { corrected, .. }) = (all.iter().find(is_same), &mut entry.origin) else {
                continue;
            };
            let mut values = Series { name: entry.series.name.clone(), ..series.clone() };
            for (period, original) in corrected {
                *original = series.at(*period);
                values = values.with_value(*period, entry.series.at(*period).unwrap_or(f64::NAN)).unwrap_or(values);
            }
            entry.series = Arc::new(values);
        }
    }

    /// The series of a file that had the same name as one in an earlier file, but were not recognised as its later
    /// editions. Each is the earlier one's identity, then its own.
    pub fn namesakes(&self, source: u64) -> Vec<(Id, Id)> {
        let key = |entry| Some((Entry::name_in_file(entry).filter(|name| !name.is_empty())?, entry.series.frequency()));
        let (own, others): (Vec<&Entry>, Vec<&Entry>) = self.entries.iter().partition(|entry| entry.source == source);
        let earlier: HashMap<_, Id> =
            others.into_iter().rev().filter_map(|entry| Some((key(entry)?, entry.id))).collect();
        let pair =
            |entry| Some((*earlier.get(&key(entry)?).filter(|&&id| id < entry.id && !entry.is_apart)?, entry.id));
        own.into_iter().filter_map(pair).collect()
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
