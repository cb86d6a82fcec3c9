//! The worker pool.
//!
//! Jobs are pure, so a request's bytes identify its result. Views that ask the same thing share one job, recent
//! results are reused, and a job that nobody is waiting for is stopped.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use costcast::project::Archive;
use costcast::wire::{Reply, Request};
use costcast::{Error, Progress};
use leptos::prelude::*;

use web_sys::Blob;

use super::thread::Thread;

const MOST_WORKERS: usize = 8;
const REMEMBERED_RESULTS: usize = 32;
/// A request this large is not remembered, and its worker is replaced, as wasm never hands memory back.
const LARGE_REQUEST: usize = 2_000_000;
/// Most jobs end sooner than a new worker would start, so an abandoned one gets this long to finish.
const GRACE: Duration = Duration::from_millis(150);

/// Where a job stands.
#[derive(Clone, PartialEq)]
pub(in crate::app) enum Status {
    Working(Option<Progress>),
    /// A vector, since a large reading would have to be copied to make a slice of it.
    Done(Arc<Vec<u8>>),
    Failed(Error),
    Cancelled,
}

struct Job {
    id: usize,
    request: Vec<u8>,
    /// The file that it reads, if any. A blob reaches a worker without being copied.
    file: Option<Blob>,
    /// Whether its result goes into the archive.
    is_archived: bool,
    status: ArcRwSignal<Status>,
    tickets: usize,
}

impl Job {
    fn is_working(&self) -> bool {
        matches!(*self.status.read_untracked(), Status::Working(_))
    }

    fn is_large(&self) -> bool {
        self.request.len() + self.file.as_ref().map_or(0, |file| file.size() as usize) >= LARGE_REQUEST
    }

    fn is_worth_remembering(&self) -> bool {
        !self.is_large() && matches!(*self.status.read_untracked(), Status::Done(_))
    }
}

struct Seat {
    id: usize,
    thread: Thread,
    job: Option<usize>,
}

#[derive(Default)]
struct Pool {
    jobs: Vec<Job>,
    seats: Vec<Seat>,
    archive: Archive,
    archived: ArcTrigger,
    last_id: usize,
}

thread_local!(static POOL: RefCell<Pool> = RefCell::default());

/// Changes the pool, then starts whatever can now start.
fn with_pool<T>(change: impl FnOnce(&mut Pool) -> T) -> T {
    POOL.with_borrow_mut(|pool| {
        let result = change(pool);
        pool.forget();
        pool.dispatch();
        result
    })
}

/// How many workers there may be. Two at least, so that one long job never blocks the rest.
pub(super) fn capacity() -> usize {
    (window().navigator().hardware_concurrency() as usize).clamp(2, MOST_WORKERS)
}

/// Starts a worker now, so that the first job need not wait for one.
pub(in crate::app) fn warm_up() {
    with_pool(Pool::add_seat);
}

/// Works on the results that the project keeps. They answer a request before any worker is asked.
pub(in crate::app) fn with_archive<T>(work: impl FnOnce(&mut Archive) -> T) -> T {
    POOL.with_borrow_mut(|pool| work(&mut pool.archive))
}

/// Makes the running effect run again whenever the archive gains a result.
pub(in crate::app) fn track_archive() {
    POOL.with_borrow(|pool| pool.archived.clone()).track();
}

impl Pool {
    fn next_id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    fn job(&mut self, id: usize) -> Option<&mut Job> {
        self.jobs.iter_mut().find(|job| job.id == id)
    }

    fn add_seat(&mut self) -> Option<usize> {
        let id = self.next_id();
        let thread = Thread::spawn(move |reply| with_pool(|pool| pool.hear(id, reply))).ok()?;
        self.seats.push(Seat { id, thread, job: None });
        Some(self.seats.len() - 1)
    }

    fn dispatch(&mut self) {
        // The newest request goes first: it is the one that the user has just made.
        for index in (0..self.jobs.len()).rev() {
            let id = self.jobs[index].id;
            if !self.jobs[index].is_working() || self.seats.iter().any(|seat| seat.job == Some(id)) {
                continue;
            }
            let idle = self.seats.iter().position(|seat| seat.job.is_none());
            if idle.is_none() && self.seats.len() >= capacity() {
                return;
            }
            match idle.or_else(|| self.add_seat()) {
                Some(seat)
                    if self.seats[seat]
                        .thread
                        .send(&self.jobs[index].request, self.jobs[index].file.as_ref())
                        .is_ok() =>
                {
                    self.seats[seat].job = Some(id)
                }
                _ => self.jobs[index].status.set(Status::Failed(Error::Crashed)),
            }
        }
    }

    fn hear(&mut self, seat: usize, reply: Reply) {
        let Some(seat) = self.seats.iter().position(|own| own.id == seat) else { return };
        let job = self.jobs.iter().find(|job| Some(job.id) == self.seats[seat].job);
        let is_spent = reply == Reply::Finished(Err(Error::Crashed)) || job.is_some_and(Job::is_large);
        let status = match reply {
            Reply::Progress(progress) => Status::Working(Some(progress)),
            Reply::Finished(result) => {
                if is_spent {
                    self.seats.remove(seat);
                } else {
                    self.seats[seat].job = None;
                }
                result.map_or_else(Status::Failed, |output| Status::Done(output.into()))
            }
        };
        if let (Some(job), Status::Done(output)) = (job.filter(|job| job.is_archived), &status) {
            self.archive.insert(job.request.clone(), output.clone());
            self.archived.notify();
        }
        job.inspect(|job| job.status.set(status));
    }

    fn stop(&mut self, id: usize) {
        self.seats.retain(|seat| seat.job != Some(id));
        self.job(id).filter(|job| job.is_working()).inspect(|job| job.status.set(Status::Cancelled));
    }

    /// Drops the jobs that nobody holds, except those still running and the latest results.
    fn forget(&mut self) {
        let is_spare = |job: &Job| job.tickets == 0 && job.is_worth_remembering();
        let mut spare = self.jobs.iter().filter(|job| is_spare(job)).count();
        self.jobs.retain(|job| {
            if is_spare(job) {
                spare -= 1;
                return spare < REMEMBERED_RESULTS;
            }
            job.tickets > 0 || self.seats.iter().any(|seat| seat.job == Some(job.id))
        });
    }
}

/// A claim on a job's result.
pub(super) struct Ticket {
    id: usize,
    pub(super) status: ArcRwSignal<Status>,
}

impl Ticket {
    pub(super) fn new(request: Request, file: Option<Blob>) -> Self {
        let is_archived = matches!(request, Request::Analyse(_) | Request::Replay(_) | Request::Part(_));
        let request = request.encode();
        with_pool(|pool| {
            let kept = pool.archive.get(&request).map(Status::Done);
            let is_same = |job: &Job| {
                job.request == request && kept.as_ref().is_none_or(|kept| *kept == *job.status.read_untracked())
            };
            let known = pool.jobs.iter().position(is_same).map(|index| pool.jobs.remove(index));
            if let Some(Status::Done(output)) =
                known.as_ref().filter(|_| is_archived && kept.is_none()).map(|job| job.status.get_untracked())
            {
                pool.archive.insert(request.clone(), output);
            }
            let status = ArcRwSignal::new(kept.unwrap_or(Status::Working(None)));
            let mut job =
                known.unwrap_or_else(|| Job { id: pool.next_id(), request, file, is_archived, status, tickets: 0 });
            job.tickets += 1;
            let ticket = Self { id: job.id, status: job.status.clone() };
            pool.jobs.push(job);
            ticket
        })
    }

    pub(super) fn cancel(&self) {
        with_pool(|pool| pool.stop(self.id));
    }

    pub(super) fn restart(&self) {
        with_pool(|_| self.status.set(Status::Working(None)));
    }
}

impl PartialEq for Ticket {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let id = self.id;
        with_pool(|pool| pool.job(id).map(|job| job.tickets -= 1));
        let stop_if_abandoned = move |pool: &mut Pool| {
            if pool.job(id).is_some_and(|job| job.tickets == 0) {
                pool.stop(id);
            }
        };
        set_timeout(move || with_pool(stop_if_abandoned), GRACE);
    }
}
