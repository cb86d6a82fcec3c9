//! Saving the open project as it changes, and turning to another.

use std::time::Duration;

use costcast::project::file::{self, Results};
use costcast::project::{Archive, Project, link};
use leptos::prelude::*;
use leptos::{ev, task::spawn_local};
use wasm_bindgen::prelude::*;
use web_sys::BroadcastChannel;

use super::store::{self, Listing, Refused};
use crate::app::browser::{confirm, download, new_id};
use crate::app::steps::Step;
use crate::app::workers::{track_archive, with_archive};
use crate::app::workspace::Workspace;

/// Where a tab remembers its project over a reload.
const TAB_KEY: &str = "costcast-project";
const CHANGED: &str = "changed";
const ERASED: &str = "erased";
/// Saving waits this many times as long as it last took, so that a large project stays quick to work on.
const PATIENCE: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Saving {
    Done,
    Pending,
    Failed,
    /// Another tab has since changed or deleted the project.
    Behind,
}

/// The open project's place in storage.
#[derive(Clone, Copy)]
struct Place {
    id: u64,
    /// The stored revision that this tab last saw, if it has been stored.
    revision: Option<u64>,
    /// The workspace's count of edits at that time.
    edits: usize,
    /// When the work was last saved.
    saved: f64,
}

#[derive(Clone, Copy)]
pub(in crate::app) struct Keeper {
    pub(in crate::app) saving: RwSignal<Saving>,
    /// The stored projects.
    pub(in crate::app) listings: RwSignal<Vec<Listing>>,
    /// Why a project was not opened, or was saved apart.
    pub(in crate::app) notice: RwSignal<Option<String>>,
    /// Whether the last project has been brought back, or there was none.
    pub(in crate::app) is_ready: RwSignal<bool>,
    place: RwSignal<Place>,
    is_writing: StoredValue<bool>,
    is_due: StoredValue<bool>,
    milliseconds: StoredValue<f64>,
    workspace: Workspace,
}

fn tab_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok().flatten()
}

thread_local!(static CHANNEL: Option<BroadcastChannel> = BroadcastChannel::new(TAB_KEY).ok());

/// Tells the other tabs.
fn announce(message: &str) {
    CHANNEL.with(|channel| channel.as_ref().map(|channel| channel.post_message(&message.into())));
}

/// Makes this tab start on an empty project when it is next loaded.
pub(in crate::app) fn forget_tab() {
    tab_storage().map(|storage| storage.set_item(TAB_KEY, &new_id().to_string()));
}

impl Keeper {
    pub(in crate::app) fn provide(workspace: Workspace) -> Self {
        let keeper = Self {
            saving: RwSignal::new(Saving::Done),
            listings: RwSignal::default(),
            notice: RwSignal::new(None),
            is_ready: RwSignal::new(false),
            place: RwSignal::new(Place { id: new_id(), revision: None, edits: 0, saved: 0.0 }),
            is_writing: StoredValue::new(false),
            is_due: StoredValue::new(false),
            milliseconds: StoredValue::new(0.0),
            workspace,
        };
        spawn_local(keeper.resume());
        Effect::watch(move || (workspace.project.track(), track_archive()), move |_, _, _| keeper.schedule(), false);
        window_event_listener(ev::hashchange, move |_| spawn_local(keeper.follow_link()));
        window_event_listener(ev::beforeunload, move |event| {
            if keeper.has_unsaved_work() {
                event.prevent_default();
            }
        });
        let hear = Closure::<dyn Fn(_)>::new(move |event: web_sys::MessageEvent| {
            spawn_local(keeper.hear(event.data().as_string()))
        })
        .into_js_value();
        CHANNEL.with(|channel| channel.as_ref().map(|channel| channel.set_onmessage(Some(hear.unchecked_ref()))));
        provide_context(keeper);
        keeper
    }

    pub(in crate::app) fn get() -> Self {
        expect_context()
    }

    pub(in crate::app) fn is_open(self, id: u64) -> bool {
        self.place.read().id == id
    }

    async fn resume(self) {
        self.refresh().await;
        let own = tab_storage().and_then(|storage| storage.get_item(TAB_KEY).ok()??.parse().ok());
        if let Some(id) = own.or_else(|| self.listings.read_untracked().first().map(|latest| latest.id)) {
            self.open_stored(id).await;
        }
        self.follow_link().await;
        self.is_ready.set(true);
    }

    pub(in crate::app) async fn refresh(self) {
        self.listings.set(store::list().await.unwrap_or_default());
    }

    fn has_unsaved_work(self) -> bool {
        let (place, is_empty) =
            (self.place.get_untracked(), self.workspace.project.read_untracked().entries.is_empty());
        !is_empty && (place.revision.is_none() || place.edits != self.workspace.edits.get_untracked())
    }

    fn is_behind(self) -> bool {
        let Place { id, revision, .. } = self.place.get_untracked();
        revision.is_some()
            && self.listings.read_untracked().iter().all(|own| (own.id, Some(own.revision)) != (id, revision))
    }

    /// Hears from another tab. Erasing there must not leave the work open here.
    async fn hear(self, message: Option<String>) {
        if message.as_deref() == Some(ERASED) {
            self.turn_to(new_id(), None, Default::default());
        }
        self.refresh().await;
        if self.is_behind() && self.saving.get_untracked() == Saving::Done {
            self.saving.set(Saving::Behind);
        }
    }

    /// Opens the project as another tab left it.
    pub(in crate::app) async fn catch_up(self) {
        self.open_stored(self.place.get_untracked().id).await;
    }

    fn schedule(self) {
        if self.has_unsaved_work() && self.saving.get_untracked() == Saving::Done {
            self.saving.set(Saving::Pending);
        }
        if !std::mem::replace(&mut *self.is_due.write_value(), true) {
            let wait = Duration::from_millis((PATIENCE * self.milliseconds.get_value()).min(2000.0) as u64);
            set_timeout(move || spawn_local(self.flush()), wait);
        }
    }

    /// Saves now, after any save that is under way.
    async fn flush(self) {
        while self.is_writing.get_value() {
            let pause = js_sys::Promise::new(&mut |resolve, _| {
                drop(window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, 5))
            });
            let _ = wasm_bindgen_futures::JsFuture::from(pause).await;
        }
        self.is_due.set_value(false);
        self.is_writing.set_value(true);
        let written = self.write().await;
        self.is_writing.set_value(false);
        self.saving.set(match written {
            _ if !self.has_unsaved_work() && self.is_behind() => Saving::Behind,
            _ if !self.has_unsaved_work() => Saving::Done,
            Ok(()) => Saving::Pending,
            Err(Refused) => Saving::Failed,
        });
    }

    async fn write(self) -> Result<(), Refused> {
        let (Place { id, revision, edits: saved_edits, saved }, edits) =
            (self.place.get_untracked(), self.workspace.edits.get_untracked());
        let (started, mut project) = (js_sys::Date::now(), self.workspace.project.get_untracked());
        if project.entries.is_empty() && revision.is_none() {
            return Ok(());
        }
        let text = self.text_of(&project);
        self.milliseconds.set_value(js_sys::Date::now() - started);
        let is_edited = edits != saved_edits;
        let (new, saved) =
            revision.filter(|_| !is_edited).map_or_else(|| (new_id(), started), |revision| (revision, saved));
        let mut listing =
            Listing { id, name: project.name().into(), series: project.entries.len(), saved, revision: new };
        if !store::save(&listing, &text, revision).await? {
            // A tab that has only looked has nothing to add to another's work.
            if !is_edited {
                self.refresh().await;
                return Ok(());
            }
            project.label = format!("{} (copy)", listing.name);
            listing = Listing { id: new_id(), name: project.label.clone(), ..listing };
            store::save(&listing, &self.text_of(&project), None).await?;
            self.workspace.edit(|own| own.label = project.label);
            self.notice.set(Some(format!(
                "Another tab has changed this project, so your changes here are kept apart, as “{}”.",
                listing.name
            )));
        }
        if self.place.get_untracked().id == id {
            self.settle_in(Place { id: listing.id, revision: Some(new), edits, saved });
        }
        announce(CHANGED);
        self.refresh().await;
        Ok(())
    }

    fn text_of(self, project: &Project) -> String {
        with_archive(|archive| {
            archive.trim_to(project);
            file::save(project, archive, Results::All)
        })
    }

    fn settle_in(self, place: Place) {
        self.place.set(place);
        tab_storage().map(|storage| storage.set_item(TAB_KEY, &place.id.to_string()));
    }

    fn turn_to(self, id: u64, stored: Option<&Listing>, (project, archive): (Project, Archive)) {
        with_archive(|own| *own = archive);
        self.workspace.replace(project);
        let (revision, saved) = (stored.map(|own| own.revision), stored.map_or(0.0, |own| own.saved));
        self.settle_in(Place { id, revision, edits: self.workspace.edits.get_untracked(), saved });
        self.notice.set(None);
        self.saving.set(Saving::Done);
    }

    /// Whether the open project is safe to leave, or the user will leave it anyway.
    async fn may_leave(self) -> bool {
        self.flush().await;
        !self.has_unsaved_work()
            || confirm("The open project could not be saved in this browser. Leave it, and lose it?")
    }

    /// Opens a project from outside as a new one, beside those already here.
    pub(in crate::app) async fn receive(self, opened: (Project, Archive)) {
        if self.may_leave().await {
            let step = opened.0.entry(opened.0.current()).map_or(Step::Data, |_| Step::Forecast);
            self.turn_to(new_id(), None, opened);
            step.visit();
            if step == Step::Forecast {
                self.workspace.say("Opened as a new project. Any others are under Projects.");
            }
        }
    }

    pub(in crate::app) async fn open_stored(self, id: u64) {
        if !self.may_leave().await {
            return;
        }
        let Ok(Some((listing, text))) = store::load(id).await else {
            return self.notice.set(
                self.is_ready.get_untracked().then(|| "That project is no longer in this browser's storage.".into()),
            );
        };
        match file::open(text.as_bytes()) {
            Ok(opened) => self.turn_to(id, Some(&listing), opened),
            Err(error) => self.notice.set(Some(format!("“{}” could not be opened. {error}", listing.name))),
        }
    }

    async fn follow_link(self) {
        let Some(fragment) = location().hash().ok().filter(|fragment| fragment.starts_with(link::PREFIX)) else {
            return;
        };
        // The data should not stay in the address, nor open again on a reload.
        let _ = window().history().map(|history| history.replace_state_with_url(&JsValue::NULL, "", Some("#")));
        match link::unpack(&fragment) {
            Ok(opened) => self.receive(opened).await,
            Err(error) => self.notice.set(Some(error.to_string())),
        }
    }

    /// The address of a copy of the open project.
    pub(in crate::app) fn link(self) -> costcast::Result<String> {
        let fragment = with_archive(|archive| link::pack(&self.workspace.project.read_untracked(), archive))?;
        Ok(location().href().unwrap_or_default().split('#').take(1).chain([fragment.as_str()]).collect())
    }

    pub(in crate::app) fn download(self) {
        let project = self.workspace.project.read_untracked();
        download(project.name(), file::EXTENSION, self.text_of(&project).as_bytes());
    }

    /// Downloads a stored project as it is, even if it does not open here.
    pub(in crate::app) async fn download_stored(self, id: u64) {
        if let Ok(Some((listing, text))) = store::load(id).await {
            download(&listing.name, file::EXTENSION, text.as_bytes());
        }
    }

    pub(in crate::app) async fn delete(self, id: u64) {
        self.flush().await;
        if self.place.get_untracked().id == id {
            self.turn_to(new_id(), None, Default::default());
        }
        self.report(store::delete(id).await, "The project is deleted.").await;
        announce(CHANGED);
    }

    pub(in crate::app) async fn erase(self) {
        self.turn_to(new_id(), None, Default::default());
        announce(ERASED);
        self.flush().await;
        let erased = store::erase().await;
        tab_storage().map(|storage| storage.remove_item(TAB_KEY));
        self.report(erased, "Everything is erased from this browser.").await;
    }

    async fn report(self, outcome: Result<(), Refused>, success: &str) {
        match outcome {
            Ok(()) => self.workspace.say(success),
            Err(Refused) => {
                self.notice.set(Some("The browser would not delete it. Clear this site's data in its settings.".into()))
            }
        }
        self.refresh().await;
    }
}
