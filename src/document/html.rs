//! A document as HTML. Every text passes through [`element`] or [`escape`], so none can become markup.

use super::{Document, Section, are_paired};
use crate::charts::Chart;
use crate::notation::escape;
use crate::report::{Cell, Table};

const STYLE: &str = include_str!("../../style/report.css");
/// Charts are laid out for the text width of an A4 page.
const WIDE: (u32, u32) = (700, 290);
const HALF: (u32, u32) = (340, 200);

impl Document {
    /// One file that needs nothing else, and runs nothing.
    pub fn to_html(&self) -> String {
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n{}<style>\n{STYLE}</style>\n</head>\n\
             <body>\n<main class=\"report\">\n{}</main>\n</body>\n</html>\n",
            element("title", "", &self.title),
            self.to_html_body(1)
        )
    }

    /// Its contents, for an element of class `report`, with its title as a heading of this level.
    pub fn to_html_body(&self, level: usize) -> String {
        let header = element(&format!("h{level}"), "title", &self.title) + &element("p", "", &self.subtitle);
        let sections: String = self.sections.iter().map(|section| render(section, level)).collect();
        format!("<div class=\"masthead\">\n{header}</div>\n{sections}<p class=\"colophon\">Made with Costcast.</p>\n")
    }
}

fn element(tag: &str, class: &str, text: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
    if text.is_empty() && tag == "p" { String::new() } else { format!("<{tag}{class}>{}</{tag}>\n", escape(text)) }
}

fn render(section: &Section, level: usize) -> String {
    match section {
        Section::Heading(text) => element(&format!("h{}", level + 1), "chapter", text),
        Section::Finding(text) => element("p", "claim", text),
        Section::Text(text) => element("p", "", text),
        Section::Caution(text) => element("p", "warning", text),
        Section::Points(points) => {
            format!("<ul>\n{}</ul>\n", points.iter().map(|point| element("li", "", point)).collect::<String>())
        }
        Section::KeyFigures(figures) => {
            let figure = |[name, value, words]: &[String; 3]| {
                format!(
                    "<div>{}{}{}</div>\n",
                    element("dt", "", name),
                    element("dd", "amount", value),
                    element("dd", "", words)
                )
            };
            format!("<dl class=\"key-figures\">\n{}</dl>\n", figures.iter().map(figure).collect::<String>())
        }
        Section::Table(own) => table(own),
        Section::Figure(title, charts) => {
            let (class, size) = if are_paired(charts) { ("pairs", HALF) } else { ("singles", WIDE) };
            let figure = |chart: &Chart| {
                format!("<figure>{}{}</figure>\n", element("figcaption", "", &chart.title), chart.to_bare_svg(size))
            };
            format!(
                "{}<div class=\"{class}\">\n{}</div>\n",
                element("p", "caption", title),
                charts.iter().map(figure).collect::<String>()
            )
        }
        Section::Data(_) => String::new(),
    }
}

fn table(table: &Table) -> String {
    /// A table of up to this many rows is kept on one page.
    const SHORT: usize = 16;
    let classes: Vec<&str> =
        (0..table.headings.len()).map(|column| if table.is_numeric(column) { "number" } else { "" }).collect();
    let headings: String =
        table.headings.iter().zip(&classes).map(|(heading, class)| element("th", class, heading)).collect();
    let row = |cells: &Vec<Cell>| {
        format!(
            "<tr{}>{}</tr>\n",
            if table.is_total(cells) { " class=\"total\"" } else { "" },
            cells.iter().zip(&classes).map(|(cell, class)| element("td", class, &cell.to_string())).collect::<String>()
        )
    };
    format!(
        "<div class=\"sheet{}\" tabindex=\"0\"><table>\n{}<thead><tr>{headings}</tr></thead>\n<tbody>\n{}</tbody></table>\n{}</div>\n",
        if table.rows.len() <= SHORT { " short" } else { "" },
        element("caption", "", &table.title),
        table.rows.iter().map(row).collect::<String>(),
        element("p", "note", &table.note)
    )
}
