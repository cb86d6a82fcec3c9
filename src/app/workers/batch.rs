//! Many jobs of one kind, fed to the pool a few at a time so that it stays free for whatever the user does next.

use std::sync::Arc;

use costcast::jobs::Job;
use costcast::wire::{Reply, Request};
use leptos::prelude::*;

use super::pool::{Status, Ticket, capacity};

/// A job, and its result once it has one.
pub(in crate::app) type Slot<J> = (J, Option<costcast::Result<Arc<<J as Job>::Output>>>);

struct State<J: Job> {
    slots: Vec<Slot<J>>,
    /// The slots still to start, last first.
    waiting: Vec<usize>,
    running: Vec<(usize, Ticket)>,
}

pub(in crate::app) struct Batch<J: Job + 'static> {
    state: StoredValue<State<J>>,
    started: Trigger,
    /// How many jobs are finished and how many there are, while any is still to finish.
    pub(in crate::app) progress: RwSignal<Option<(usize, usize)>>,
}

impl<J: Job> Clone for Batch<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J: Job> Copy for Batch<J> {}

impl<J: Job<Output: Send + Sync> + Into<Request> + Clone + PartialEq + Send + Sync> Batch<J> {
    pub(in crate::app) fn new() -> Self {
        let state = StoredValue::new(State { slots: Vec::new(), waiting: Vec::new(), running: Vec::new() });
        let batch = Self { state, started: Trigger::new(), progress: RwSignal::new(None) };
        Effect::new(move |_| {
            batch.started.track();
            batch.progress.set(state.write_value().advance());
        });
        batch
    }

    /// Starts on `jobs`. One that is the same as last time's in its place keeps its result.
    pub(in crate::app) fn run(self, jobs: Vec<J>) {
        let mut state = self.state.write_value();
        let mut earlier = std::mem::take(&mut state.slots).into_iter();
        let slot = |job: J| {
            let result =
                earlier.next().filter(|(old, _)| *old == job).and_then(|(_, result)| result.filter(Result::is_ok));
            (job, result)
        };
        state.slots = jobs.into_iter().map(slot).collect();
        state.waiting = (0..state.slots.len()).rev().filter(|&index| state.slots[index].1.is_none()).collect();
        state.running.clear();
        self.started.notify();
    }

    /// Stops, keeping the results so far.
    pub(in crate::app) fn cancel(self) {
        self.state.update_value(|state| {
            state.waiting.clear();
            state.running.clear();
        });
        self.started.notify();
    }

    /// Reads the jobs and their results. It is tracked, so a reader runs again with each step of progress.
    pub(in crate::app) fn with<U>(self, read: impl FnOnce(&[Slot<J>]) -> U) -> U {
        self.progress.track();
        read(&self.state.read_value().slots)
    }
}

impl<J: Job + Into<Request> + Clone> State<J> {
    /// Collects what has finished and starts more. Reading each status is what wakes the effect when it changes.
    fn advance(&mut self) -> Option<(usize, usize)> {
        loop {
            self.running.retain(|(index, ticket)| {
                self.slots[*index].1 = match ticket.status.get() {
                    Status::Working(_) => return true,
                    Status::Done(bytes) => Some(Reply::output::<J>(&bytes).map(Arc::new)),
                    Status::Failed(error) => Some(Err(error)),
                    Status::Cancelled => None,
                };
                false
            });
            // Twice the workers, so that each has its next job waiting.
            let Some(index) = self.waiting.pop_if(|_| self.running.len() < 2 * capacity()) else { break };
            self.running.push((index, Ticket::new(self.slots[index].0.clone().into(), None)));
        }
        let left = self.waiting.len() + self.running.len();
        (left > 0).then(|| (self.slots.len() - left, self.slots.len()))
    }
}
