//! A job that follows its inputs: whenever they change, it is asked again.

use std::sync::Arc;

use costcast::jobs::Job;
use costcast::wire::{Reply, Request};
use leptos::prelude::*;

use web_sys::Blob;

use super::pool::{Status, Ticket};

pub(in crate::app) struct Task<T: Send + Sync + 'static> {
    ticket: Memo<Option<Ticket>>,
    output: Memo<Option<Arc<T>>>,
}

impl<T: Send + Sync> Clone for Task<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Task<T> {}

impl<T: Send + Sync> Task<T> {
    /// Runs whatever job `request` currently describes.
    pub(in crate::app) fn new<J: Job<Output = T> + Into<Request>>(
        request: impl Fn() -> Option<J> + Send + Sync + 'static,
    ) -> Self {
        Self::with_file(move || Some((request()?, None)))
    }

    /// The same, for a job that reads a file.
    pub(in crate::app) fn with_file<J: Job<Output = T> + Into<Request>>(
        request: impl Fn() -> Option<(J, Option<Blob>)> + Send + Sync + 'static,
    ) -> Self {
        Self::of::<J>(Memo::new(move |_| request().map(|(job, file)| Ticket::new(job.into(), file))))
    }

    /// A job that needs this one's result. It waits, with its last result, while this one works.
    pub(in crate::app) fn then<J: Job<Output: Send + Sync> + Into<Request>>(
        self,
        request: impl Fn(&T) -> Option<J> + Send + Sync + 'static,
    ) -> Task<J::Output> {
        Task::of::<J>(Memo::new_owning(move |last: Option<Option<Ticket>>| match self.is_working() {
            true => (last.flatten(), false),
            false => (self.output().and_then(|output| request(&output)).map(|job| Ticket::new(job.into(), None)), true),
        }))
    }

    fn of<J: Job<Output = T>>(ticket: Memo<Option<Ticket>>) -> Self {
        let read = move |previous: Option<&Option<Arc<T>>>| match ticket.read().as_ref()?.status.get() {
            Status::Done(bytes) => Reply::output::<J>(&bytes).ok().map(Arc::new),
            // The old result stays, dimmed, so that the page does not jump during a quick refit.
            Status::Working(_) => previous?.clone(),
            Status::Failed(_) | Status::Cancelled => None,
        };
        Self { ticket, output: Memo::new_with_compare(read, |old, new| address(old) != address(new)) }
    }

    pub(in crate::app) fn status(self) -> Option<Status> {
        self.ticket.read().as_ref().map(|ticket| ticket.status.get())
    }

    pub(in crate::app) fn is_working(self) -> bool {
        matches!(self.status(), Some(Status::Working(_)))
    }

    /// The latest result, which is the previous one while the job [is working](Self::is_working).
    pub(in crate::app) fn output(self) -> Option<Arc<T>> {
        self.output.get()
    }

    /// Something worked out from the latest result.
    pub(in crate::app) fn derive<U>(self, work_out: impl Fn(&T) -> Option<U> + Send + Sync + 'static) -> Memo<Option<U>>
    where
        U: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| work_out(&*self.output()?))
    }

    pub(in crate::app) fn cancel(self) {
        self.ticket.read_untracked().as_ref().map(Ticket::cancel);
    }

    pub(in crate::app) fn restart(self) {
        self.ticket.read_untracked().as_ref().map(Ticket::restart);
    }
}

/// Results are told apart by where they are, which is cheaper than by what they hold.
fn address<T>(output: Option<&Option<Arc<T>>>) -> Option<*const T> {
    output?.as_ref().map(Arc::as_ptr)
}
