//! Drawing a chart on any plotters back end.
//!
//! Layout is worked out here, in CSS pixels, and the ranges always contain every point. So plotters never has to
//! measure text, clip a point or meet a NaN, none of which it does well on a canvas.

use plotters::coord::Shift;
use plotters::prelude::{
    Circle, Color, DrawingArea, DrawingAreaErrorKind, DrawingBackend, IntoFont, PathElement, Polygon, Rectangle, Text,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::amount_ticks;
use super::{Chart, Ink, Layer, Mark, Point, Theme};

pub(super) const FONT: &str = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
const FONT_SIZE: f64 = 12.0;
/// A generous width for one character of [`FONT`].
const CHARACTER: f64 = 7.0;

pub(super) type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// Where a chart's values fall, in CSS pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The left and right edges of the plot.
    pub sides: (f64, f64),
    /// Its bottom and top edges.
    pub ends: (f64, f64),
    x_range: (f64, f64),
    y_range: (f64, f64),
    y_ticks: Vec<(f64, String)>,
}

impl Frame {
    /// Lays a chart out in a box.
    pub fn new(chart: &Chart, width: f64, height: f64) -> Self {
        let points = || chart.layers.iter().flat_map(|layer| layer.points.iter().map(|point| (layer.mark, point)));
        let finite =
            || points().filter(|(mark, point)| *mark != Mark::Unseen && point.y.is_finite() && point.top.is_finite());
        let x_range = span(finite().flat_map(|(mark, point)| {
            let reach = if let Mark::Bars(width) = mark { width / 2.0 } else { 0.0 };
            [point.x - reach, point.x + reach]
        }));
        let (low, high) =
            span(finite().flat_map(|(mark, point)| [point.top, if let Mark::Bars(_) = mark { 0.0 } else { point.y }]));
        let margin = 0.05 * (high - low);
        let y_range = (if low == 0.0 { low } else { low - margin }, high + margin);

        let ends = (height - if chart.axis.caption().is_some() { 42.0 } else { 26.0 }, 10.0);
        let y_ticks = amount_ticks(y_range.0, y_range.1, (high - low) * (36.0 / (ends.0 - ends.1)).clamp(0.1, 0.3));
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|text| text.chars().count()).max().unwrap_or(0) as f64 * CHARACTER
        };
        let left = widest(&mut y_ticks.iter().map(|(_, label)| label)) + 10.0;
        let labels =
            widest(&mut chart.layers.iter().filter(|layer| layer.labelled).map(|layer| &layer.name)).min(0.35 * width);
        Self { sides: (left, (width - labels - 12.0).max(left + 1.0)), ends, x_range, y_range, y_ticks }
    }

    /// The distance from the box's left edge of a position on the axis.
    pub fn left_of(&self, x: f64) -> f64 {
        rescale(x, self.x_range, self.sides)
    }

    /// The distance from the box's top edge of a value.
    pub fn top_of(&self, y: f64) -> f64 {
        rescale(y, self.y_range, self.ends)
    }
}

pub(super) fn rescale(value: f64, from: (f64, f64), to: (f64, f64)) -> f64 {
    to.0 + (value - from.0) / (from.1 - from.0) * (to.1 - to.0)
}

/// The lowest and highest value, moved apart if they are the same.
pub(super) fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (low, high) =
        values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 0.0));
    let spread = if high == 0.0 { 1.0 } else { 0.01 * high.abs() };
    if high - low > 1e-9 * spread { (low, high) } else { (low - spread, high + spread) }
}

/// Draws a chart on an area that has `scale` pixels to each CSS pixel.
pub fn draw<B: DrawingBackend>(
    chart: &Chart,
    frame: &Frame,
    area: &DrawingArea<B, Shift>,
    theme: Theme,
    scale: f64,
) -> Drawn<B> {
    let pen = Pen { area, frame, theme, scale };
    pen.axes(chart)?;
    chart.layers.iter().try_for_each(|layer| pen.layer(layer))?;
    pen.direct_labels(chart)
}

pub(super) fn shorten(text: &str, room: usize) -> String {
    if text.chars().count() <= room {
        text.into()
    } else {
        // Names that start alike usually differ at the end.
        let (head, tail) = (room / 3, room.saturating_sub(room / 3 + 1));
        text.chars().take(head).chain(['…']).chain(text.chars().skip(text.chars().count() - tail)).collect()
    }
}

struct Pen<'a, B: DrawingBackend> {
    area: &'a DrawingArea<B, Shift>,
    frame: &'a Frame,
    theme: Theme,
    scale: f64,
}

impl<B: DrawingBackend> Pen<'_, B> {
    fn pixel(&self, left: f64, top: f64) -> (i32, i32) {
        ((left * self.scale).round() as i32, (top * self.scale).round() as i32)
    }

    fn place(&self, x: f64, y: f64) -> (i32, i32) {
        self.pixel(self.frame.left_of(x), self.frame.top_of(y))
    }

    fn width(&self) -> f64 {
        f64::from(self.area.dim_in_pixel().0) / self.scale
    }

    fn thickness(&self, css: f64) -> u32 {
        (css * self.scale).round().max(1.0) as u32
    }

    fn text(&self, text: &str, left: f64, top: f64, anchor: HPos, ink: Ink) -> Drawn<B> {
        let style = (FONT, FONT_SIZE * self.scale)
            .into_font()
            .color(&self.theme.colour(ink))
            .pos(Pos::new(anchor, VPos::Center));
        self.area.draw(&Text::new(text, self.pixel(left, top), style))
    }

    /// A rectangle one CSS pixel thick stays crisp where a stroked line would straddle two.
    fn rule(&self, left: f64, top: f64, width: f64, height: f64, ink: Ink) -> Drawn<B> {
        let (left, top) = (left.floor(), top.floor());
        self.area.draw(&Rectangle::new(
            [self.pixel(left, top), self.pixel(left + width, top + height)],
            self.theme.colour(ink).filled(),
        ))
    }

    fn axes(&self, chart: &Chart) -> Drawn<B> {
        let Frame { sides: (left, right), ends: (bottom, _), x_range, .. } = *self.frame;
        for (value, label) in &self.frame.y_ticks {
            let top = self.frame.top_of(*value);
            self.rule(left, top, right - left, 1.0, if *value == 0.0 { Ink::Fade(0.0) } else { Ink::Grid })?;
            self.text(label, left - 8.0, top, HPos::Right, Ink::Muted)?;
        }
        self.rule(left, bottom, right - left, 1.0, Ink::Fade(0.0))?;

        for (x, label) in chart.axis.ticks(x_range.0, x_range.1, right - left) {
            let (at, reach) = (self.frame.left_of(x), label.chars().count() as f64 * CHARACTER / 2.0);
            self.rule(at, bottom, 1.0, 5.0, Ink::Fade(0.0))?;
            self.text(&label, at.min(self.width() - reach).max(reach), bottom + 16.0, HPos::Center, Ink::Muted)?;
        }
        chart
            .axis
            .caption()
            .map_or(Ok(()), |caption| self.text(caption, (left + right) / 2.0, bottom + 34.0, HPos::Center, Ink::Muted))
    }

    fn layer(&self, layer: &Layer) -> Drawn<B> {
        let colour = self.theme.colour(layer.ink);
        let place = |point: &Point| self.place(point.x, point.y);
        let dot = |point: &Point, radius: f64, style| {
            self.area.draw(&Circle::new(place(point), self.thickness(radius), style))
        };
        for run in layer.points.split(|point| !(point.y.is_finite() && point.top.is_finite())) {
            match (layer.mark, run) {
                (_, []) | (Mark::Unseen, _) => {}
                (Mark::Line | Mark::Hairline, [alone]) => dot(alone, 2.0, colour.filled())?,
                (Mark::Line | Mark::Hairline, _) => {
                    let style = colour.stroke_width(self.thickness(if layer.mark == Mark::Line { 2.0 } else { 1.2 }));
                    self.area.draw(&PathElement::new(run.iter().map(place).collect::<Vec<_>>(), style))?;
                }
                (Mark::Band(opacity), _) => {
                    let outline =
                        run.iter().map(place).chain(run.iter().rev().map(|point| self.place(point.x, point.top)));
                    self.area.draw(&Polygon::new(outline.collect::<Vec<_>>(), colour.mix(opacity)))?;
                }
                (Mark::Bars(width), _) => run.iter().try_for_each(|point| {
                    let corners = [
                        self.place(point.x - width / 2.0, point.y.max(0.0)),
                        self.place(point.x + width / 2.0, point.y.min(0.0)),
                    ];
                    self.area.draw(&Rectangle::new(corners, colour.filled()))
                })?,
                (Mark::Flag, _) => run.iter().try_for_each(|point| {
                    let (left, top) = (self.frame.left_of(point.x), self.frame.top_of(point.y));
                    self.rule(left, top, 1.0, self.frame.top_of(0.0) - top, layer.ink)?;
                    self.text(&layer.name, left + 5.0, top + 4.0, HPos::Left, layer.ink)
                })?,
                (Mark::Dots, _) => run.iter().try_for_each(|point| dot(point, 2.5, colour.mix(0.75).filled()))?,
                (Mark::Rings, _) => {
                    run.iter().try_for_each(|point| dot(point, 6.0, colour.stroke_width(self.thickness(2.0))))?
                }
            }
        }
        Ok(())
    }

    /// Writes names in the right margin, level with their layers' ends, and pushes apart those that would overlap.
    fn direct_labels(&self, chart: &Chart) -> Drawn<B> {
        const LINE: f64 = FONT_SIZE + 3.0;
        let end = |layer: &Layer| {
            layer.points.iter().rfind(|point| point.top.is_finite()).map(|point| self.frame.top_of(point.top))
        };
        let mut labels: Vec<(f64, &Layer)> =
            chart.layers.iter().filter(|layer| layer.labelled).filter_map(|layer| Some((end(layer)?, layer))).collect();
        labels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut highest = self.frame.ends.1;
        let room = ((self.width() - self.frame.sides.1 - 8.0) / CHARACTER) as usize;
        for (index, &(top, layer)) in labels.iter().enumerate() {
            let lowest = self.frame.ends.0 - LINE * (labels.len() - 1 - index) as f64;
            let top = top.min(lowest).max(highest);
            let ink = if matches!(layer.mark, Mark::Band(_)) || matches!(layer.ink, Ink::Fade(..1.0)) {
                Ink::Muted
            } else {
                layer.ink
            };
            self.text(&shorten(&layer.name, room), self.frame.sides.1 + 8.0, top, HPos::Left, ink)?;
            highest = top + LINE;
        }
        Ok(())
    }
}
