//! Where a series' values come from: a file with the user's corrections, or a recipe on other series.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Id, Project};
use crate::series::{Aggregate, Frequency, Period, Series};
use crate::{Error, Result};

/// How a series came to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// It was read.
    File {
        /// Its name in the file, by which a later download is recognised.
        name: String,
        /// The periods whose values the user has changed, each with the file's own.
        corrected: Vec<(Period, Option<f64>)>,
    },
    /// It is made from the series with this identity, and follows it.
    Derived(Id, Recipe),
}

/// A way to make one series from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    /// At a coarser frequency.
    Convert(Frequency, Aggregate),
    /// Scaled to this value in this period.
    Rebase(Period, f64),
    /// Divided by another series, and multiplied by a number.
    Ratio(Id, f64),
    /// Carried back by an older series.
    Splice(Id),
}

impl Origin {
    pub(super) fn file(name: &str) -> Self {
        Self::File { name: name.into(), corrected: Vec::new() }
    }

    /// The series that it is made from.
    pub(super) fn parents(&self) -> impl Iterator<Item = Id> {
        let (first, second) = match *self {
            Self::File { .. } => (None, None),
            Self::Derived(of, Recipe::Ratio(other, _) | Recipe::Splice(other)) => (Some(of), Some(other)),
            Self::Derived(of, _) => (Some(of), None),
        };
        first.into_iter().chain(second)
    }
}

impl Project {
    /// What a recipe makes of a series, with a name that says so.
    pub fn make(&self, of: Id, recipe: &Recipe) -> Result<Series> {
        let series = |id: Id| {
            self.entry(id).map(|entry| &entry.series).ok_or_else(|| Error::Unfit("Choose another series.".into()))
        };
        let (own, named) = (series(of)?, |made: Series, name: String| Series { name, ..made });
        let name = &own.name;
        Ok(match *recipe {
            Recipe::Convert(frequency, aggregate) => {
                let how = format!("{frequency} {}", aggregate.name()).to_lowercase();
                named(own.converted(frequency, aggregate)?, format!("{name}, {how}"))
            }
            Recipe::Rebase(base, value) => named(own.rebased(base, value)?, format!("{name} ({base} = {value})")),
            Recipe::Ratio(other, factor) => {
                let times = if factor == 1.0 { String::new() } else { format!(" × {factor}") };
                named(own.ratio(series(other)?, factor)?, format!("{name} ÷ {}{times}", series(other)?.name))
            }
            Recipe::Splice(older) => {
                named(own.spliced(series(older)?)?, format!("{name}, carried back by {}", series(older)?.name))
            }
        })
    }

    /// Adds the series that a recipe makes, and turns to it.
    pub fn derive(&mut self, of: Id, recipe: Recipe) -> Result<()> {
        let (made, source) = (self.make(of, &recipe)?, self.entry(of).map_or(0, |entry| entry.source));
        let id =
            self.push(Series { name: self.names().claim(&made.name), ..made }, source, Origin::Derived(of, recipe));
        self.turn_to(id);
        self.require_room()
    }

    /// Changes, adds or clears one value of a series that was read.
    pub fn correct(&mut self, id: Id, period: Period, value: Option<f64>) -> Result<()> {
        let Some(entry) = self.place(id).map(|place| &mut self.entries[place]) else { return Ok(()) };
        let Origin::File { corrected, .. } = &mut entry.origin else {
            return Err(Error::Unfit("This series is made from another. Change the value there.".into()));
        };
        let changed = entry.series.with_value(period, value.unwrap_or(f64::NAN))?;
        if corrected.iter().all(|&(own, _)| own != period) {
            corrected.push((period, entry.series.at(period)));
        }
        corrected.retain(|&(own, original)| changed.at(own) != original);
        entry.series = Arc::new(changed);
        self.settle();
        Ok(())
    }

    /// Makes gaps of a series' zeros.
    pub fn clear_zeros(&mut self, id: Id) -> Result<()> {
        let zeros =
            self.entry(id).into_iter().flat_map(|entry| entry.series.observations()).filter(|&(_, value)| value == 0.0);
        zeros.collect::<Vec<_>>().into_iter().try_for_each(|(period, _)| self.correct(id, period, None))
    }

    /// A series comes after those that it is made from, so one pass does them all. One that can no longer be made keeps
    /// its values as its own.
    pub(super) fn remake_derived(&mut self) {
        for place in 0..self.entries.len() {
            let Origin::Derived(of, recipe) = &self.entries[place].origin else { continue };
            let (made, source) = (self.make(*of, recipe), self.entry(*of).map(|parent| parent.source));
            let entry = &mut self.entries[place];
            match made.map(|made| Series { name: entry.series.name.clone(), ..made }) {
                Ok(made) if made == *entry.series => {}
                Ok(made) => entry.series = Arc::new(made),
                Err(_) => entry.origin = Origin::file(""),
            }
            entry.source = source.unwrap_or(entry.source);
        }
    }
}
