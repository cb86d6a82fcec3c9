//! Work already done stays.

use costcast::import::read;
use costcast::project::Project;

use crate::support::arima;

#[test]
fn opening_files_keeps_earlier_series_and_their_models() {
    let mut project = Project::default();
    let open = |project: &mut Project, file: &str| {
        project.add("file.csv", None, read(file.as_bytes(), &Default::default()).unwrap())
    };
    open(&mut project, "year,cost\n2001,1\n2002,\n2003,3");
    let first = project.current;
    project.edit(first, |entry| entry.add_model(arima([0, 1, 0], [0; 3], true)));

    open(&mut project, "year,cost\n2001,7\n2002,8");
    assert_eq!(project.entry(project.current).unwrap().series.name, "cost (2)");

    open(&mut project, "year,cost\n2001,1\n2002,\n2003,3");
    assert_eq!((project.entries.len(), project.current), (2, first));
    assert_eq!(project.entry(first).unwrap().models.len(), 2);
}

#[test]
fn a_later_edition_of_a_series_replaces_it_and_keeps_its_models() {
    let mut project = Project::default();
    let reading = |file: &str| read(file.as_bytes(), &Default::default()).unwrap();
    project.add("old.csv", None, reading("year,cost\n2001,1\n2002,2\n2003,3"));
    project.edit(project.current, |entry| entry.add_model(arima([0, 1, 0], [0; 3], true)));
    assert_eq!(project.add("new.csv", None, reading("year,cost\n2001,1\n2002,2\n2003,3.1\n2004,4")), 1);
    let [entry] = &project.entries[..] else { panic!("there should be one series") };
    assert_eq!((&entry.series.values[..], entry.models.len(), entry.chosen), (&[1.0, 2.0, 3.1, 4.0][..], 2, 0));
}
