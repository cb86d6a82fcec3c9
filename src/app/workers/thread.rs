//! Both ends of one web worker.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use costcast::Error;
use costcast::wire::{self, Reply};
use js_sys::{Array, Date, Uint8Array};
use leptos::prelude::{document, set_timeout};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, ErrorEvent, FileReaderSync, HtmlScriptElement, MessageEvent, Worker};

use crate::app::browser::object_url;

const MILLISECONDS_BETWEEN_REPORTS: f64 = 80.0;
/// Copying in a reply this large takes long enough that the page gets a turn before it is shown.
const LARGE_REPLY: usize = 2_000_000;

/// The page's handle on a worker. Dropping it stops the worker, even in the middle of a job.
pub(super) struct Thread(Worker);

impl Thread {
    /// Starts a worker on the page's own compiled module. A crash is heard as a job that failed.
    pub(super) fn spawn(hear: impl Fn(Reply) + Clone + 'static) -> Result<Self, JsValue> {
        thread_local!(static SCRIPT: OnceCell<Result<String, JsValue>> = const { OnceCell::new() });
        let worker = Worker::new(&SCRIPT.with(|script| script.get_or_init(script_url).clone())?)?;
        let hear_crash = hear.clone();
        let on_message = move |event: MessageEvent| {
            let (bytes, hear) = (Uint8Array::new(&event.data()).to_vec(), hear.clone());
            let is_large = bytes.len() > LARGE_REPLY;
            let pass_on = move || hear(Reply::decode(bytes));
            if is_large { set_timeout(pass_on, Duration::ZERO) } else { pass_on() }
        };
        let on_error = move |event: ErrorEvent| {
            event.prevent_default();
            hear_crash(Reply::Finished(Err(Error::Crashed)));
        };
        worker.set_onmessage(Some(Closure::<dyn Fn(_)>::new(on_message).into_js_value().unchecked_ref()));
        worker.set_onerror(Some(Closure::<dyn Fn(_)>::new(on_error).into_js_value().unchecked_ref()));
        worker.post_message(&wasm_bindgen::module())?;
        Ok(Self(worker))
    }

    pub(super) fn send(&self, request: &[u8], file: Option<&Blob>) -> Result<(), JsValue> {
        let buffer = Uint8Array::from(request).buffer();
        self.0.post_message_with_transfer(&Array::of2(&buffer, &file.cloned().into()), &Array::of1(&buffer))
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.0.set_onmessage(None);
        self.0.set_onerror(None);
        self.0.terminate();
    }
}

/// A worker's script: the page's bindings, then a wait for the module. It is a blob, as `file://` allows no other.
fn script_url() -> Result<String, JsValue> {
    let script: HtmlScriptElement = document().get_element_by_id("bindings").ok_or("no bindings")?.unchecked_into();
    let bindings = if script.src().is_empty() { script.text()? } else { format!("importScripts({:?});", script.src()) };
    let source = bindings + "\nself.onmessage = (event) => wasm_bindgen.initSync({ module: event.data });";
    object_url(source.as_bytes(), "text/javascript")
}

/// Makes this worker answer each request that it is sent.
pub(in crate::app) fn serve() {
    let scope = || js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>();
    let on_message = move |event: MessageEvent| {
        let last_report = Cell::new(Date::now());
        let is_due = || {
            let is_due = Date::now() - last_report.get() > MILLISECONDS_BETWEEN_REPORTS;
            is_due.then(|| last_report.set(Date::now())).is_some()
        };
        // Throwing reaches the page as a crash, which fails the job rather than leaving it waiting.
        let send = |reply: &[u8]| {
            let buffer = Uint8Array::from(reply).buffer();
            scope().post_message_with_transfer(&buffer, &Array::of1(&buffer)).unwrap_throw()
        };
        let message: Array = event.data().unchecked_into();
        let contents = |file: Blob| {
            Uint8Array::new(&FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&file)).unwrap_throw())
        };
        let file = message.get(1).dyn_into().map_or(Vec::new(), |file| contents(file).to_vec());
        wire::serve(&Uint8Array::new(&message.get(0)).to_vec(), file, is_due, send);
    };
    scope().set_onmessage(Some(Closure::<dyn Fn(_)>::new(on_message).into_js_value().unchecked_ref()));
}
