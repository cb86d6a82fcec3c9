//! Getting files into the project: browsed, dropped or pasted, and read one at a time in a worker.

use std::collections::VecDeque;
use std::sync::Arc;

use costcast::Error;
use costcast::import::{Limit, ReadOptions, Reading};
use costcast::jobs::ReadFile;
use costcast::project::{Source, file};
use costcast::series::Series;
use leptos::prelude::*;
use leptos::{html, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, FileList};

use super::browser::{blob, new_id};
use super::keeping::Keeper;
use super::steps::Step;
use super::workers::{Status, Task};
use super::workspace::Workspace;

const SAMPLE: &str = include_str!("../../public/nz-dwellings.csv");
const SAMPLE_CREDIT: &str = "Stats NZ, building consents (CC BY 4.0), summed to quarters. Cost is consented value, with \
                             GST, over floor area. It is not adjusted for quality.";
/// From a file with more series or values than this, the user picks those that enter the project.
const TAKEN_WHOLE: (usize, usize) = (1500, 250_000);

#[derive(Clone)]
pub(super) struct Upload {
    /// The identity of its source in the project.
    pub(super) id: u64,
    pub(super) name: String,
    pub(super) options: ReadOptions,
    credit: Option<&'static str>,
    contents: Blob,
    /// The step that the user was on. One who has since moved on is left where they are.
    step: Step,
}

/// A file of this visit, which can be read again in another way.
pub(super) struct OpenFile {
    pub(super) upload: Upload,
    pub(super) reading: Arc<Reading>,
}

/// Each reading is made once, so it is itself or it is another.
impl PartialEq for OpenFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl OpenFile {
    fn source(&self) -> Source {
        let Upload { id, name, credit, options, .. } = self.upload.clone();
        Source {
            id,
            name,
            credit: credit.map(str::to_owned),
            options,
            notes: self.reading.notes(),
            warnings: self.reading.warnings(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Loader {
    pub(super) files: RwSignal<Vec<Arc<OpenFile>>>,
    /// The names of the files that could not be opened at all, and why.
    pub(super) refused: RwSignal<Vec<(String, Error)>>,
    pub(super) reading: Task<Reading>,
    pub(super) picker: NodeRef<html::Input>,
    queue: RwSignal<VecDeque<Upload>>,
    workspace: Workspace,
    keeper: Keeper,
}

impl Loader {
    pub(super) fn provide(workspace: Workspace, keeper: Keeper) -> Self {
        let queue = RwSignal::new(VecDeque::<Upload>::new());
        let reading = Task::with_file(move || {
            let Upload { id, options, contents, .. } = queue.read().front()?.clone();
            Some((ReadFile { identity: id, bytes: Vec::new(), options }, Some(contents)))
        });
        let loader = Self {
            queue,
            files: RwSignal::default(),
            refused: RwSignal::default(),
            reading,
            picker: NodeRef::new(),
            workspace,
            keeper,
        };
        Effect::new(move |_| {
            queue.track();
            while let Some(status) = reading.status().filter(|status| !matches!(status, Status::Working(_))) {
                untrack(|| loader.finish(status));
            }
        });
        // A file that is still being read belongs to the project that it was dropped on.
        let forget = move || (loader.files.write().clear(), queue.write().clear());
        Effect::watch(move || workspace.generation.get(), move |_, _, _| forget(), false);
        provide_context(loader);
        loader
    }

    pub(super) fn get() -> Self {
        expect_context()
    }

    fn finish(self, status: Status) {
        let output = self.reading.output();
        let Some(upload) = self.queue.write().pop_front() else { return };
        match (status, output) {
            (Status::Done(_), Some(reading)) => self.accept(Arc::new(OpenFile { upload, reading })),
            (Status::Failed(Error::Crashed), _) => {
                self.refuse(&upload.name, Error::File("It is damaged, or too large for this browser.".into()))
            }
            (Status::Failed(error), _) => self.refuse(&upload.name, error),
            _ => {}
        }
    }

    fn refuse(self, name: &str, error: Error) {
        self.refused.write().push((name.into(), error));
    }

    fn accept(self, file: Arc<OpenFile>) {
        let (id, all) = (file.upload.id, &file.reading.series);
        let was_read = self.workspace.project.read().source(id).is_some();
        if let Some(options) = self.earlier_answers(&file) {
            return self.queue.write().push_front(Upload { options, ..file.upload.clone() });
        }
        let before: Vec<u64> = self.workspace.project.read().sources.iter().map(|source| source.id).collect();
        self.close(id);
        self.files.write().push(file.clone());
        let is_small =
            all.len() <= TAKEN_WHOLE.0 && all.iter().map(|series| series.values.len()).sum::<usize>() <= TAKEN_WHOLE.1;
        let mut updated = 0;
        let added = self.workspace.attempt(|project| {
            if all.is_empty() {
                return Ok(None);
            }
            let earlier = project.clone();
            let (taken, mut picked): (_, Vec<&Series>) = (earlier.taken_from(id), earlier.recognised(all).collect());
            picked.extend(
                all.iter()
                    .filter(|series| taken.contains(series.name.as_str()) && !picked.contains(series))
                    .collect::<Vec<_>>(),
            );
            project.unread(id, all);
            updated = project.add(file.source(), if is_small { all.iter().collect() } else { picked })?;
            Ok(match was_read {
                true => Some(format!("Read {} again.", file.upload.name)),
                false => (updated > 0).then(|| format!("Updated {updated} series, keeping the models.")),
            })
        });
        let is_plain = added.is_ok()
            && is_small
            && !all.is_empty()
            && updated == 0
            && !was_read
            && file.upload.options.range.is_none();
        added.unwrap_or_else(|error| self.refuse(&file.upload.name, error));
        let project = self.workspace.project.read();
        // An earlier download has nothing more to offer once this one has taken over its series.
        before.into_iter().filter(|&own| project.source(own).is_none()).for_each(|own| self.close(own));
        let needs_a_look =
            file.reading.sheets.iter().filter(|sheet| sheet.count > 0).count() > 1 || !project.namesakes(id).is_empty();
        if !is_plain || needs_a_look || file.upload.options.sheet.is_some() {
            Step::Data.visit();
        } else if Step::in_address() == file.upload.step {
            Step::Forecast.visit();
        }
    }

    /// The answers given for an earlier download of the same name, if this one asks too.
    fn earlier_answers(self, OpenFile { upload, reading }: &OpenFile) -> Option<ReadOptions> {
        let asks =
            reading.sheets.iter().any(|sheet| !sheet.questions.is_empty()) && upload.options == ReadOptions::default();
        let project = self.workspace.project.read();
        let earlier =
            project.sources.iter().rfind(|source| asks && source.name == upload.name && source.id != upload.id)?;
        // A range would cut off the new periods.
        Some(ReadOptions { sheet: None, range: None, ..earlier.options.clone() })
            .filter(|options| *options != upload.options)
    }

    /// Takes more of a file's series into the project.
    pub(super) fn pick<'a>(self, file: &OpenFile, wanted: impl IntoIterator<Item = &'a Series>) {
        let added = self.workspace.attempt(|project| project.add(file.source(), wanted).map(|_| None));
        added.unwrap_or_else(|error| self.workspace.say(error.to_string()));
    }

    pub(super) fn read_again(self, file: &OpenFile, options: ReadOptions) {
        self.queue.write().push_back(Upload { options, step: Step::Data, ..file.upload.clone() });
    }

    pub(super) fn close(self, id: u64) {
        self.files.write().retain(|file| file.upload.id != id);
    }

    pub(super) fn browse(self) {
        self.picker.get_untracked().inspect(|picker| picker.click());
    }

    fn open(self, name: &str, credit: Option<&'static str>, contents: Blob, step: Step) {
        self.queue.write().push_back(Upload {
            id: new_id(),
            name: name.into(),
            options: ReadOptions::default(),
            credit,
            contents,
            step,
        });
    }

    fn open_text(self, name: &str, credit: Option<&'static str>, text: &str) {
        self.refused.write().clear();
        blob(text.as_bytes(), "")
            .into_iter()
            .for_each(|contents| self.open(name, credit, contents, self.workspace.step.get_untracked()));
    }

    pub(super) fn open_sample(self) {
        self.open_text("New Zealand sample", Some(SAMPLE_CREDIT), SAMPLE);
    }

    pub(super) fn open_cells(self, text: &str) {
        self.open_text("Pasted cells", None, text);
    }

    pub(super) fn open_files(self, list: Option<FileList>) {
        let files: Vec<File> =
            list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        self.refused.write().clear();
        let step = self.workspace.step.get_untracked();
        spawn_local(async move {
            for file in files {
                self.open_file(&file, step).await.unwrap_or_else(|error| self.refuse(&file.name(), error));
            }
        });
    }

    async fn open_file(self, file: &File, step: Step) -> costcast::Result<()> {
        Limit::File.require(file.size() as usize)?;
        let unreadable =
            |_| Error::File("The browser could not open it. Check that it is a file, and not a folder.".into());
        if file.name().to_lowercase().ends_with(".json") {
            let buffer = JsFuture::from(file.array_buffer()).await.map_err(unreadable)?;
            self.keeper.receive(file::open(&js_sys::Uint8Array::new(&buffer).to_vec())?).await;
        } else {
            // A copy can still be read after the file on disk has changed.
            let generation = self.workspace.generation.get_untracked();
            let copy = web_sys::Response::new_with_opt_readable_stream(Some(&file.stream()))
                .and_then(|response| response.blob());
            let contents = JsFuture::from(copy.map_err(unreadable)?).await.map_err(unreadable)?.into();
            (generation == self.workspace.generation.get_untracked())
                .then(|| self.open(&file.name(), None, contents, step));
        }
        Ok(())
    }
}
