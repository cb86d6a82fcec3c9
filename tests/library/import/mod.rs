//! Files as people write them.

mod layouts;
mod spellings;
mod workbooks;

use costcast::Question;
use costcast::import::{DecimalMark, Limit, ReadOptions, read};

/// Each series as "name start values".
#[track_caller]
fn found(file: impl AsRef<[u8]>) -> Vec<String> {
    found_with(file, &ReadOptions::default())
}

#[track_caller]
fn found_with(file: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    let series = read(file.as_ref(), options).unwrap().series;
    series.iter().map(|series| format!("{} {} {:?}", series.name, series.start, series.values)).collect()
}

#[track_caller]
fn refusal(file: &str) -> String {
    read(file.as_bytes(), &ReadOptions::default()).unwrap_err().to_string()
}

#[test]
fn wide_long_and_sideways_tables_agree() {
    let expected = ["a 2001Q3 [1.0, 2.0, 3.0]", "b 2001Q4 [5.0, 0.0]"];
    assert_eq!(found("quarter,a,b\n2001Q3,1,\n2001Q4,2,5\n2002Q1,3,0"), expected);
    assert_eq!(found("series,period,value\na,2001Q3,1\na,2001Q4,2\na,2002Q1,3\nb,2001Q4,5\nb,2002Q1,0"), expected);
    assert_eq!(found("when,what,amount\n2001Q3,a,1\n2001Q4,a,2\n2001Q4,b,5\n2002Q1,a,3\n2002Q1,b,0"), expected);
    assert_eq!(found(",2001Q3,2001Q4,2002Q1\na,1,2,3\nb,..,5,0"), expected);
    assert_eq!(found("year,quarter,a,b\n2001,3,1,\n,4,2,5\n2002,1,3,0"), expected);
}

#[test]
fn series_that_share_no_period_stay_apart() {
    assert_eq!(
        found("series,year,value\na,2001,1\na,2002,2\nb,2003,3\nb,2004,4"),
        ["a 2001 [1.0, 2.0]", "b 2003 [3.0, 4.0]"]
    );
}

#[test]
fn periods_in_many_spellings() {
    let spellings = [
        ("2001Q4", ["2001 q4", "2002:Q1", "Q2-2002"]),
        ("2001Q4", ["Dec-01", "Mar-02", "Jun-02"]),
        ("2001Q4", ["31/12/2001", "31/03/2002", "30/06/2002"]),
        ("2001Q4", ["10/1/2001", "1/1/2002", "4/1/2002"]),
        ("2001Q4", ["2001-10-01 00:00:00", "2002-01-01T00:00:00Z", "2002-04-01"]),
        ("2001Q4", ["37165", "37257", "37347"]),
        ("2001-01", ["01/01/2001", "01/02/2001", "01/03/2001"]),
        ("2001-01", ["01/01/2001", "02/01/2001", "03/01/2001"]),
        ("2001-11", ["2001M11", "December 2001", "2002-01"]),
        ("2001-11", ["200111", "200112", "200201"]),
        ("2001-11", ["2001.11", "2001.12", "2002.01"]),
        ("2001-09", ["2001.09", "2001.1", "2001.11"]),
        ("2001-01", ["2001-01", "2001-02", "2001-03"]),
        ("2001", ["2001", "2002", "2003"]),
        ("2001", ["30 June 2001", "30 June 2002", "30 June 2003"]),
        ("2002", ["2001/02", "2002/03", "2003/04"]),
        ("1", ["1", "2", "3"]),
    ];
    for (start, [a, b, c]) in spellings {
        assert_eq!(found(format!("when,cost\n{a},7\n{b},5\n{c},9")), [format!("cost {start} [7.0, 5.0, 9.0]")], "{a}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = found("Quarter,Cost (£/m²)\n2001Q1,1200.5\n2001Q2,-3\n2001Q3,\n2001Q4,1400");
    let spreadsheet = "Quarter\tCost (£/m²)\r\n2001Q1\t£1,200.50\r\n2001Q2\t(3)\r\n2001Q3\tn/a\r\n2001Q4\t 1 400 \r\n";
    let utf16: Vec<u8> = format!("\u{feff}{spreadsheet}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = spreadsheet.chars().map(|c| c as u8).collect();
    let files = [
        spreadsheet.as_bytes(),
        &utf16,
        &latin1,
        "\u{feff}Quarter;Cost (£/m²)\r2001Q1;1.200,5\r2001Q2;−3\r2001Q4;1.400".as_bytes(),
        "Costs, by quarter\n\nQuarter,Cost,\n,(£/m²),\n2001Q4,1400,\n\n2001Q2,-3,\n2001Q1,1200.5,\nTotal,2597.5,\nSource: us".as_bytes(),
    ];
    files.into_iter().for_each(|file| assert_eq!(found(file), clean));
}

#[test]
fn undated_values_take_the_chosen_season_and_keep_their_gaps() {
    assert_eq!(found("cost\n1500\n1501\n\n1503"), ["cost 1 [1500.0, 1501.0, NaN, 1503.0]"]);
    assert_eq!(found("a,b\n1500,3\n1512,1\n1530,2"), ["a 1 [1500.0, 1512.0, 1530.0]", "b 1 [3.0, 1.0, 2.0]"]);
    assert_eq!(found("a,b\n210,3\n211,1\n212,2").len(), 2);
    let reading = read(b"4\n5\n6", &ReadOptions { season: Some(7), ..Default::default() }).unwrap();
    assert_eq!(reading.series[0].frequency().season(), 7);
}

#[test]
fn an_unclear_decimal_mark_is_asked_about() {
    let file = b"year;cost\n2001;1.200\n2002;1.350";
    assert_eq!(read(file, &ReadOptions::default()).unwrap_err().question(), Some(Question::DecimalMark));
    let told = ReadOptions { decimal_mark: Some(DecimalMark::Comma), ..Default::default() };
    assert_eq!(read(file, &told).unwrap().series[0].values, [1200.0, 1350.0]);
}

#[test]
fn faults_are_located_and_never_guessed_at() {
    let with = |row: &str| refusal(&format!("quarter,cost\n2001Q1,1\n\n2001Q2,2\n2001Q3,3\n{row}"));
    assert_eq!(
        with("2001Q4,4o"),
        "Row 6, column B: “4o” is not a number. Correct it, or leave the cell empty for a gap."
    );
    let faults = [
        ("2001Q5,4", "Row 6, column A: “2001Q5” is not a period."),
        ("2001Q3,4", "Row 6, column B: “4” is a second value for 2001Q3, which row 5 also gives."),
        ("2010Q4,4", "Row 6, column A: “2010Q4” is far from the other periods."),
        ("2001-10,4", "Row 6, column A: “2001-10” is not written like the other periods."),
        ("2001Q4,4,100", "Row 6, column C: “100” does not line up with the headings."),
        (",4\n2002Q1,5", "Row 6, column B: “4” has no period."),
        ("\"2001Q4,4\n2002Q1,5", "Row 6 opens a quotation mark"),
        ("2001Q4,inf", "Row 6, column B: “inf” is not a number."),
    ];
    faults.into_iter().for_each(|(row, start)| assert!(with(row).starts_with(start), "{}", with(row)));
    assert!(refusal("day,use\n2001-01-01,1\n2001-01-02,2\n2001-01-03,3").contains("Say how to make months"));
    assert!(refusal("when,use\nSpring,1\nSummer,2").starts_with("Row 2, column A: “Spring” is not a period."));
    assert!(
        refusal("year,cost,note\n2001,900,\n2002,1,200,\n2003,950,")
            .starts_with("Row 3, column C: “200” does not line up")
    );
    assert!(refusal("year,cost\n,7\n2001,1\n2002,2").starts_with("Row 2, column B: “7” has no period."));
    assert!(refusal("year,cost\n97,1\n98,2\n99,3\n00,4\n01,5").contains("write years in full"));
    assert!(refusal("cost\n13\n14\n1y").starts_with("Row 4, column A: “1y” is not a number."));
    assert!(refusal(" \n").starts_with("The file is empty."));
    assert!(refusal("PK\u{3}\u{4}\0\0").starts_with("This is not a workbook"));
    assert!(Limit::File.require(100_000_001).unwrap_err().to_string().contains("larger than 100 MB"));
}

#[test]
fn one_bad_series_leaves_the_others() {
    let reading = read(b"year,a,a,b\n2001,1,4,7\n2002,2,5,six\n2003,3,6,9", &ReadOptions::default()).unwrap();
    assert_eq!(reading.series.iter().map(|series| &series.name).collect::<Vec<_>>(), ["a", "a (2)"]);
    assert!(reading.warnings()[0].starts_with("“b” was left out. Row 3, column D"));
}

#[test]
fn a_grid_of_years_and_r_output_are_one_series_each() {
    let values = "2001Q2 [1.0, 2.0, 3.0, 4.0, 5.0]";
    assert_eq!(found("Year,Q1,Q2,Q3,Q4\n2001,,1,2,3\n2002,4,5,,"), [format!("Quarterly values {values}")]);
    assert_eq!(found(",time,x\n1,2001.25,1\n2,2001.5,2\n3,2001.75,3\n4,2002,4\n5,2002.25,5"), [format!("x {values}")]);
}

#[test]
fn numbers_that_are_left_out_are_warned_about() {
    let reading = read(b"year,a,b\n2001,1,tbc\n2002,2,tbc\n2003,3,9\nTotal,6,9", &ReadOptions::default()).unwrap();
    assert_eq!(reading.warnings()[0], "The numbers in row 5 have no period, so they were left out.");
    assert!(reading.warnings()[1].starts_with("“b” was left out. Row 2, column C: “tbc” is not a number."));
}
