//! The user's work: series, and the models and settings of each. Results are never kept, as they follow from these.

mod entry;
mod studies;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use entry::{Entry, Lens, Test};

use crate::import::{Reading, unique_name};

use crate::models::{Level, inputs};
use crate::series::{Frequency, Period, Series};

/// Identifies a series within a project, or a model within a series.
pub type Id = usize;

/// Everything that is open.
#[derive(Clone, Debug, Default)]
pub struct Project {
    /// The series, in the order that they were added.
    pub entries: Vec<Entry>,
    /// The series being worked on.
    pub current: Id,
    /// The one interval level to show, instead of the usual two.
    pub level: Option<Level>,
    last_id: Id,
}

/// Where some series came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// The file's name.
    pub name: String,
    /// Who to credit, if anyone.
    pub credit: Option<String>,
    /// How it was read.
    pub notes: Vec<String>,
    /// What could not be read.
    pub warnings: Vec<String>,
}

impl Project {
    /// Adds a file's series and turns to the first. A later edition of one that is here replaces it, and keeps its
    /// models. Returns how many were changed in that way.
    pub fn add(&mut self, name: &str, credit: Option<&str>, reading: Reading) -> usize {
        let Reading { series, notes, warnings } = reading;
        let source = Arc::new(Source { name: name.into(), credit: credit.map(str::to_owned), notes, warnings });
        let mut names: HashSet<String> = self.entries.iter().map(|entry| entry.series.name.clone()).collect();
        let (mut added, mut updated) = (Vec::new(), 0);
        for series in series {
            let earlier = names
                .contains(&series.name)
                .then(|| self.entries.iter().position(|entry| entry.is_updated_by(&series)));
            if let Some(earlier) = earlier.flatten().map(|index| self.entries.remove(index)) {
                updated += usize::from(*earlier.series != series);
                added.push(Entry { series: Arc::new(series), source: source.clone(), ..earlier });
            } else {
                let name = unique_name(&series.name, |name| names.contains(name));
                names.insert(name.clone());
                self.last_id += 1;
                added.push(Entry::new(self.last_id, Series { name, ..series }, source.clone()));
            }
        }
        self.current = added.first().map_or(self.current, |entry| entry.id);
        self.entries.append(&mut added);
        self.refresh_inputs();
        updated
    }

    /// The series with this identity.
    pub fn entry(&self, id: Id) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    /// Changes the series with this identity.
    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut Entry)) {
        self.entries.iter_mut().find(|entry| entry.id == id).map(change);
    }

    /// Removes the series that match, also as inputs of the others.
    pub fn remove(&mut self, matches: impl Fn(&Entry) -> bool) {
        let gone: HashSet<String> =
            self.entries.extract_if(.., |entry| matches(entry)).map(|entry| entry.series.name.clone()).collect();
        for (_, spec) in self.entries.iter_mut().flat_map(|entry| &mut entry.models) {
            spec.inputs.retain(|input| input.values().is_none_or(|series| !gone.contains(&series.name)));
        }
        if self.entry(self.current).is_none() {
            self.current = self.entries.first().map_or(0, |entry| entry.id);
        }
    }

    /// Gives a file's undated series a season length.
    pub fn set_season(&mut self, source: &Arc<Source>, season: usize) {
        let frequency = Frequency::Undated(season);
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| Arc::ptr_eq(&entry.source, source) && !entry.series.frequency().is_dated())
        {
            if entry.horizon == entry.series.frequency().default_horizon() {
                entry.horizon = frequency.default_horizon();
            }
            Arc::make_mut(&mut entry.series).start.frequency = frequency;
            entry.lens.differencing.seasonal = 0;
            entry.cutoff = entry.cutoff.map(|cutoff| Period { frequency, ..cutoff });
            entry.test.cutoff = None;
        }
        self.refresh_inputs();
    }

    /// Points each input at the present edition of its series.
    fn refresh_inputs(&mut self) {
        let editions: HashMap<String, Arc<Series>> =
            self.entries.iter().map(|entry| (entry.series.name.clone(), entry.series.clone())).collect();
        for entry in &mut self.entries {
            for input in entry.models.iter_mut().flat_map(|(_, spec)| &mut spec.inputs) {
                match &mut input.source {
                    inputs::Source::Series(series) => *series = editions.get(&series.name).unwrap_or(series).clone(),
                    inputs::Source::Event(_, period) => period.frequency = entry.series.frequency(),
                }
            }
        }
    }

    /// Every series with the same kind of periods as this one, itself included.
    pub fn kin(&self, id: Id) -> impl Iterator<Item = &Entry> {
        let frequency = self.entry(id).map(|entry| entry.series.frequency());
        self.entries.iter().filter(move |entry| Some(entry.series.frequency()) == frequency)
    }

    /// The others among those, which could be its inputs.
    pub fn peers(&self, id: Id) -> impl Iterator<Item = &Entry> {
        self.kin(id).filter(move |entry| entry.id != id)
    }

    /// The level that a finding quotes.
    pub fn widest_level(&self) -> Level {
        self.level.unwrap_or(Level::USUAL[1])
    }

    /// The interval levels to show, narrowest first.
    pub fn levels(&self) -> Vec<Level> {
        self.level.map_or(Level::USUAL.to_vec(), |level| vec![level])
    }
}
