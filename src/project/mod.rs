//! The user's work: series, and the models and settings of each. Results are never kept, as they follow from these.

use std::collections::HashSet;
use std::sync::Arc;

use crate::import::{Reading, unique_name};
use crate::jobs::Analyse;
use crate::models::{Level, ModelSpec};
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

/// One series and the work on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its identity.
    pub id: Id,
    /// Its values.
    pub series: Arc<Series>,
    /// Where it came from.
    pub source: Arc<Source>,
    /// Its models. There is always one.
    pub models: Vec<(Id, ModelSpec)>,
    /// The model being looked at, which also makes the forecast.
    pub selected: Id,
    /// The last period that models are trained on when they are tested.
    pub cutoff: Option<Period>,
    /// The number of periods to forecast.
    pub horizon: usize,
}

impl Project {
    /// Adds a file's series and turns to the first. One that is already here, unchanged, keeps its models.
    pub fn add(&mut self, name: &str, credit: Option<&str>, reading: Reading) {
        let Reading { series, notes, warnings } = reading;
        let source = Arc::new(Source { name: name.into(), credit: credit.map(str::to_owned), notes, warnings });
        let mut names: HashSet<String> = self.entries.iter().map(|entry| entry.series.name.clone()).collect();
        let mut first = None;
        for series in series {
            let known = names.contains(&series.name).then(|| self.entries.iter().find(|entry| *entry.series == series));
            let id = known.flatten().map(|entry| entry.id).unwrap_or_else(|| {
                let name = unique_name(&series.name, |name| names.contains(name));
                names.insert(name.clone());
                self.last_id += 1;
                self.entries.push(Entry::new(self.last_id, Series { name, ..series }, source.clone()));
                self.last_id
            });
            first.get_or_insert(id);
        }
        self.current = first.unwrap_or(self.current);
    }

    /// The series with this identity.
    pub fn entry(&self, id: Id) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    /// Changes the series with this identity.
    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut Entry)) {
        self.entries.iter_mut().find(|entry| entry.id == id).map(change);
    }

    /// Removes the series that match.
    pub fn remove(&mut self, matches: impl Fn(&Entry) -> bool) {
        self.entries.retain(|entry| !matches(entry));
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
            entry.cutoff = entry.cutoff.map(|cutoff| Period { frequency, ..cutoff });
        }
    }

    /// The interval levels to show, narrowest first.
    pub fn levels(&self) -> Vec<Level> {
        self.level.map_or(Level::USUAL.to_vec(), |level| vec![level])
    }
}

impl Entry {
    fn new(id: Id, series: Series, source: Arc<Source>) -> Self {
        let horizon = series.frequency().default_horizon();
        Self {
            id,
            series: Arc::new(series),
            source,
            models: vec![(0, ModelSpec::default())],
            selected: 0,
            cutoff: None,
            horizon,
        }
    }

    /// The model with this identity.
    pub fn model(&self, id: Id) -> Option<&ModelSpec> {
        self.models.iter().find(|(own, _)| *own == id).map(|(_, spec)| spec)
    }

    /// Changes the model with this identity.
    pub fn edit_model(&mut self, id: Id, change: impl FnOnce(&mut ModelSpec)) {
        if let Some((_, spec)) = self.models.iter_mut().find(|(own, _)| *own == id) {
            change(spec);
        }
    }

    /// Adds a model and selects it.
    pub fn add_model(&mut self, spec: ModelSpec) {
        self.selected = self.models.last().map_or(0, |(id, _)| id + 1);
        self.models.push((self.selected, spec));
    }

    /// Removes a model, unless it is the only one.
    pub fn remove_model(&mut self, id: Id) {
        if self.models.len() > 1 {
            self.models.retain(|(own, _)| *own != id);
        }
        if self.model(self.selected).is_none() {
            self.selected = self.models[0].0;
        }
    }

    /// The job that forecasts with a model, from all the data.
    pub fn forecast(&self, model: Id) -> Option<Analyse> {
        Some(Analyse {
            series: self.series.clone(),
            spec: self.model(model)?.clone(),
            cutoff: None,
            horizon: self.horizon,
        })
    }

    /// The job that checks a model, trained up to the cut-off.
    pub fn check(&self, model: Id) -> Option<Analyse> {
        Some(Analyse { cutoff: self.cutoff, ..self.forecast(model)? })
    }
}
