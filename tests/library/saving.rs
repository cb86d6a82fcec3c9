//! Saved projects, links and reports.

use std::io::{Cursor, Write};

use base64::Engine;
use calamine::{Data, Reader};
use costcast::budget::{Budget, Curve};
use costcast::jobs::Job;
use costcast::models::inputs::{Assumption, Event, Input, Scenario};
use costcast::models::smoothing::EtsSpec;
use costcast::models::{Method, ModelSpec};
use costcast::project::file::{self, Results};
use costcast::project::{Archive, Project, Recipe, Source, link};
use costcast::series::{Aggregate, Frequency, Period};
use costcast::study::{Paper, sample};

use crate::support::*;

const FIRST_FORMAT: &str = include_str!("../fixtures/projects/version-1.costcast.json");

/// A simulated project with something of everything, and all of its results.
fn worked_project() -> (Project, Archive) {
    let (mut project, mut archive, mut study) = (Project::default(), Archive::default(), sample(Paper::Drivers));
    study.costs.truncate(1);
    study.others.truncate(1);
    project.add_sample(&study).unwrap();
    let (cost, prices) = (project.entries[0].id, project.entries[1].clone());
    project.correct(cost, Period::quarter(2003, 2), None).unwrap();
    project.correct(cost, Period::quarter(2006, 2), Some(14_000.0)).unwrap();
    let revised = prices.series.with_value(Period::quarter(2018, 4), 2400.0).unwrap();
    project.add(Source { id: 9, name: "Simulated revision".into(), ..Default::default() }, [&revised]).unwrap();
    project.derive(prices.id, Recipe::Convert(Frequency::Annual, Aggregate::Mean)).unwrap();
    project.turn_to(cost);
    project.label = "Simulated".into();
    project.letterhead.client = "A simulated client".into();
    project.edit(cost, |entry| {
        let inputs = vec![Input::series(prices.series.clone()), Input::event(Event::Step, Period::quarter(2010, 4))];
        entry.edit_model(0, |spec| spec.inputs = inputs);
        let others =
            [Method::Ets(EtsSpec { season: Some(None), ..Default::default() }), Method::Transfer(Default::default())];
        every_model().into_iter().chain(others.map(ModelSpec::from)).for_each(|spec| entry.add_model(spec));
        entry.scenarios.push(Scenario {
            name: "Boom".into(),
            assumptions: vec![(prices.series.name.clone(), Assumption::Growth(20.0))],
        });
        entry.budget = Some(Budget {
            curve: Curve::Parts(vec![1.0, 3.0, 2.0]),
            ..Budget::example(jiff::civil::date(2018, 6, 30))
        });
        entry.cutoff = Some(Period::quarter(2016, 4));
        entry.horizon = 2;
    });
    project.rename(cost, "Cost (simulated)").unwrap();
    let entry = project.entry(cost).unwrap();
    entry.models.iter().for_each(|&(model, _)| drop(archive.answer(&entry.forecast(model).unwrap())));
    archive.answer(&entry.check(1).unwrap()).unwrap();
    project.work_out_report(entry, &mut archive).unwrap();
    [study.costs, study.others] = [cost, prices.id].map(|id| vec![project.entry(id).unwrap().series.clone()]);
    study.parts().unwrap().iter().for_each(|part| drop(archive.answer(part)));
    project.study = Some(study);
    (project, archive)
}

fn report((project, mut archive): (Project, Archive)) -> costcast::document::Document {
    project.work_out_report(project.entry(project.current()).unwrap(), &mut archive).unwrap()
}

#[test]
fn a_project_reopens_whole_from_its_file_and_from_its_link() {
    let (project, archive) = worked_project();
    let text = file::save(&project, &archive, Results::All);
    let reopened = file::open(text.as_bytes()).unwrap();
    assert_eq!(reopened.0, project);
    assert_eq!(file::save(&reopened.0, &reopened.1, Results::All), text);
    let linked = link::unpack(&link::pack(&project, &archive).unwrap()).unwrap();
    assert_eq!(report(linked).to_html(), report((project, archive)).to_html());
}

/// Never regenerate this fixture: it stands for files that users have.
#[test]
fn a_file_of_the_first_format_gives_the_numbers_that_it_was_saved_with() {
    let (project, mut archive) = file::open(FIRST_FORMAT.as_bytes()).unwrap();
    let (entry, study) = (&project.entries[0], project.study.as_ref().unwrap());
    assert_eq!((project.entries.len(), entry.models.len(), entry.series.gaps()), (3, 11, 1));
    assert_eq!(archive.answer(&study.parts().unwrap()[0]).unwrap().runs.len(), 4);
    let text = report((project, archive)).to_string();
    for figure in
        ["2,359 in 2019Q2", "2,237 to 2,485", "3,117", "11,096,712", "11,509,793", "12,116,010", "24.88", "27.992"]
    {
        assert!(text.contains(figure), "{figure} is not in {text}");
    }
}

#[test]
fn a_stored_result_stands_until_its_model_changes_whatever_a_search_would_now_find() {
    let (mut project, mut archive) = (Project::default(), Archive::default());
    project.add(Source::default(), [&quarterly(&simulated_index(1, 40))]).unwrap();
    let job = project.entries[0].forecast(0).unwrap();
    // As if an earlier release had forecast it by another method.
    let earlier = costcast::jobs::Analyse { spec: Method::Theta.into(), ..job.clone() };
    let expected = archive.answer(&earlier).unwrap().forecast.medians();
    let request = |job| costcast::wire::Request::Analyse(job).encode();
    archive.insert(request(job.clone()), archive.get(&request(earlier)).unwrap());

    let (mut project, mut archive) = file::open(file::save(&project, &archive, Results::All).as_bytes()).unwrap();
    assert_eq!(archive.answer(&project.entries[0].forecast(0).unwrap()).unwrap().forecast.medians(), expected);
    assert_ne!(job.run(&|_| ()).unwrap().forecast.medians(), expected);
    project.correct(project.current(), Period::quarter(2001, 1), Some(1000.0)).unwrap();
    assert_eq!(archive.answer(&project.entries[0].forecast(0).unwrap()).unwrap().summary.name, "Combination");
}

#[test]
fn a_damaged_or_newer_file_is_refused_with_the_reason() {
    let refusal = |text: &str| file::open(text.as_bytes()).err().unwrap().to_string();
    let unsealed: String = FIRST_FORMAT.lines().filter(|line| !line.starts_with("\"checksum\"")).collect();
    let faults = [
        (FIRST_FORMAT[..1000].to_owned(), "it ends too soon"),
        (FIRST_FORMAT.replace("\"version\": 1", "\"version\": 2"), "saved by a newer Costcast, in format 2"),
        (FIRST_FORMAT.replacen("\"horizon\":2", "\"horizon\":9", 1), "it has changed since it was saved"),
        (unsealed.replacen("\"chosen\":0", "\"chosen\":99", 1), "a model is missing"),
        (unsealed.replacen("\"horizon\":2", "\"horizon\":\"8\"", 1), "invalid type"),
        ("{\"a\": 1}".into(), "not a Costcast project"),
    ];
    faults.iter().for_each(|(text, reason)| assert!(refusal(text).contains(reason), "{}", refusal(text)));
    let pretty =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(FIRST_FORMAT).unwrap()).unwrap();
    assert!(
        file::open(format!("\u{feff}{}", pretty.replace('\n', "\r\n")).as_bytes()).is_ok()
            && file::open(unsealed.as_bytes()).is_ok()
    );
}

#[test]
fn a_link_that_unpacks_too_far_is_refused() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![b' '; 11_000_000]).unwrap();
    let fragment = link::PREFIX.to_owned() + &base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
    assert_eq!(link::unpack(&fragment).err().unwrap().to_string(), "The link unpacks to more than the limit of 10 MB.");
}

#[test]
fn the_workbook_holds_real_numbers_and_no_formulas() {
    let (mut project, archive) = file::open(FIRST_FORMAT.as_bytes()).unwrap();
    project.letterhead.project = "=HYPERLINK(\"x\")".into();
    let mut workbook = calamine::Xlsx::new(Cursor::new(report((project, archive)).to_workbook().unwrap())).unwrap();
    assert_eq!(workbook.worksheet_range("Summary").unwrap()[(0, 0)], Data::String("=HYPERLINK(\"x\")".into()));
    assert_eq!(workbook.worksheet_range("Escalation").unwrap()[(3, 1)], Data::Float(10_000_000.0));
    for name in workbook.sheet_names() {
        assert!(workbook.worksheet_formula(&name).unwrap().is_empty(), "{name}");
    }
}
