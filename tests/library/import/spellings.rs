//! Seeded tables written in many ways, and then mangled.

use costcast::import::{DateOrder, Direction, ReadOptions, inspect, read};
use costcast::notation::{MONTHS, fixed};
use costcast::numeric::random::Random;
use costcast::series::{Aggregate, Period, Series};

fn below(random: &mut Random, count: usize) -> usize {
    random.between(0.0, count as f64) as usize
}

fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[below(random, options.len())]
}

/// A period in one of twelve ways, each a cell or two.
fn spell(period: Period, way: usize) -> Vec<String> {
    let ((year, place), months) = (period.cycle_and_place(), 12 / period.frequency.season());
    let (part, first, last) = (place + 1, place * months + 1, (place + 1) * months);
    let (name, short) = (MONTHS[last - 1], year % 100);
    let end = jiff::civil::date(year as i16, last as i8, 1).last_of_month().day();
    let cell = match (way, months) {
        (0, _) => period.to_string(),
        (1, _) => format!("{year}-{first:02}-01"),
        (2, _) => format!("{end}/{last}/{year}"),
        (3, _) => format!("{first}/1/{short:02}"),
        (4, _) => format!("01.{first:02}.{year}"),
        (5, _) => format!("{}-{short:02}", &name[..3]),
        (6, _) => format!("{end} {name} {year}"),
        (7, 12) => format!("{}/{short:02}", year - 1),
        (_, 12) => format!("FY{year}"),
        (7, _) => format!("{year}.{last:02}"),
        (8, _) => format!("{year}{last:02}"),
        (9, 3) => format!("Q{part} {year}"),
        (9, _) => format!("{year}M{part:02}"),
        (10, 3) => return vec![year.to_string(), format!("Q{part}")],
        _ => return vec![year.to_string(), name.into()],
    };
    vec![cell]
}

fn simulate(random: &mut Random) -> (Vec<Series>, String) {
    let year = 1975 + below(random, 30) as i32;
    let start = [Period::year(year), Period::quarter(year, 2), Period::month(year, 11)][below(random, 3)];
    let length = 14 + below(random, 14);
    let mut series = |name: &&str| {
        let mut values: Vec<f64> =
            (0..length).map(|_| (100.0 * random.between(-500.0, 9000.0)).round() / 100.0).collect();
        values[3] = 0.0;
        values[4 + below(random, 8)] = f64::NAN;
        Series::new(*name, start, &values)
    };
    let all: Vec<Series> =
        ["Houses", "Flats, small", "Büro"][..1 + year as usize % 3].iter().map(&mut series).collect();

    let (way, separator, gap) =
        (below(random, 12), pick(random, &[",", ";", "\t", "|"]), pick(random, &["", "..", ":", "n/a"]));
    let (has_comma, style) = (below(random, 2) == 0, below(random, 5));
    let number = |value: f64| {
        let grouped = fixed(value.abs(), 2);
        let text = match (style, value < 0.0) {
            _ if value.is_nan() => return gap.to_owned(),
            (0, _) => format!("{value:.2}"),
            (1, true) => format!("({grouped})"),
            (2, _) => format!("{value:.2} [p]"),
            (3, _) => format!("{value:.2}%"),
            (_, is_negative) => format!("{}€{grouped}", if is_negative { "-" } else { "" }),
        };
        if has_comma { text.replace(',', " ").replace('.', ",") } else { text }
    };
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by_key(|&t| if year % 2 == 0 { t } else { length - t });
    let headings = |others: &[&str]| -> Vec<String> {
        ["Date", "Month"][..spell(start, way).len()].iter().chain(others).map(|text| text.to_string()).collect()
    };
    let layout = below(random, 3);
    let mut rows = vec![headings(&if layout == 0 {
        vec!["Series", "Value"]
    } else {
        all.iter().map(|own| own.name.as_str()).collect()
    })];
    for t in order {
        let period = spell(start.after(t), way);
        match layout {
            0 => rows
                .extend(all.iter().map(|own| [period.clone(), vec![own.name.clone(), number(own.values[t])]].concat())),
            _ => rows.push(period.into_iter().chain(all.iter().map(|own| number(own.values[t]))).collect()),
        }
    }
    if layout == 2 {
        rows = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect();
    }
    let quote = |cell: &String| if cell.contains(separator) { format!("\"{cell}\"") } else { cell.clone() };
    let lines = rows.iter().map(|row| row.iter().map(quote).collect::<Vec<_>>().join(separator));
    let (title, footer) =
        (pick(random, &["", "Table 3 of 2019\n\n"]), pick(random, &["", "\n\nSource: made up, May 2020"]));
    (
        all,
        format!("{title}{}{footer}", lines.collect::<Vec<_>>().join("\n"))
            .replace('\n', pick(random, &["\n", "\r\n", "\r"])),
    )
}

#[test]
fn a_table_reads_back_however_it_is_spelled() {
    let mut random = Random::new(1);
    for _ in 0..1500 {
        let (expected, file) = simulate(&mut random);
        assert_eq!(read(file.as_bytes(), &Default::default()).map(|reading| reading.series), Ok(expected), "{file}");
    }
}

/// `FUZZ_ROUNDS` makes a longer run of it.
#[test]
fn a_mangled_table_gives_sound_series_or_a_reason() {
    const SCRAPS: [&str; 24] = [
        ",",
        ";",
        "\t",
        "\n",
        "\n\n",
        "\"",
        " ",
        "Q",
        "-",
        "/",
        ".",
        "(",
        ")",
        "0",
        "13",
        "9999",
        "2001",
        "1e999",
        "é",
        "Mar",
        "Year",
        "Total",
        "31/12/99",
        "2001-02-0",
    ];
    let mut random = Random::new(2);
    for _ in 0..std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap()) {
        let mut file = simulate(&mut random).1.into_bytes();
        for _ in 0..1 + below(&mut random, 12) {
            let (from, source) = (below(&mut random, file.len()), below(&mut random, file.len()));
            let (to, copied) = (
                file.len().min(from + pick(&mut random, &[0, 0, 1, 4, 40, 900])),
                &file[source..file.len().min(source + 60)],
            );
            let scrap = if below(&mut random, 4) == 0 { copied.to_vec() } else { pick(&mut random, &SCRAPS).into() };
            file.splice(from..to, scrap);
        }
        let range = format!(
            "{}{}:{}{}",
            pick(&mut random, &["A", "B", "D"]),
            1 + below(&mut random, 9),
            pick(&mut random, &["A", "C", "ZZ"]),
            1 + below(&mut random, 60)
        );
        let options = ReadOptions {
            range: range.parse().ok().filter(|_| below(&mut random, 4) == 0),
            direction: pick(&mut random, &[None, None, None, Some(Direction::Across), Some(Direction::Down)]),
            date_order: pick(&mut random, &[None, None, Some(DateOrder::MonthFirst), Some(DateOrder::YearFirst)]),
            aggregate: Aggregate::ALL.get(below(&mut random, 8)).copied(),
            ..Default::default()
        };
        let Ok(reading) = inspect(&file, &options) else { continue };
        let is_sound = |series: &Series| {
            series.at(series.start).and(series.at(series.end())).is_some()
                && !series.values.iter().any(|value| value.is_infinite())
        };
        assert!(
            reading.series.iter().all(is_sound) && reading.series.is_empty() == reading.problem.is_some(),
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}
