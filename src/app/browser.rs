//! The few things that are asked of the browser directly.

use costcast::charts::Theme;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

/// A URL for some bytes, which lasts until it is revoked.
pub(super) fn object_url(bytes: &[u8], media_type: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(&parts, &options)?)
}

/// Saves bytes as a file in the user's downloads.
pub(super) fn download(name: &str, media_type: &str, bytes: &[u8]) {
    let save = || -> Result<(), JsValue> {
        let url = object_url(bytes, media_type)?;
        let link: HtmlElement = document().create_element("a")?.unchecked_into();
        link.set_attribute("href", &url)?;
        link.set_attribute("download", name)?;
        link.click();
        Url::revoke_object_url(&url)
    };
    save().unwrap_or_else(|error| web_sys::console::error_1(&error));
}

/// What charts must know about the screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Display {
    pub(super) theme: Theme,
    pub(super) pixel_ratio: f64,
}

/// The display, kept current through changes of theme and zoom.
pub(super) fn watch_display() -> Memo<Display> {
    let changed = Trigger::new();
    let dark = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    if let Some(query) = &dark {
        query.set_onchange(Some(Closure::<dyn Fn()>::new(move || changed.notify()).into_js_value().unchecked_ref()));
    }
    window_event_listener(leptos::ev::resize, move |_| changed.notify());
    let dark = StoredValue::new_local(dark);
    Memo::new(move |_| {
        changed.track();
        let is_dark = dark.read_value().as_ref().is_some_and(|query| query.matches());
        Display { theme: if is_dark { Theme::Dark } else { Theme::Light }, pixel_ratio: window().device_pixel_ratio() }
    })
}
