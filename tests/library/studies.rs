//! The two studies, on their samples.

use costcast::document::Section;
use costcast::jobs::Job;
use costcast::project::Project;
use costcast::series::Period;
use costcast::study::{Findings, Paper, Study, sample};

use crate::support::assert_near;

fn findings(study: &Study) -> Vec<Findings> {
    study.parts().unwrap().iter().map(|part| part.run(&|_| ()).unwrap()).collect()
}

/// The numbers of the numbered tables.
fn table_numbers(study: &Study, findings: &[Findings]) -> String {
    let number = |section: Section| {
        if let Section::Table(table) = section {
            Some(table.title.strip_prefix("Table ")?.split_once(". ")?.0.to_owned())
        } else {
            None
        }
    };
    study.document(&findings.iter().collect::<Vec<_>>()).sections.into_iter().filter_map(number).collect()
}

#[test]
fn the_samples_are_labelled_and_span_the_papers_years() {
    for study in [Paper::Drivers, Paper::Energy].map(sample) {
        for series in study.costs.iter().chain(&study.others) {
            assert!(series.name.ends_with("(simulated)") && series.is_positive());
            assert_eq!((series.start, series.end()), (Period::quarter(2001, 1), Period::quarter(2018, 4)));
        }
    }
}

#[test]
fn the_drivers_study_finds_the_published_delays_and_weights() {
    let study = sample(Paper::Drivers);
    let all = findings(&study);
    assert_eq!((table_numbers(&study, &all), all[0].part.cutoff), ("12345".into(), Period::quarter(2014, 4)));
    for (findings, expected) in all.iter().zip([[(3, 0.312), (4, 0.575)], [(1, 0.452), (3, 0.313)]]) {
        let full = &findings.runs[3].result.as_ref().unwrap().summary;
        let omegas = full.estimates.iter().filter(|estimate| estimate.name.starts_with("ω₀"));
        for ((influence, omega), (delay, weight)) in full.influences.iter().zip(omegas).zip(expected) {
            assert_eq!(influence.input.lags[0], Some(delay));
            assert_near(omega.value, weight, 0.08);
        }
    }
}

#[test]
fn the_energy_study_gives_nine_tables_and_ordinary_models() {
    let study = sample(Paper::Energy);
    let all = findings(&study);
    assert_eq!((table_numbers(&study, &all), all[0].part.cutoff), ("123456789".into(), Period::quarter(2013, 4)));
    assert!(all.iter().flat_map(|findings| &findings.runs).all(|run| run.result.is_ok()));

    let mut project = Project::default();
    project.add_sample(&study).unwrap();
    for findings in [&all[0], &all[0]] {
        project.adopt(findings);
    }
    let entry = project.entry(project.current()).unwrap();
    assert_eq!((entry.models.len(), entry.cutoff), (5, Some(all[0].part.cutoff)));
    let rmse = |found: &costcast::jobs::Analysis| found.holdout.as_ref().unwrap().accuracy.unwrap().rmse;
    assert_eq!(
        rmse(&entry.check(entry.selected).unwrap().run(&|_| ()).unwrap()),
        rmse(all[0].runs[3].result.as_ref().unwrap())
    );
}

#[test]
fn a_study_that_cannot_run_says_why() {
    let study = sample(Paper::Drivers);
    let refusal = |study: Study| study.parts().unwrap_err().to_string();
    assert_eq!(
        refusal(Study { others: Vec::new(), ..study.clone() }),
        "The number of drivers is 0, but must be from 1 to 8."
    );
    assert!(refusal(Study { held_out: Some(71), ..study }).contains("is too short to hold out 71 quarters"));
}

#[test]
fn a_study_follows_its_series_through_a_correction_and_a_new_name() {
    let (study, mut project) = (sample(Paper::Drivers), Project::default());
    project.add_sample(&study).unwrap();
    project.study = Some(study);
    let (id, start) = (project.entries[0].id, project.entries[0].series.start);
    project.correct(id, start, Some(1234.0)).unwrap();
    project.rename(id, "Villas").unwrap();
    let studied = &project.study.as_ref().unwrap().costs[0];
    assert_eq!((studied.name.as_str(), studied.values[0]), ("Villas", 1234.0));
}
