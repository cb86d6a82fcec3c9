//! Charts, drawn as SVG.

use costcast::charts::{Chart, Frame, Theme, catalogue, draw};
use costcast::models::Level;
use plotters::prelude::{IntoDrawingArea, SVGBackend};

use crate::support::*;

/// The texts written on a chart.
fn labels(chart: &Chart, width: u32) -> Vec<String> {
    let mut svg = String::new();
    let frame = Frame::new(chart, width.into(), 300.0);
    draw(chart, &frame, &SVGBackend::with_string(&mut svg, (width, 300)).into_drawing_area(), Theme::Light, 1.0)
        .unwrap();
    svg.lines().filter(|line| !line.starts_with('<')).map(str::to_owned).collect()
}

#[test]
fn time_axes_name_real_periods_at_any_width() {
    let chart = catalogue::time_plot("Cost", &quarterly(&simulated_cost(1, 9)));
    assert!(labels(&chart, 900).contains(&"2001Q2".into()));
    assert!(labels(&chart, 200).ends_with(&["2001", "2002", "2003"].map(String::from)));
}

#[test]
fn flat_gappy_and_extreme_series_still_get_a_scale() {
    for (values, tick) in
        [(vec![250.0; 5], "250"), (vec![0.0], "0"), (vec![1e9, f64::NAN, 3e9], "2.0bn"), (vec![1e-3, 3e-3], "0.0020")]
    {
        let labels = labels(&catalogue::time_plot("Cost", &quarterly(&values)), 600);
        assert!(labels.contains(&tick.into()), "{labels:?}");
    }
}

#[test]
fn the_table_and_the_readouts_give_the_numbers_drawn() {
    let series = quarterly(&[10.0, 12.0, 16.0, 17.0, 22.0, 25.0]);
    let forecast = fitted(&series, &arima([0, 1, 0], [0; 3], true)).forecast(1).unwrap();
    let chart = catalogue::fan("Cost", &series, &forecast, &Level::USUAL[1..], 1);
    let rows: Vec<String> =
        chart.table().rows.iter().map(|row| row.iter().map(|cell| format!("{cell} ")).collect()).collect();
    assert_eq!(rows, ["2002Q2 25.00 – – – ", "2002Q3 – 28.00 24.90 31.10 "]);
    let readouts: Vec<String> = chart.readouts(chart.positions()[1]).into_iter().map(|readout| readout.text).collect();
    assert_eq!(readouts, ["28.00", "24.90 to 31.10"]);
}
