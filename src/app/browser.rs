//! The few things that are asked of the browser directly.

use costcast::charts::Theme;
use jiff::civil::Date;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

pub(super) fn blob(bytes: &[u8], media_type: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_u8_array_sequence_and_options(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)), &options)
}

/// A URL for some bytes, which lasts until it is revoked.
pub(super) fn object_url(bytes: &[u8], media_type: &str) -> Result<String, JsValue> {
    Url::create_object_url_with_blob(&blob(bytes, media_type)?)
}

/// Saves bytes as a file in the user's downloads. The browser makes the name safe.
pub(super) fn download(name: &str, extension: &str, bytes: &[u8]) {
    // Without a mark, Excel takes a CSV file's text to be in the computer's own encoding.
    let mark = if extension == ".csv" { "\u{feff}" } else { "" };
    let url = object_url(&[mark.as_bytes(), bytes].concat(), "application/octet-stream");
    url.and_then(|url| download_url(name, extension, &url).and(Url::revoke_object_url(&url)))
        .unwrap_or_else(|error| web_sys::console::error_1(&error));
}

pub(super) fn download_url(name: &str, extension: &str, url: &str) -> Result<(), JsValue> {
    let link: HtmlElement = document().create_element("a")?.unchecked_into();
    link.set_attribute("href", url)?;
    link.set_attribute("download", &(name.chars().take(100).collect::<String>() + extension))?;
    link.click();
    Ok(())
}

/// Puts text on the clipboard, and says whether that was allowed.
pub(super) async fn copy(text: &str) -> bool {
    window().is_secure_context() && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

/// Asks before something that cannot be undone.
pub(super) fn confirm(question: &str) -> bool {
    window().confirm_with_message(question).unwrap_or(false)
}

/// An identity that no other project or file has had.
pub(super) fn new_id() -> u64 {
    (js_sys::Math::random() * 1e15) as u64
}

pub(super) fn today() -> Date {
    let now = js_sys::Date::new_0();
    Date::new(now.get_full_year() as i16, now.get_month() as i8 + 1, now.get_date() as i8).unwrap_or_default()
}

/// Whether the page came from a server, and not from a file.
pub(super) fn is_hosted() -> bool {
    location().protocol().is_ok_and(|protocol| protocol.starts_with("http"))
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
