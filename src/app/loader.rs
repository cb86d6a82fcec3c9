//! Getting files into the project: browsed, dropped or pasted, and read one at a time in a worker.

use std::collections::VecDeque;

use costcast::Error;
use costcast::import::{DecimalMark, ReadOptions, Reading, require_readable_size};
use costcast::jobs::ReadFile;
use leptos::prelude::*;
use leptos::{ev, html, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileList};

use super::steps::Step;
use super::widgets::{Notice, Tone, Working};
use super::workers::{Status, Task};
use super::workspace::Workspace;

const SAMPLE: &str = include_str!("../../public/nz-dwellings.csv");
const SAMPLE_CREDIT: &str = "Stats NZ, building consents (CC BY 4.0), summed to quarters. Cost is consented value, with \
                             GST, over floor area. It is not adjusted for quality.";

#[derive(Clone)]
struct Upload {
    name: String,
    credit: Option<&'static str>,
    job: ReadFile,
}

impl Upload {
    fn new(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), credit: None, job: ReadFile { bytes, options: ReadOptions::default() } }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Loader {
    queue: RwSignal<VecDeque<Upload>>,
    refused: RwSignal<Vec<(Upload, Error)>>,
    reading: Task<Reading>,
    picker: NodeRef<html::Input>,
}

impl Loader {
    pub(super) fn provide(workspace: Workspace) -> Self {
        let queue = RwSignal::new(VecDeque::<Upload>::new());
        let reading = Task::new(move || queue.read().front().map(|upload| upload.job.clone()));
        let loader = Self { queue, refused: RwSignal::default(), reading, picker: NodeRef::new() };
        Effect::new(move |_| {
            queue.track();
            while let Some(status) = reading.status().filter(|status| !matches!(status, Status::Working(_))) {
                loader.finish(status, workspace);
            }
        });
        provide_context(loader);
        loader
    }

    pub(super) fn get() -> Self {
        expect_context()
    }

    fn finish(self, status: Status, workspace: Workspace) {
        let output = self.reading.output();
        let Some(upload) = self.queue.write().pop_front() else { return };
        match (status, output) {
            (Status::Done(_), Some(reading)) => {
                workspace.edit_undoably(|project| {
                    let updated = project.add(&upload.name, upload.credit, Reading::clone(&reading));
                    (updated > 0).then(|| format!("Updated {updated} series, keeping the models."))
                });
                Step::Forecast.visit();
            }
            (Status::Failed(error), _) => self.refused.write().push((upload, error)),
            _ => {}
        }
    }

    fn open(self, upload: Upload) {
        self.refused.write().clear();
        self.queue.write().push_back(upload);
    }

    pub(super) fn browse(self) {
        self.picker.get_untracked().inspect(|picker| picker.click());
    }

    pub(super) fn open_sample(self) {
        self.open(Upload { credit: Some(SAMPLE_CREDIT), ..Upload::new("New Zealand sample", SAMPLE.into()) });
    }

    pub(super) fn open_text(self, text: String) {
        self.open(Upload::new("Pasted cells", text.into_bytes()));
    }

    fn open_files(self, list: Option<FileList>) {
        let files: Vec<File> =
            list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        self.refused.write().clear();
        spawn_local(async move {
            for file in files {
                match contents(&file).await {
                    Ok(bytes) => self.queue.write().push_back(Upload::new(&file.name(), bytes)),
                    Err(error) => self.refused.write().push((Upload::new(&file.name(), Vec::new()), error)),
                }
            }
        });
    }

    fn read_again(self, index: usize, mark: DecimalMark) {
        let (mut upload, _) = self.refused.write().remove(index);
        upload.job.options.decimal_mark = Some(mark);
        self.queue.write().push_back(upload);
    }
}

async fn contents(file: &File) -> costcast::Result<Vec<u8>> {
    require_readable_size(file.size() as usize)?;
    let buffer = JsFuture::from(file.array_buffer()).await;
    let unreadable =
        |_| Error::File("The browser could not open it. Check that it is a file, and not a folder.".into());
    buffer.map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec()).map_err(unreadable)
}

/// The file input, the page-wide drop target, and word of how reading went.
#[component]
pub(super) fn Intake(loader: Loader) -> impl IntoView {
    let is_dragging = RwSignal::new(false);
    let has_files =
        |event: &ev::DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
            is_dragging.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        is_dragging.set(is_dragging.get_untracked() && event.related_target().is_some())
    });
    window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        if has_files(&event) {
            event.prevent_default();
            loader.open_files(event.data_transfer().and_then(|data| data.files()));
        }
    });
    let pick = move |event: ev::Event| {
        let picker = event_target::<web_sys::HtmlInputElement>(&event);
        loader.open_files(picker.files());
        // So that choosing the same file again, once corrected, is still a change.
        picker.set_value("");
    };
    let refusal = move |(index, (upload, error)): (usize, &(Upload, Error))| {
        let choices = matches!(error, Error::DecimalMark { .. }).then(|| {
            view! {
                <button on:click=move |_| loader.read_again(index, DecimalMark::Point)>"Point: 1,234.5"</button>
                <button on:click=move |_| loader.read_again(index, DecimalMark::Comma)>"Comma: 1.234,5"</button>
            }
        });
        let (title, message) = (format!("{} could not be read", upload.name), error.to_string());
        view! {
            <Notice tone=Tone::Problem title>
                <p>{message}</p>
                <div class="actions">
                    {choices}
                    <button class="quiet" on:click=move |_| drop(loader.refused.write().remove(index))>"Dismiss"</button>
                </div>
            </Notice>
        }
    };
    Effect::new(move |_| (!loader.refused.read().is_empty()).then(|| window().scroll_to_with_x_and_y(0.0, 0.0)));
    view! {
        <input node_ref=loader.picker type="file" multiple hidden accept=".csv,.tsv,.txt" on:change=pick />
        <div class="drop-cover" hidden=move || !is_dragging.get()>"Drop to open"</div>
        <Working task=loader.reading doing="Reading" />
        {move || loader.refused.read().iter().enumerate().map(refusal).collect_view()}
    }
}
