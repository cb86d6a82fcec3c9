//! A chart that stands alone, as a picture to paste elsewhere.

use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingBackend, FontStyle, IntoDrawingArea, IntoFont, SVGBackend, Text, WHITE};

use super::draw::{Drawn, FONT, shorten};
use super::{Chart, Frame, Ink, Theme, draw};
use crate::notation::escape;

/// A picture's width and height, in CSS pixels.
pub const PICTURE_SIZE: (u32, u32) = (800, 450);
/// plotters snaps to whole pixels, so an SVG is drawn this much larger and shown smaller.
const SVG_SCALE: u32 = 8;
/// plotters divides an SVG's font sizes by this.
const SVG_FONT_DIVISOR: f64 = 1.24;

/// Draws a chart with its title, on white, over an area of [`PICTURE_SIZE`] times `scale`.
pub fn draw_picture<B: DrawingBackend>(chart: &Chart, area: &DrawingArea<B, Shift>, scale: u32) -> Drawn<B> {
    let (margin, heading, (width, height)) = (20, 52, PICTURE_SIZE);
    area.fill(&WHITE)?;
    let font = (FONT, 17 * scale, FontStyle::Bold).into_font().color(&Theme::Light.colour(Ink::Actual));
    area.draw(&Text::new(shorten(&chart.title, 80), ((margin * scale) as i32, (margin * scale) as i32), font))?;
    let frame = Frame::new(chart, (width - 2 * margin).into(), (height - heading - margin).into());
    let plot = area.margin(heading * scale, margin * scale, margin * scale, margin * scale);
    draw(chart, &frame, &plot, Theme::Light, scale.into())
}

impl Chart {
    /// The chart with its title, as an SVG file.
    pub fn to_svg(&self) -> String {
        self.svg(PICTURE_SIZE, |area| draw_picture(self, area, SVG_SCALE))
    }

    /// The chart alone, as an SVG element of this size.
    pub(crate) fn to_bare_svg(&self, (width, height): (u32, u32)) -> String {
        let frame = Frame::new(self, width.into(), height.into());
        self.svg((width, height), |area| draw(self, &frame, area, Theme::Light, SVG_SCALE.into()))
    }

    fn svg(
        &self,
        (width, height): (u32, u32),
        paint: impl for<'a> Fn(&DrawingArea<SVGBackend<'a>, Shift>) -> Drawn<SVGBackend<'a>>,
    ) -> String {
        let (mut text, size) = (String::new(), (width * SVG_SCALE, height * SVG_SCALE));
        // Drawing to a string cannot fail.
        let _ = paint(&SVGBackend::with_string(&mut text, size).into_drawing_area());
        let body = text.split_once('>').map_or("", |(_, body)| body);
        let body = [12, 17].map(|size| f64::from(size * SVG_SCALE)).into_iter().fold(body.to_owned(), |body, size| {
            body.replace(&format!("font-size=\"{}\"", size / SVG_FONT_DIVISOR), &format!("font-size=\"{size}\""))
        });
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {} {}" role="img" aria-label="Chart: {}" stroke-linejoin="round">{body}"#,
            size.0,
            size.1,
            escape(&self.title)
        )
    }
}
