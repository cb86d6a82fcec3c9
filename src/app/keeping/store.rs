//! The browser's storage: each project's file, and a short listing of it.

use idb::{Database, DatabaseEvent, Event, Factory, ObjectStoreParams, Request, TransactionMode};
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

const NAME: &str = "costcast";
const LISTINGS: &str = "listings";
const FILES: &str = "files";

/// What a list of projects shows of one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::app) struct Listing {
    pub(in crate::app) id: u64,
    pub(in crate::app) name: String,
    pub(in crate::app) series: usize,
    /// When it was saved, in milliseconds since 1970.
    pub(in crate::app) saved: f64,
    /// It changes with each change to the work, so that a tab can tell when another has been there.
    pub(super) revision: u64,
}

/// The browser has refused. It gives no reason that a user could act on.
pub(super) struct Refused;

impl From<idb::Error> for Refused {
    fn from(_: idb::Error) -> Self {
        Self
    }
}

/// A connection for one errand, so that none is held open against another tab's.
struct Connection(Database);

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// Only `may_create` leaves a database where there was none.
async fn connect(may_create: bool) -> Result<Connection, Refused> {
    let mut request = Factory::new()?.open(NAME, Some(1))?;
    request.on_upgrade_needed(move |event| {
        if !may_create {
            let _ = event.target().map(|request| request.transaction().map(idb::Transaction::abort));
            return;
        }
        // A store that could not be made fails each later errand.
        let _ = [LISTINGS, FILES]
            .map(|name| event.database().map(|database| database.create_object_store(name, ObjectStoreParams::new())));
    });
    // Awaiting the request itself would leak its callbacks, at every save.
    let opened = js_sys::Promise::new(&mut |resolve, reject| {
        request.on_success(move |_| drop(resolve.call0(&JsValue::NULL)));
        request.on_error(move |_| drop(reject.call0(&JsValue::NULL)));
    });
    JsFuture::from(opened).await.map_err(|_| Refused)?;
    Ok(Connection(request.database()?))
}

fn key(id: u64) -> JsValue {
    id.to_string().into()
}

fn listing(value: JsValue) -> Option<Listing> {
    serde_json::from_str(&value.as_string()?).ok()
}

/// Every project, the latest first.
pub(super) async fn list() -> Result<Vec<Listing>, Refused> {
    let connection = connect(false).await?;
    let store = connection.0.transaction(&[LISTINGS], TransactionMode::ReadOnly)?.object_store(LISTINGS)?;
    let mut all: Vec<Listing> = store.get_all(None, None)?.await?.into_iter().filter_map(listing).collect();
    all.sort_by(|a, b| b.saved.total_cmp(&a.saved));
    Ok(all)
}

/// A project's listing and its file.
pub(super) async fn load(id: u64) -> Result<Option<(Listing, String)>, Refused> {
    let connection = connect(false).await?;
    let transaction = connection.0.transaction(&[LISTINGS, FILES], TransactionMode::ReadOnly)?;
    let found = transaction.object_store(LISTINGS)?.get(key(id))?.await?.and_then(listing);
    Ok(found.zip(transaction.object_store(FILES)?.get(key(id))?.await?.and_then(|file| file.as_string())))
}

/// Saves a project if its stored revision is still `expected`, and says whether it was.
pub(super) async fn save(new: &Listing, file: &str, expected: Option<u64>) -> Result<bool, Refused> {
    let connection = connect(true).await?;
    let transaction = connection.0.transaction(&[LISTINGS, FILES], TransactionMode::ReadWrite)?;
    let listings = transaction.object_store(LISTINGS)?;
    if listings.get(key(new.id))?.await?.and_then(listing).map(|old| old.revision) != expected {
        return Ok(false);
    }
    transaction.object_store(FILES)?.put(&file.into(), Some(&key(new.id)))?.await?;
    listings.put(&serde_json::to_string(new).map_err(|_| Refused)?.into(), Some(&key(new.id)))?.await?;
    if transaction.commit()?.await?.is_committed() { Ok(true) } else { Err(Refused) }
}

pub(super) async fn delete(id: u64) -> Result<(), Refused> {
    let connection = connect(false).await?;
    let transaction = connection.0.transaction(&[LISTINGS, FILES], TransactionMode::ReadWrite)?;
    for name in [LISTINGS, FILES] {
        transaction.object_store(name)?.delete(key(id))?.await?;
    }
    if transaction.commit()?.await?.is_committed() { Ok(()) } else { Err(Refused) }
}

/// Deletes every project, and the offline copy of the app.
pub(super) async fn erase() -> Result<(), Refused> {
    Factory::new()?.delete(NAME)?.await?;
    // A page that is not hosted securely has no offline copy, nor the means to ask about one.
    if crate::app::browser::is_hosted() && window().is_secure_context() {
        erase_offline_copy().await.map_err(|_| Refused)?;
    }
    Ok(())
}

async fn erase_offline_copy() -> Result<(), JsValue> {
    let registration = JsFuture::from(window().navigator().service_worker().get_registration()).await?;
    let home = web_sys::Url::new_with_base(".", &window().location().href()?)?.href();
    if let Some(own) =
        registration.dyn_into::<web_sys::ServiceWorkerRegistration>().ok().filter(|own| own.scope() == home)
    {
        JsFuture::from(own.unregister()?).await?;
    }
    let caches = window().caches()?;
    for name in js_sys::Array::from(&JsFuture::from(caches.keys()).await?).iter().filter_map(|name| name.as_string()) {
        if name.starts_with(&format!("{NAME} {home} ")) {
            JsFuture::from(caches.delete(&name)).await?;
        }
    }
    Ok(())
}
