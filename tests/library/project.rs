//! Work already done stays, and follows the data.

use costcast::import::read;
use costcast::models::inputs::{Assumption, Input, Scenario};
use costcast::project::{Id, Project, Recipe, Source};
use costcast::series::{Aggregate, Frequency, Period, Quirk, Series};

use crate::support::*;

/// Opens a file, and returns the number of series that it updated.
pub(crate) fn open(project: &mut Project, file: &str) -> usize {
    let source = Source {
        id: project.sources.iter().map(|own| own.id + 1).max().unwrap_or(0),
        name: "file.csv".into(),
        ..Default::default()
    };
    project.add(source, &read(file.as_bytes(), &Default::default()).unwrap().series).unwrap()
}

fn values(project: &Project, id: Id) -> String {
    let series = &project.entry(id).unwrap().series;
    format!("{} {:?}", series.start, series.values)
}

#[test]
fn another_series_of_the_same_name_is_kept_apart() {
    let mut project = Project::default();
    open(&mut project, "year,cost\n2001,1\n2002,\n2003,3");
    let first = project.current();
    open(&mut project, "year,cost\n2001,7\n2002,8\n2003,9");
    assert_eq!(project.entry(project.current()).unwrap().series.name, "cost (2)");
    assert_eq!(open(&mut project, "year,cost\n2001,1\n2002,\n2003,3"), 0);
    assert_eq!((project.entries.len(), project.current()), (2, first));
}

#[test]
fn a_later_download_updates_a_renamed_and_corrected_series_and_what_is_made_from_it() {
    let mut project = Project::default();
    open(&mut project, "month,n\n2001-01,1\n2001-02,200\n2001-03,3\n2001-04,4\n2001-05,5");
    let id = project.current();
    project.edit(id, |entry| entry.add_model(arima([0, 1, 0], [0; 3], true)));
    project.rename(id, "Consents").unwrap();
    project.correct(id, Period::month(2001, 2), Some(2.0)).unwrap();
    project.derive(id, Recipe::Convert(Frequency::Quarterly, Aggregate::Sum)).unwrap();
    let quarters = project.current();
    assert_eq!(values(&project, quarters), "2001Q1 [6.0]");

    assert_eq!(open(&mut project, "month,n\n2001-02,200\n2001-03,3\n2001-04,4\n2001-05,5\n2001-06,6.5"), 1);
    assert_eq!(open(&mut project, "month,n\n2001-02,200\n2001-03,3\n2001-04,4\n2001-05,5\n2001-06,6\n2001-07,7"), 1);
    assert_eq!(values(&project, id), "2001-01 [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]");
    assert_eq!(values(&project, quarters), "2001Q1 [6.0, 15.0]");
    let entry = project.entry(id).unwrap();
    assert_eq!((entry.series.name.as_str(), entry.models.len()), ("Consents", 2));
    assert_eq!(entry.changes().unwrap(), "Added 2001-07. Revised 2001-06 from 6.500 to 6.000.");
}

#[test]
fn a_rebased_download_is_asked_about_and_then_carries_the_earlier_history_with_it() {
    let file = |years: std::ops::Range<i32>, factor: i32| {
        format!("year,x\n{}", years.map(|t| format!("{},{}\n", 2000 + t, factor * (100 + t * t))).collect::<String>())
    };
    let mut project = Project::default();
    open(&mut project, &file(0..12, 1));
    open(&mut project, &file(2..13, 10));
    let [(earlier, later)] = project.namesakes(1)[..] else { panic!("it should ask") };
    project.supersede(earlier, later).unwrap();
    assert!(values(&project, project.current()).starts_with("2000 [1000.0, 1010.0, 1040.0"));
    assert_eq!(project.entries[0].changes().unwrap(), "Added 2012. Rebased by a factor of 10.00.");
}

#[test]
fn renaming_or_correcting_an_input_reaches_the_models_and_scenarios_that_use_it() {
    let mut project = Project::default();
    open(&mut project, "year,cost,price\n2001,1,4\n2002,2,5\n2003,3,6");
    let (cost, price) = (project.entries[0].id, project.entries[1].clone());
    project.edit(cost, |entry| {
        entry.edit_model(0, |spec| spec.inputs.push(Input::series(price.series.clone())));
        entry
            .scenarios
            .push(Scenario { name: "Boom".into(), assumptions: vec![("price".into(), Assumption::Growth(9.0))] });
    });
    assert!(project.rename(price.id, "cost").is_err());
    project.rename(price.id, " House\nprices ").unwrap();
    project.correct(price.id, Period::year(2004), Some(7.0)).unwrap();
    let entry = project.entry(cost).unwrap();
    assert_eq!(
        **entry.models[0].1.inputs[0].values().unwrap(),
        Series::new("House prices", Period::year(2001), &[4.0, 5.0, 6.0, 7.0])
    );
    assert!(entry.scenarios[0].of("House prices").is_some());
}

#[test]
fn series_are_converted_rebased_divided_and_spliced() {
    let monthly = Series::new("m", Period::month(2001, 2), &[1.0, 2.0, 3.0, 4.0, 8.0, 1.0, f64::NAN, 9.0, 5.0]);
    let converted = |aggregate| format!("{:?}", monthly.converted(Frequency::Quarterly, aggregate).unwrap().values);
    assert_eq!(Aggregate::ALL.map(converted), ["[15.0]", "[5.0]", "[2.0, 8.0, 9.0]", "[6.0, 1.0]"]);
    assert!(monthly.converted(Frequency::Annual, Aggregate::Sum).unwrap_err().to_string().contains("no complete year"));

    let index = quarterly(&[2.0, 4.0, 6.0, 8.0, 10.0]);
    assert_eq!(index.rebased(Period::year(2001), 100.0).unwrap().values, [40.0, 80.0, 120.0, 160.0, 200.0]);
    assert_eq!(index.rebased(Period::quarter(2001, 2), 1.0).unwrap().values[4], 2.5);
    let divisor = Series::new("d", Period::quarter(2001, 2), &[2.0, 0.0, 4.0]);
    assert_eq!(
        index.ratio(&divisor, 10.0).unwrap(),
        Series::new("Cost", Period::quarter(2001, 2), &[20.0, f64::NAN, 20.0])
    );
    let newer = Series::new("Cost", Period::quarter(2002, 1), &[100.0, 110.0]);
    assert_eq!(newer.spliced(&index).unwrap(), quarterly(&[20.0, 40.0, 60.0, 80.0, 100.0, 110.0]));
}

#[test]
fn quirks_are_pointed_out_and_an_ordinary_series_has_none() {
    let mut values = simulated_index(1, 40);
    assert_eq!(quarterly(&values).quirks(), []);
    assert_eq!(quarterly(&[0.0, 3.0, 1.0, 0.0, 7.0, 2.0, 9.0]).quirks(), []);
    values[30..].iter_mut().for_each(|value| *value /= 2.0);
    values[..4].fill(1000.0);
    (values[8], values[12]) = (0.0, f64::NAN);
    let quarter = Period::quarter;
    let [gaps, zeros, repeats, Quirk::Rebasing(factor, when)] = quarterly(&values).quirks()[..] else {
        panic!("four quirks")
    };
    assert_eq!(
        [gaps, zeros, repeats],
        [Quirk::Gaps(1, quarter(2004, 1)), Quirk::Zeros(1, quarter(2003, 1)), Quirk::Repeats(4, quarter(2001, 1))]
    );
    assert_eq!(((100.0 * factor / 5.0).round(), when), (10.0, quarter(2008, 3)));
}
