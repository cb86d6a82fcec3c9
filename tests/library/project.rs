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
