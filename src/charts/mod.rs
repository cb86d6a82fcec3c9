//! Charts as data. One description gives the drawing, the values on hover and the table alternative.

mod axis;
pub mod backtest;
pub mod budget;
pub mod catalogue;
mod diagram;
mod draw;
pub mod inputs;
pub mod pairs;
mod picture;
mod sparkline;
mod theme;

pub use axis::Axis;
pub use diagram::Diagram;
pub use draw::{Frame, draw};
pub use picture::{PICTURE_SIZE, draw_picture};
pub use sparkline::sparklines;
pub use theme::{Ink, Theme};

use crate::report::{Cell, Table};

/// A chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// What runs along the bottom.
    pub axis: Axis,
    /// The decimals of its values.
    pub decimals: usize,
    /// Its layers, from back to front.
    pub layers: Vec<Layer>,
}

/// One set of marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name in tables and on hover. A layer without one is a guide, and appears in neither.
    pub name: String,
    /// How it is drawn.
    pub mark: Mark,
    /// Its colour.
    pub ink: Ink,
    /// Its points, from left to right. One whose value is NaN breaks a line.
    pub points: Vec<Point>,
    /// Whether its name is written beside its last point.
    pub labelled: bool,
}

/// A position, with a second height for the marks that span two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Along the axis.
    pub x: f64,
    /// The value, or the bottom of a band.
    pub y: f64,
    /// The top of a band; otherwise the value again.
    pub top: f64,
}

/// A way of drawing points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// A line that carries the story.
    Line,
    /// A line in the background.
    Hairline,
    /// An area of this opacity between two heights.
    Band(f64),
    /// Bars of this width, in the axis's units, standing on zero.
    Bars(f64),
    /// Dots.
    Dots,
    /// Rings that single points out.
    Rings,
    /// A pole from zero, with the layer's name at its top. It is a guide, and has no values to read.
    Flag,
    /// Nothing: the values are only for hover and the table, and do not stretch the scale.
    Unseen,
}

impl Layer {
    /// A layer of plain points.
    pub fn new(name: &str, mark: Mark, ink: Ink, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().map(|(x, y)| Point { x, y, top: y }).collect();
        Self { name: name.into(), mark, ink, points, labelled: false }
    }

    /// A band from a low to a high value at each position.
    pub fn band(name: &str, opacity: f64, ink: Ink, spans: impl IntoIterator<Item = (f64, (f64, f64))>) -> Self {
        let points = spans.into_iter().map(|(x, (y, top))| Point { x, y, top }).collect();
        Self { name: name.into(), mark: Mark::Band(opacity), ink, points, labelled: false }
    }

    /// The layer with its name written on the chart.
    pub(crate) fn labelled(self) -> Self {
        Self { labelled: true, ..self }
    }

    fn at(&self, x: f64) -> Option<Point> {
        self.points
            .get(self.points.partition_point(|point| point.x < x))
            .copied()
            .filter(|point| point.x == x && point.y.is_finite())
    }
}

/// What one layer shows at a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    /// The layer's name.
    pub name: String,
    /// Its colour.
    pub ink: Ink,
    /// Its value or range, in words.
    pub text: String,
    /// Its value, unless it is a range.
    pub height: Option<f64>,
}

impl Chart {
    fn named_layers(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layers.iter().filter(|layer| !layer.name.is_empty() && layer.mark != Mark::Flag)
    }

    /// Every position that has a value, from left to right.
    pub fn positions(&self) -> Vec<f64> {
        let points = self.named_layers().flat_map(|layer| &layer.points).filter(|point| point.y.is_finite());
        let mut positions: Vec<f64> = points.map(|point| point.x).collect();
        positions.sort_by(f64::total_cmp);
        positions.dedup();
        positions
    }

    /// The values at a position, frontmost first.
    pub fn readouts(&self, x: f64) -> Vec<Readout> {
        let spell = |value: f64| Cell::Fixed(value, self.decimals).to_string();
        let readout = |layer: &Layer| {
            let point = layer.at(x)?;
            let (text, height) = match layer.mark {
                Mark::Band(_) => (format!("{} to {}", spell(point.y), spell(point.top)), None),
                Mark::Unseen => (spell(point.y), None),
                _ => (spell(point.y), Some(point.y)),
            };
            Some(Readout { name: layer.name.clone(), ink: layer.ink, text, height })
        };
        self.named_layers().rev().filter_map(readout).collect()
    }

    /// The chart's values as a table.
    pub fn table(&self) -> Table {
        let mut headings = vec![self.axis.heading().to_owned()];
        let positions = self.positions();
        let mut rows: Vec<Vec<Cell>> = positions.iter().map(|&x| vec![Cell::Text(self.axis.label(x))]).collect();
        for layer in self.named_layers().rev() {
            let ends: &[&str] = match layer.mark {
                Mark::Band(_) => &[", low", ", high"],
                _ => &[""],
            };
            for (end, suffix) in ends.iter().enumerate() {
                headings.push(format!("{}{suffix}", layer.name));
                for (row, &x) in rows.iter_mut().zip(&positions) {
                    row.push(Cell::fixed(layer.at(x).map(|point| [point.y, point.top][end]), self.decimals));
                }
            }
        }
        Table::new(&self.title, &headings, rows)
    }
}
