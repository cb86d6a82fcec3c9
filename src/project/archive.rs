//! The results that a project has shown, by the requests that gave them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Id, Project};
use crate::Result;
use crate::import::Names;
use crate::jobs::Job;
use crate::wire::{Reply, Request, encode};

/// Encoded results by their encoded requests. A result stands for as long as its request stays the same.
#[derive(Clone, Debug, Default)]
pub struct Archive(HashMap<Vec<u8>, Arc<Vec<u8>>>);

/// What a result is of. Unlike a request's encoding, this means the same in every release.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Subject {
    /// A series' forecast by one of its models.
    Forecast(Id, Id),
    /// That model up to the cut-off.
    Check(Id, Id),
    /// The forecast that a series' budget uses.
    Budget(Id),
    /// The back-test of the model with this label.
    Track(Id, String),
    /// One part of the study.
    Study(usize),
}

impl Archive {
    /// The result of an encoded request.
    pub fn get(&self, request: &[u8]) -> Option<Arc<Vec<u8>>> {
        self.0.get(request).cloned()
    }

    /// Keeps a result.
    pub fn insert(&mut self, request: Vec<u8>, output: Arc<Vec<u8>>) {
        self.0.insert(request, output);
    }

    /// A job's result: the one kept, or else a new one, which is then kept.
    pub fn answer<J: Job + Clone + Into<Request>>(&mut self, job: &J) -> Result<J::Output> {
        let request = job.clone().into().encode();
        if let Some(output) = self.get(&request) {
            return Reply::output::<J>(&output);
        }
        let output = job.run(&|_| ())?;
        self.insert(request, encode(&output).into());
        Ok(output)
    }

    /// Forgets the results that a project no longer asks for.
    #[inline]
    pub fn trim_to(&mut self, project: &Project) {
        let wanted: HashSet<Vec<u8>> = project.requests().into_iter().map(|(_, request)| request.encode()).collect();
        self.0.retain(|request, _| wanted.contains(request));
    }
}

impl Project {
    /// Every request whose result is worth keeping: those that search or estimate, for the series that were visited.
    pub(super) fn requests(&self) -> Vec<(Subject, Request)> {
        let mut all = Vec::new();
        for entry in self.entries.iter().filter(|entry| entry.is_visited) {
            let (id, mut labels) = (entry.id, Names::default());
            for &(model, _) in &entry.models {
                all.extend(entry.forecast(model).map(|job| (Subject::Forecast(id, model), job.into())));
                all.extend(entry.check(model).map(|job| (Subject::Check(id, model), job.into())));
            }
            all.extend(entry.budget_forecast().and_then(Result::ok).map(|job| (Subject::Budget(id), job.into())));
            let mut replays = entry.replays(entry.models.iter().map(|(_, spec)| spec.clone()).collect());
            replays.extend(entry.track_record().into_iter().filter(|job| !replays.contains(job)).collect::<Vec<_>>());
            all.extend(
                replays.into_iter().map(|job| (Subject::Track(id, labels.claim(&job.spec.label())), job.into())),
            );
        }
        let parts = self.study.iter().flat_map(|study| study.parts().unwrap_or_default());
        all.extend(parts.enumerate().map(|(place, part)| (Subject::Study(place), part.into())));
        all
    }
}
