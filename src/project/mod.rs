//! The user's work: series, and the models and settings of each.
//!
//! Results follow from these, but those that have been seen are kept in an [`Archive`] and [saved](file) too, so that a
//! project shows the same numbers in a later release.

mod archive;
mod client_report;
mod editions;
mod entry;
pub mod file;
mod gaps;
pub mod link;
mod origin;
mod studies;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use archive::Archive;
pub use client_report::{Evidence, Letterhead};
pub use editions::Update;
pub use entry::{Entry, Lens, Test};
pub use origin::{Origin, Recipe};

use crate::import::{Names, ReadOptions};
use crate::models::{Level, inputs};
use crate::notation::{fixed, tidy};
use crate::series::{Frequency, Period, Series};
use crate::study::Study;
use crate::{Error, Result};

/// Identifies a series within a project, or a model within a series.
pub type Id = usize;

/// Everything that is open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    /// The user's name for it, which may be empty.
    pub label: String,
    /// What heads its report.
    pub letterhead: Letterhead,
    /// Where its series came from.
    pub sources: Vec<Source>,
    /// The series, in the order that they were added.
    pub entries: Vec<Entry>,
    /// The one interval level to show, instead of the usual two.
    pub level: Option<Level>,
    /// The last study that was run, with its series as they were then.
    pub study: Option<Study>,
    current: Id,
    last_id: Id,
}

/// Where some series came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// What tells it from another file of the same name.
    pub id: u64,
    /// The file's name.
    pub name: String,
    /// Who to credit, if anyone.
    pub credit: Option<String>,
    /// What the user said about reading it.
    pub options: ReadOptions,
    /// How it was read.
    pub notes: Vec<String>,
    /// What could not be read.
    pub warnings: Vec<String>,
}

impl Project {
    /// The most series that a project holds.
    pub const MOST_SERIES: usize = 5000;
    /// The most periods that they span in all.
    const MOST_PERIODS: usize = 1_000_000;

    /// What it is called: the user's name for it, or else its report's or its first file's.
    pub fn name(&self) -> &str {
        let names =
            [Some(&self.label), Some(&self.letterhead.project), self.sources.first().map(|source| &source.name)];
        names.into_iter().flatten().map(|name| name.trim()).find(|name| !name.is_empty()).unwrap_or("New project")
    }

    /// The series being worked on.
    pub fn current(&self) -> Id {
        self.current
    }

    /// Turns to a series.
    pub fn turn_to(&mut self, id: Id) {
        self.current = id;
        self.edit(id, |entry| entry.is_visited = true);
    }

    /// The series with this identity.
    pub fn entry(&self, id: Id) -> Option<&Entry> {
        self.entries.get(self.place(id)?)
    }

    /// Entries are in the order of their identities.
    fn place(&self, id: Id) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok()
    }

    /// The source with this identity.
    pub fn source(&self, id: u64) -> Option<&Source> {
        self.sources.iter().find(|source| source.id == id)
    }

    /// Changes the work on the series with this identity.
    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut Entry)) {
        self.place(id).map(|place| &mut self.entries[place]).map(change);
    }

    fn push(&mut self, series: Series, source: u64, origin: Origin) -> Id {
        self.last_id += 1;
        self.entries.push(Entry::new(self.last_id, series, source, origin));
        self.last_id
    }

    fn names(&self) -> Names {
        self.entries.iter().map(|entry| &entry.series.name).collect()
    }

    fn require_room(&self) -> Result<()> {
        let periods: usize = self.entries.iter().map(|entry| entry.series.values.len()).sum();
        if self.entries.len() <= Self::MOST_SERIES && periods <= Self::MOST_PERIODS {
            return Ok(());
        }
        let [series, periods] = [Self::MOST_SERIES, Self::MOST_PERIODS].map(|limit| fixed(limit as f64, 0));
        Err(Error::File(format!(
            "A project holds up to {series} series and {periods} values. Pick fewer, or start a new project."
        )))
    }

    /// Gives a series another name, also where it is an input.
    pub fn rename(&mut self, id: Id, name: &str) -> Result<()> {
        let (name, Some(old)) = (tidy(name), self.entry(id).map(|entry| entry.series.name.clone())) else {
            return Ok(());
        };
        if name.is_empty() || name != old && self.entries.iter().any(|entry| entry.series.name == name) {
            return Err(Error::Unfit("A series needs a name that no other has.".into()));
        }
        self.edit(id, |entry| Arc::make_mut(&mut entry.series).name.clone_from(&name));
        for entry in &mut self.entries {
            for input in entry.models.iter_mut().flat_map(|(_, spec)| &mut spec.inputs) {
                match &mut input.source {
                    inputs::Source::Series(series) if series.name == old => {
                        Arc::make_mut(series).name.clone_from(&name)
                    }
                    _ => {}
                }
            }
            let assumed = entry.scenarios.iter_mut().flat_map(|scenario| &mut scenario.assumptions);
            assumed.filter(|(input, _)| *input == old).for_each(|(input, _)| input.clone_from(&name));
        }
        self.studied()
            .filter(|series| series.name == old)
            .for_each(|series| Arc::make_mut(series).name.clone_from(&name));
        self.settle();
        Ok(())
    }

    /// Removes the series that match, also as inputs of the others. Those made from them keep their values.
    pub fn remove(&mut self, matches: impl Fn(&Entry) -> bool) {
        let gone: HashSet<String> =
            self.entries.extract_if(.., |entry| matches(entry)).map(|entry| entry.series.name.clone()).collect();
        for (_, spec) in self.entries.iter_mut().flat_map(|entry| &mut entry.models) {
            spec.inputs.retain(|input| input.values().is_none_or(|series| !gone.contains(&series.name)));
        }
        self.settle();
    }

    /// Gives a file's undated series a season length.
    pub fn set_season(&mut self, source: u64, season: usize) {
        let frequency = Frequency::Undated(season);
        for entry in
            self.entries.iter_mut().filter(|entry| entry.source == source && !entry.series.frequency().is_dated())
        {
            if entry.horizon == entry.series.frequency().default_horizon() {
                entry.horizon = frequency.default_horizon();
            }
            Arc::make_mut(&mut entry.series).start.frequency = frequency;
            entry.lens.differencing.seasonal = 0;
            entry.cutoff = entry.cutoff.map(|cutoff| Period { frequency, ..cutoff });
            entry.test.cutoff = None;
        }
        self.settle();
    }

    /// Brings everything that depends on a series' values up to date with them.
    fn settle(&mut self) {
        self.remake_derived();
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
        self.studied().for_each(|series| *series = editions.get(&series.name).unwrap_or(series).clone());
        let used: HashSet<u64> = self.entries.iter().map(|entry| entry.source).collect();
        self.sources.retain(|source| used.contains(&source.id));
        if self.entry(self.current).is_none() {
            self.turn_to(self.entries.first().map_or(0, |entry| entry.id));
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
