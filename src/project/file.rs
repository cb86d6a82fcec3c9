//! The project file: versioned JSON with the user's work and the results that it has shown.
//!
//! Its shape is that of [`Project`] and of the jobs' outputs. A new field in an output needs `#[serde(default)]`. Any other
//! change needs a new `VERSION`, so that an older release refuses the file and does not strip it, and a migration of the
//! JSON in [`open`]. That goes too for a change to the default back-test's origins, or to the models' labels, which name
//! stored results. `tests/fixtures/projects` has a file of each version.

use std::collections::{HashMap, HashSet};

use flate2::Crc;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::archive::Subject;
use super::gaps::WithGaps;
use super::{Archive, Entry, Project};
use crate::evaluate::Track;
use crate::jobs::{Analyse, Analysis, Job, Replay};
use crate::models::{Forecast, Level};
use crate::series::{Frequency, Series};
use crate::study::{Findings, Part};
use crate::wire::{Reply, Request, encode};
use crate::{Error, Result};

const FORMAT: &str = "costcast-project";
const VERSION: u64 = 1;
/// The size of the largest project file, in bytes.
pub const LARGEST: usize = 100_000_000;
/// How a project file's name ends.
pub const EXTENSION: &str = ".costcast.json";

/// Which results go with a project.
#[derive(Clone, Copy, PartialEq)]
pub enum Results {
    /// All that it has shown.
    All,
    /// Only the forecasts that its series and budgets use, which are a small part.
    Forecasts,
}

/// A project as JSON.
#[inline]
pub fn save(project: &Project, archive: &Archive, kept: Results) -> String {
    let is_kept = |subject: &Subject| match *subject {
        Subject::Forecast(id, model) if project.entry(id).is_some_and(|entry| entry.chosen == model) => true,
        _ => kept == Results::All || matches!(subject, Subject::Budget(_)),
    };
    let mut seen = HashSet::new();
    let result = |(subject, request): (Subject, Request)| {
        let bytes = request.encode();
        let output = archive.get(&bytes).filter(|_| is_kept(&subject) && seen.insert(bytes))?;
        let output = match request {
            Request::Replay(_) => output_to_json::<Replay>(&output),
            Request::Part(_) => output_to_json::<Part>(&output),
            _ => output_to_json::<Analyse>(&output),
        };
        Some(Value::from_iter([("of", to_json(&subject)), ("output", output?)]))
    };
    let (results, project): (Value, _) =
        (project.requests().into_iter().filter_map(result).collect(), to_json(project));
    let head = json!({ "format": FORMAT, "version": VERSION, "checksum": checksum([&project, &results]) });
    let fields = ["format", "version", "checksum"]
        .map(|key| (key, &head[key]))
        .into_iter()
        .chain([("project", &project), ("results", &results)]);
    let lines = fields.map(|(key, value)| format!("\"{key}\": {}", serde_json::to_string(value).unwrap_or_default()));
    format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
}

/// Plain data always has a JSON form.
fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

fn output_to_json<J: Job>(output: &[u8]) -> Option<Value> {
    Reply::output::<J>(output).ok().map(|output| to_json(&output))
}

/// A check on the content, whatever the layout of its text.
fn checksum(parts: [&Value; 2]) -> u32 {
    fn walk(value: &Value, bytes: &mut Vec<u8>) {
        match value {
            Value::Null => bytes.push(0),
            Value::Bool(truth) => bytes.push(1 + u8::from(*truth)),
            // Adding zero makes −0 into 0, as some programs do.
            Value::Number(number) => bytes.extend((number.as_f64().unwrap_or(0.0) + 0.0).to_le_bytes()),
            Value::String(text) => bytes.extend(text.bytes()),
            Value::Array(items) => items.iter().for_each(|item| walk(item, bytes)),
            Value::Object(map) => map.iter().for_each(|(key, item)| {
                bytes.extend(key.bytes());
                walk(item, bytes);
            }),
        }
    }
    let (mut bytes, mut crc) = (Vec::new(), Crc::new());
    parts.into_iter().for_each(|part| walk(part, &mut bytes));
    crc.update(&bytes);
    crc.sum()
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::File(format!("The project is damaged: {reason}. Use another copy of it."))
}

/// The one gate for saved work, whether from a file, a link or the browser's storage.
#[inline]
pub fn open(bytes: &[u8]) -> Result<(Project, Archive)> {
    if bytes.len() > LARGEST {
        return Err(Error::File(format!("The project is larger than the limit of {} MB.", LARGEST / 1_000_000)));
    }
    let not_ours = || Error::File("This is not a Costcast project.".into());
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let file: Value = serde_json::from_str(&text).map_err(|error| match error {
        _ if !text.contains(FORMAT) => not_ours(),
        _ if error.is_eof() => damaged("it ends too soon, so it was probably not copied whole"),
        _ => damaged(error),
    })?;
    match file["version"].as_u64() {
        _ if file["format"] != FORMAT => return Err(not_ours()),
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(Error::File(format!(
                "The project was saved by a newer Costcast, in format {newer}, and this one reads up to format {VERSION}. Open it in the newer one."
            )));
        }
        _ => return Err(damaged("it does not say which format it is in")),
    }
    let is_sealed = !file["checksum"].is_null();
    if is_sealed && file["checksum"] != checksum([&file["project"], &file["results"]]) {
        return Err(Error::File(
            "The project is damaged: it has changed since it was saved. If you edited it on purpose, delete its \
             \"checksum\" line, and its models will be fitted afresh."
                .into(),
        ));
    }
    let mut project: Project = from_json(&file["project"])?;
    project.fault().map_or(Ok(()), |fault| Err(damaged(fault)))?;
    project.settle();

    let (mut requests, mut archive): (HashMap<Subject, Request>, _) =
        (project.requests().into_iter().collect(), Archive::default());
    for result in file["results"].as_array().filter(|_| is_sealed).into_iter().flatten() {
        let Some(request) = from_json(&result["of"]).ok().and_then(|subject| requests.remove(&subject)) else {
            continue;
        };
        let output = &result["output"];
        let output = match &request {
            Request::Replay(job) => checked(output, |track: &Track| {
                track.len() == job.plan.origins.len()
                    && track.iter().flatten().all(|steps| steps.len() == job.plan.horizon)
            }),
            Request::Part(_) => {
                checked(output, |found: &Findings| found.runs.iter().flat_map(|run| &run.result).all(is_whole))
            }
            _ => checked(output, is_whole),
        };
        // The checksum holds, so a result that does not fit is another release's. It is worked out again.
        output.into_iter().for_each(|output| archive.insert(request.encode(), output.into()));
    }
    Ok((project, archive))
}

fn from_json<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(WithGaps(value)).map_err(damaged)
}

/// A result, encoded as a worker's would be.
fn checked<T: DeserializeOwned + Serialize>(value: &Value, is_sound: impl Fn(&T) -> bool) -> Option<Vec<u8>> {
    from_json(value).ok().filter(is_sound).map(|output| encode(&output))
}

fn is_whole(found: &Analysis) -> bool {
    let others = found.scenarios.iter().flat_map(|(_, result)| result);
    is_sound(&found.series)
        && others.chain([&found.forecast]).all(|own| own.is_whole() && own.horizon() == found.forecast.horizon())
        && found.holdout.iter().all(|holdout| holdout.forecast.is_whole())
}

fn is_sound(series: &Series) -> bool {
    (1..=Series::LONGEST).contains(&series.values.len())
        && series.observations().next().is_some()
        && series.start.index.unsigned_abs() < 100_000_000
        && series.frequency().season() <= Frequency::LONGEST_SEASON
}

impl Project {
    /// The first thing that the rest of the program takes for granted, and that does not hold.
    fn fault(&self) -> Option<&'static str> {
        let all = |holds: &dyn Fn(&Entry) -> bool| self.entries.iter().all(holds);
        let studied = self.study.iter().flat_map(|study| study.costs.iter().chain(&study.others));
        let specs = self.entries.iter().flat_map(|entry| &entry.models);
        let mut others = specs.flat_map(|(_, spec)| &spec.inputs).filter_map(|input| input.values()).chain(studied);
        let checks = [
            (self.require_room().is_ok(), "it has too many series"),
            (
                all(&|entry| is_sound(&entry.series)) && others.all(|series| is_sound(series)),
                "a series is empty or too long",
            ),
            (
                self.entries.is_sorted_by(|a, b| a.id < b.id) && all(&|entry| entry.id <= self.last_id),
                "its series are out of order",
            ),
            (all(&|entry| self.source(entry.source).is_some()), "a series has no source"),
            (all(&|entry| entry.model(entry.chosen).and(entry.model(entry.selected)).is_some()), "a model is missing"),
            (all(&|entry| (1..=Forecast::LONGEST).contains(&entry.horizon)), "a horizon is out of range"),
            (self.level.is_none_or(|level| Level::new(level.percent()).is_ok()), "its interval level is out of range"),
        ];
        checks.into_iter().find(|&(holds, _)| !holds).map(|(_, fault)| fault)
    }
}
