//! Workbooks, all made up.

use std::io::{Cursor, Write};

use costcast::import::{ReadOptions, read};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::{found, found_with};

const COST: &str = "Cost 2021Q1 [1.234, 2.5, 0.0, 4.0]";

fn xlsx(sheets: &[&str]) -> Workbook {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Contents").unwrap().write_row(0, 0, [1, 2]).unwrap();
    for name in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap().write_row(3, 2, ["Date", "Cost"]).unwrap();
        for (row, (month, value)) in (4..).zip([(3, 1.234), (6, 2.5), (9, 0.0), (12, 4.0)]) {
            let date = ExcelDateTime::from_ymd(2021, month, 1).unwrap();
            sheet
                .write_with_format(row, 2, &date, &Format::new().set_num_format("mmm-yy"))
                .unwrap()
                .write(row, 3, value)
                .unwrap();
        }
    }
    workbook
}

#[test]
fn each_kind_of_workbook_gives_the_same_series() {
    assert_eq!(found(xlsx(&["Data"]).save_to_buffer().unwrap()), [COST]);
    assert_eq!(found(include_bytes!("../../fixtures/workbooks/made-up.xls")), [COST]);
    assert_eq!(found(include_bytes!("../../fixtures/workbooks/made-up.ods")), [COST]);
}

#[test]
fn every_sheet_is_read_unless_one_is_chosen() {
    let file = xlsx(&["North", "South"]).save_to_buffer().unwrap();
    assert_eq!(found(&file), ["North", "South"].map(|sheet| COST.replace("Cost", &format!("Cost · {sheet}"))));
    assert_eq!(found_with(&file, &ReadOptions { sheet: Some("South".into()), ..Default::default() }), [COST]);
    let refusal = read(&file, &ReadOptions { range: "C5:D8".parse().ok(), ..Default::default() }).unwrap_err();
    assert!(refusal.to_string().ends_with("one of “Contents”, “North” and “South”."));
}

fn typed(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_sheet_for_each_year_gives_its_months_their_year() {
    let gas = ["Gas 2021-10 [7.0, 5.0, 9.0, 4.0, 8.0, 6.0]"];
    let down = [("2021", "Month,Gas\nOct,7\nNov,5\nDec,9\nTotal,21"), ("2022", "Month,Gas\nMar,6\nFeb,8\nJan,4")];
    assert_eq!(found(typed(&down)), gas);
    assert_eq!(found(typed(&[("2022", ",Jan,Feb,Mar\nGas,4,8,6"), ("2021", ",Oct,Nov,Dec\nGas,7,5,9")])), gas);
    let just_begun = [("2021", "Quarter,Gas\nQ3,7\nQ4,5"), ("2022", "Quarter,Gas\nQ1,9\nQ2,")];
    assert_eq!(found(typed(&just_begun)), ["Gas 2021Q3 [7.0, 5.0, 9.0]"]);

    let edition = typed(&[("2024", "Year,Q1,Q2,Q3,Q4\n2001,,1,2,3\n2002,4,5,,")]);
    assert_eq!(found(edition), ["Quarterly values 2001Q2 [1.0, 2.0, 3.0, 4.0, 5.0]"]);
    let refusal = read(&typed(&[("2021", "Month,Gas\nNov,5\nDec,9\nJan,4")]), &Default::default()).unwrap_err();
    assert!(refusal.to_string().ends_with("Give each month its calendar year."));
}

#[test]
fn a_year_sheet_is_read_whatever_else_is_on_it() {
    let sheets = [
        ",Jan,Feb\nGas,4,8",
        "No,Item,Jan,Feb\n1,Gas,4,8",
        "Month,Gas\n1,4\n2,8",
        "Month,Gas\nJan,4\nFeb,8\nTotal 2022,12",
        "Month,Gas\nJan,4\nFeb,8\nJan-Mar,12",
        "Month,Gas,Paid\nJan,4,2022-02-14\nFeb,8,2022-03-14",
        "Quarter,Month,Gas\nQ1,Jan,4\n,Feb,8",
    ];
    for (name, text) in ["2022", "2022 YTD"].into_iter().flat_map(|name| sheets.map(|text| (name, text))) {
        let workbook = typed(&[("2021", "Month,Gas\nNov,5\nDec,9"), (name, text)]);
        assert_eq!(found(workbook), ["Gas 2021-11 [5.0, 9.0, 4.0, 8.0]"], "{text}");
    }
    let long = "Site,Month,Gas\nNorth,Jan,1\nNorth,Feb,2\nSouth,Jan,3\nSouth,Feb,4";
    assert_eq!(found(typed(&[("2022", long)])), ["North 2022-01 [1.0, 2.0]", "South 2022-01 [3.0, 4.0]"]);
    let beside = "Month,Gas,,Quarter,Rates\nJan,4,,Q1,50\nFeb,8,,Q2,60\nMar,6";
    assert_eq!(found(typed(&[("2022", beside)])), ["Gas 2022-01 [4.0, 8.0, 6.0]", "Rates 2022Q1 [50.0, 60.0]"]);
}

#[test]
fn year_sheets_join_in_any_order_and_over_gaps() {
    let sheets = [("Gas 2021", ",Use\nQ4,1"), ("Gas 2023", ",Use\nQ1,5"), ("Gas 2022", ",Use\nQ1,\nQ2,2\nQ3,3\nQ4,4")];
    assert_eq!(found(typed(&sheets)), ["Use 2021Q4 [1.0, NaN, 2.0, 3.0, 4.0, 5.0]"]);
    let unlike = typed(&[("Gas 2021", ",Use\nQ3,1\nQ4,2"), ("Coal 2022", ",Use\nQ1,3\nQ2,4")]);
    assert_eq!(found(unlike), ["Use · Gas 2021 2021Q3 [1.0, 2.0]", "Use · Coal 2022 2022Q1 [3.0, 4.0]"]);
}

#[test]
fn a_sheet_whose_year_is_in_doubt_is_not_guessed() {
    let months = "Month,Gas\nJul,4\nAug,8\nSep,6";
    let doubtful = [
        format!("2025-01-15\n{months}"),
        format!("Financial year to June\n{months}"),
        "Date,Gas\n15 Jan,4\n15 Feb,8\n15 Mar,6".into(),
    ];
    for text in doubtful {
        let refusal = read(&typed(&[("2022", &text)]), &Default::default()).unwrap_err();
        assert!(refusal.to_string().contains("may not be its calendar year"), "{text}");
    }
    let reading = read(&typed(&[("2022", months), ("Latest", months)]), &Default::default()).unwrap();
    assert!(reading.warnings()[0].starts_with("Sheet “Latest”") && reading.warnings()[0].contains("“Jul” has no year"));
}

#[test]
fn quarters_numbered_past_four_are_a_count() {
    let workbook = typed(&[("Plan 2024", "Quarter,Spend\n1,7\n2,5\n3,9\n4,4\n5,8\n6,6")]);
    assert_eq!(found(workbook), ["Spend 1 [7.0, 5.0, 9.0, 4.0, 8.0, 6.0]"]);
}

#[test]
fn a_series_called_total_is_not_joined_to_the_next() {
    let text = "Measure,Period,Cost\nTotal,2020Q1,1\nTotal,2020Q2,2\nLabour,2021Q1,30\nLabour,2021Q2,40";
    assert_eq!(found(typed(&[("Data", text)])), ["Total 2020Q1 [1.0, 2.0]", "Labour 2021Q1 [30.0, 40.0]"]);
}

#[test]
fn a_misspelt_first_month_is_not_lost_in_silence() {
    let reading = read(&typed(&[("2022", "Month,Gas\nJanaury,4\nFeb,8\nMar,6")]), &Default::default()).unwrap();
    assert_eq!(reading.warnings(), ["The numbers in row 2 have no period, so they were left out."]);
}

#[test]
fn quarters_beside_months_only_group_them() {
    let gas = ["Gas 2022-02 [1.0, 2.0, 3.0, 4.0]"];
    let rows = ["Q1,Feb,1", "Q1,Mar,2", "Q2,Apr,3", "Q2,May,4"];
    assert_eq!(found(typed(&[("2022", &format!("Quarter,Month,Gas\n{}", rows.join("\n")))])), gas);
    assert_eq!(found(typed(&[("Data", &format!("Year,Quarter,Month,Gas\n2022,{}", rows.join("\n2022,")))])), gas);
}

#[test]
fn a_typed_decimal_comma_does_not_change_the_numbers_beside_it() {
    let mut workbook = xlsx(&["Data"]);
    workbook.worksheet_from_name("Data").unwrap().write(5, 3, "2,5").unwrap();
    assert_eq!(found(workbook.save_to_buffer().unwrap()), [COST]);
}

#[test]
fn a_workbook_beyond_a_limit_is_refused() {
    let refusal = |file: Vec<u8>| read(&file, &Default::default()).unwrap_err().to_string();
    let mut workbook = xlsx(&["Data"]);
    workbook.worksheet_from_name("Data").unwrap().write(1_000_000, 16_000, 1).unwrap();
    assert!(refusal(workbook.save_to_buffer().unwrap()).contains("more than 40 million cells"));

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("0", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![0; 1_000_000]).unwrap();
    (1..=250).for_each(|copy| archive.deep_copy_file("0", &copy.to_string()).unwrap());
    assert!(refusal(archive.finish().unwrap().into_inner()).contains("unpacks to more than 250 MB"));
}
