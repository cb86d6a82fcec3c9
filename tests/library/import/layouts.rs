//! One small made-up table for each layout that statistics offices and spreadsheets use.

use costcast::Question;
use costcast::import::{DateOrder, Direction, ReadOptions, Role, read};
use costcast::series::Aggregate;

use super::{found, found_with, refusal};

#[test]
fn stacked_headings_reach_rightwards_and_footers_are_skipped() {
    let file = "Consents by region,,,,\n,North,,South,\n,Number,Value,Number,Value\n2001M03,1,10,..,..\n2001M04,2,20,5,50\n\
                2001M05,3,30,6,60\nTable information:\nLast updated:\n12 May 2002\n";
    let expected = [
        "North · Number 2001-03 [1.0, 2.0, 3.0]",
        "North · Value 2001-03 [10.0, 20.0, 30.0]",
        "South · Number 2001-04 [5.0, 6.0]",
        "South · Value 2001-04 [50.0, 60.0]",
    ];
    assert_eq!(found(file), expected);
}

#[test]
fn metadata_rows_name_a_series_only_where_they_must() {
    let rows = "Mar-2001,1,4\nJun-2001,2,5\nSep-2001,3,6";
    let expected = ["Houses 2001Q1 [1.0, 2.0, 3.0]", "Flats 2001Q1 [4.0, 5.0, 6.0]"];
    assert_eq!(
        found(format!(
            ",Houses,Flats\nUnit,Index,Index\nSeries Start,Mar-2001,Mar-2001\nNo. Obs,3,3\nSeries ID,A1,A2\n{rows}"
        )),
        expected
    );
    assert_eq!(
        found(format!(
            "Title,Houses,Flats\nUnits,$,%\n\n\nPublication date,01-May-2002,01-May-2002\nSeries ID,A1,A2\n{rows}"
        )),
        expected
    );
    assert_eq!(found(format!("Source,Us,Them\nDate,Houses,Flats\n{rows}")), expected);
}

#[test]
fn stacked_frequencies_are_separate_series() {
    let file = "Title,Jobs\nCDID,AB12\nRelease date,17-07-2003\nNotes,\n2001,1\n2002,2\n2001 Q4,3\n2002 Q1,4\n2001 DEC,5\n2002 JAN,6";
    assert_eq!(
        found(file),
        ["Jobs · Monthly 2001-12 [5.0, 6.0]", "Jobs · Quarterly 2001Q4 [3.0, 4.0]", "Jobs · Annual 2001 [1.0, 2.0]"]
    );
    let thirteenths = "code,YYYYMM,Value,Order,Description\nA,200013,9,1,Use\nA,200111,1,1,Use\nA,200112,2,1,Use\nA,200113,8,1,Use\n\
                       B,200111,3,2,Loss\nB,200112,Not Available,2,Loss\nB,200201,0,2,Loss";
    assert_eq!(
        found(thirteenths),
        [
            "Use · A · Monthly 2001-11 [1.0, 2.0]",
            "Use · A · Annual 2000 [9.0, 8.0]",
            "Loss · B 2001-11 [3.0, NaN, 0.0]"
        ]
    );
}

#[test]
fn each_series_of_a_table_of_dates_has_its_own_frequency() {
    let file = "date,monthly,quarterly\n2001-03-31,1,7\n2001-04-30,2,\n2001-05-31,3,\n2001-06-30,4,8\n2001-07-31,5,\n2001-08-31,6,\n2001-09-30,7,9";
    assert_eq!(found(file)[1], "quarterly 2001Q1 [7.0, 8.0, 9.0]");
}

#[test]
fn the_year_may_stand_apart_or_be_given_once() {
    let expected = ["x 2001-11 [1.5, 2.5, 3.5, 4.5]"];
    assert_eq!(
        found(";;x;\n2001;November;1,5;e\n;Dezember;2,5;e\n2002;Januar;3,5;p\n;Februar;4,5;\n;März;...;"),
        expected
    );
    assert_eq!(
        found("Series Id,Year,Period,Value\nx,2001,M11,1.5\nx,2001,M12,2.5\nx,2002,M01,3.5\nx,2002,M02,4.5"),
        expected
    );
    assert_eq!(
        found("year,kind,month code,x\n2002,m,MONAT02,4.5\n2001,m,MONAT11,1.5\n2002,m,MONAT01,3.5\n2001,m,MONAT12,2.5"),
        expected
    );
    assert_eq!(found("when,x\n2001 Nov,1.5\nDec,2.5\nJan,3.5\nFeb,4.5"), expected);
    assert_eq!(found("when,x\n2001,\nNov,1.5\nDec,2.5\n2002,\nJan,3.5\nFeb,4.5"), expected);
    assert_eq!(found(",2001,,2002,\n,Nov,Dec,Jan,Feb\nx,1.5,2.5,3.5,4.5"), expected);
}

#[test]
fn a_long_table_is_split_by_its_keys_and_not_by_its_flags_or_stamps() {
    let rows = [
        "I,AT,2001-Q1,1,,2",
        "I,AT,2001-Q2,2,p,2",
        "I,BE,2001-Q1,3,,2",
        "I,BE,2001-Q2,4,p,2",
        "R,AT,2001-Q1,5,e,1",
        "R,AT,2001-Q2,6,,1",
    ];
    let file = format!(
        "UPDATED,unit,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG,DECIMALS\n{}",
        rows.map(|row| format!("04/04/24 11:00:00,{row}\n")).concat()
    );
    assert_eq!(found(file), ["I · AT 2001Q1 [1.0, 2.0]", "I · BE 2001Q1 [3.0, 4.0]", "R · AT 2001Q1 [5.0, 6.0]"]);
    assert_eq!(found("region,year,n,value\nN,2001,1,5\n,2002,2,6\nS,2001,3,7\n,2002,4,8").len(), 4);
}

#[test]
fn an_ambiguous_series_of_a_long_table_is_left_out_with_a_warning() {
    let file = "name,year,value,status\na,2001,1,F\na,2002,2,P\nb,2001,3,F\nb,2001,4,P\nb,2002,5,F\nb,2002,6,P";
    assert_eq!(found(file), ["a 2001 [1.0, 2.0]"]);
    assert!(read(file.as_bytes(), &Default::default()).unwrap().warnings()[0].starts_with("“b” was left out. Row 5"));
}

#[test]
fn periods_may_run_across_with_flags_and_sections() {
    assert_eq!(
        found("unit,geo\\TIME\t2001-01 \t2001-02 \t2001-03 \nNR,AT\t1 p\t: c\t3 be\n"),
        ["NR,AT 2001-01 [1.0, NaN, 3.0]"]
    );
    let wide =
        "Source,Us\n\nCountry Name,Country Code,Indicator,2001,2002,2003\nFiji,FJI,Use,1,2,3\nTonga,TON,Use,,5,6";
    assert_eq!(found(wide), ["Fiji 2001 [1.0, 2.0, 3.0]", "Tonga 2002 [5.0, 6.0]"]);
    let sections = "Year,2001,2002,2003\nSupply,,,\nOther,1,2,3\n,,,\nDemand,,,\nOther,4,5,6";
    assert_eq!(found(sections), ["Supply · Other 2001 [1.0, 2.0, 3.0]", "Demand · Other 2001 [4.0, 5.0, 6.0]"]);
}

#[test]
fn tables_may_stand_side_by_side_or_one_over_another() {
    let expected = ["a 2001 [1.0, 2.0, 3.0]", "b 2005 [4.0, 5.0, 6.0]"];
    assert_eq!(found("Year,a,Year,b\n2001,1,2005,4\n2002,2,2006,5\n2003,3,2007,6"), expected);
    assert_eq!(found("Year,a\n2001,1\n2002,2\n2003,3\n\nYear,b\n2005,4\n2006,5\n2007,6"), expected);
    assert_eq!(found(",2001,2002,2003\na,1,2,3\n\n,2005,2006,2007\nb,4,5,6"), expected);
    assert_eq!(
        found("North\nYear,x\n2001,1\n2002,2\n\nSouth\nYear,x\n2001,3\n2002,4"),
        ["North · x 2001 [1.0, 2.0]", "South · x 2001 [3.0, 4.0]"]
    );
    assert_eq!(found("Year,x\n2001,1\n2002,2\nYear,x\n2003,3"), ["x 2001 [1.0, 2.0, 3.0]"]);
}

#[test]
fn totals_among_the_periods_are_not_values() {
    assert_eq!(
        found("Quarter,x\n2001Q3,1\n2001Q4,2\nTotal for the year,3\n2002Q1,4\n,7"),
        ["x 2001Q3 [1.0, 2.0, 4.0]"]
    );
}

#[test]
fn a_grid_of_financial_years_turns_at_december() {
    let grid = |years: [&str; 2]| format!("Cost index\nYear,Sep,Dec,Mar,Jun\n{},1,2,3,4\n{},5,6,,", years[0], years[1]);
    assert_eq!(found(grid(["2001/02", "2002/03"])), ["Cost index 2001Q3 [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]"]);
    let unclear = read(grid(["2001", "2002"]).as_bytes(), &Default::default()).unwrap();
    assert!(unclear.series.len() == 4 && unclear.warnings()[0].contains("calendar years are unclear"));
}

#[test]
fn years_across_outrank_a_column_that_counts_the_rows() {
    let rows = |count: usize| (1..=count).map(|row| format!("{row},{row}.5,7,9\n")).collect::<String>();
    assert_eq!(found(format!("Line,2001,2002,2003\n{}", rows(9)))[1], "2 2001 [2.5, 7.0, 9.0]");
    assert!(
        found(format!("Month,2001,2002,2003\n{}", rows(12)))[0].starts_with("Monthly values 2001-01 [1.5, 2.5, 3.5")
    );
}

#[test]
fn flags_are_dropped_but_multiples_are_never_guessed() {
    let file =
        "year,x\n2001,38.8E\n2002 [note 3],39 [p]\n2003*,\"R 1,040\"\n2004p,(2.5)\n2005,[x]\n2006,#DIV/0!\n2007,0";
    assert_eq!(found(file), ["x 2001 [38.8, 39.0, 1040.0, -2.5, NaN, NaN, 0.0]"]);
    for amount in ["4k", "4m", "4 bn", "4 MWh"] {
        assert!(refusal(&format!("year,x\n2001,1\n2002,2\n2003,{amount}")).contains("is not a number"), "{amount}");
    }
}

#[test]
fn dates_that_read_either_way_are_asked_about() {
    let file = format!("date,x\n{}", (1..=12).map(|day| format!("{day:02}/03/2024,{day}\n")).collect::<String>());
    assert_eq!(read(file.as_bytes(), &Default::default()).unwrap_err().question(), Some(Question::DateOrder));
    let told = ReadOptions { date_order: Some(DateOrder::MonthFirst), ..Default::default() };
    assert!(found_with(file, &told)[0].starts_with("x 2024-01 [1.0, 2.0"));
}

#[test]
fn daily_and_weekly_readings_become_complete_months() {
    let file = |step: usize, value: fn(usize) -> usize| {
        let days = jiff::civil::date(2023, 1, 20).series(jiff::Span::new().days(1)).enumerate().take(80).step_by(step);
        format!("date,x\n{}", days.map(|(count, day)| format!("{day},{}\n", value(count))).collect::<String>())
    };
    let by = |aggregate| ReadOptions { aggregate: Some(aggregate), ..Default::default() };
    assert_eq!(found_with(file(1, |_| 2), &by(Aggregate::Sum)), ["x 2023-02 [56.0, 62.0]"]);
    assert_eq!(found_with(file(7, |_| 14), &by(Aggregate::Sum)), ["x 2023-02 [56.0, 62.0]"]);
    assert_eq!(found_with(file(7, |day| 500 + 2 * day), &by(Aggregate::Rise)), ["x 2023-02 [56.0, 62.0]"]);
    assert_eq!(found_with(file(1, |day| day), &by(Aggregate::Mean)), ["x 2023-02 [25.5, 55.0]"]);
    assert_eq!(found_with(file(1, |day| day), &by(Aggregate::Last)), ["x 2023-01 [11.0, 39.0, 70.0]"]);
    assert_eq!(found_with(file(1, |_| 2).replace("2023-03-09,2\n", ""), &by(Aggregate::Sum)), ["x 2023-02 [56.0]"]);
}

#[test]
fn a_range_picks_the_cells_and_takes_its_headings_from_above() {
    let file = ",Houses,Flats\n2001,1,7\n2002,2,8\n2003,3,9\n2001,50,60\n2002,51,61";
    assert!(refusal(file).contains("is a second value for 2001"));
    let range = |text: &str| ReadOptions { range: text.parse().ok(), ..Default::default() };
    assert_eq!(found_with(file, &range("a5:$B$6")), ["Houses 2001 [50.0, 51.0]"]);
    let sheet = &read(file.as_bytes(), &range("A2:B4")).unwrap().sheets[0];
    let roles = |row: usize| sheet.cells[row].iter().map(|(_, role)| *role).collect::<Vec<_>>();
    assert_eq!(
        [0, 1, 4].map(roles),
        [[None, Some(Role::Name), None], [Some(Role::Period), Some(Role::Value), None], [None; 3]]
    );
    let across = ReadOptions { direction: Some(Direction::Across), ..Default::default() };
    assert_eq!(found_with(",2001,2002\nx,1,2", &across), ["x 2001 [1.0, 2.0]"]);
}

#[test]
fn a_lower_table_never_borrows_the_periods_of_the_one_above() {
    let file = |second: &str| format!("Houses,2018,2019,2020\nNorth,1,2,3\n\n{second}\nSouth,4,5,");
    let reading = read(file("Prices,Low,Mid,High").as_bytes(), &Default::default()).unwrap();
    assert!(reading.series.len() == 1 && reading.warnings()[0].starts_with("Another table starts at row 4"));
    assert_eq!(found(file("Flats,2022,2023,"))[1], "South 2022 [4.0, 5.0]");
    assert_eq!(found(file("Houses,2021,2022,").replace("South", "North")), ["North 2018 [1.0, 2.0, 3.0, 4.0, 5.0]"]);
}

#[test]
fn the_periods_are_not_a_release_date_or_the_eve_of_a_bill() {
    assert_eq!(
        found("Released,Quarter,x\n2021-05-15,2021Q1,1\n2021-08-14,2021Q2,2\n2021-11-14,2021Q3,3"),
        ["x 2021Q1 [1.0, 2.0, 3.0]"]
    );
    assert_eq!(
        found("From,To,x\n2020-12-31,2021-01-31,1\n2021-01-31,2021-02-28,2\n2021-02-28,2021-03-31,3"),
        ["x 2021-01 [1.0, 2.0, 3.0]"]
    );
}

#[test]
fn months_of_a_financial_year_get_their_calendar_year_or_are_refused() {
    let file =
        |[a, b]: [&str; 2]| format!("Year,Month,x\n{a},Sep,1\n{a},Dec,2\n{a},Mar,3\n{a},Jun,4\n{b},Sep,5\n{b},Dec,6");
    assert_eq!(found(file(["2021/22", "2022/23"])), ["x 2021Q3 [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]"]);
    assert!(refusal(&file(["2022", "2023"])).contains("may not be its calendar year"));
}

#[test]
fn what_only_looks_like_periods_or_values_is_refused_or_left_out() {
    assert!(
        refusal("Date,x\nJan 29,1\nJan 30,2\nJan 31,3\nFeb 01,4\nFeb 02,5\nFeb 03,6").contains("a day without a year")
    );
    assert!(
        refusal("No,When,x\n1,Spring 2021,5\n2,Summer 2021,6\n3,Winter 2021,7")
            .contains("“Spring 2021” is not a period")
    );
    assert!(refusal("year,x\n2001,$950\n2002,$990\n2003,$1.1B").contains("is not a number"));
    assert_eq!(found("year,x\n2001,4\n2002,5\n2003,6\n2004 (Jan-Mar),1"), ["x 2001 [4.0, 5.0, 6.0]"]);
    let lenient = ReadOptions { words_are_gaps: true, ..Default::default() };
    assert_eq!(found_with("year,x\n2001,4\n2002,TBC\n2003,6", &lenient), ["x 2001 [4.0, NaN, 6.0]"]);
}

#[test]
fn columns_set_out_with_spaces_keep_their_holes() {
    assert_eq!(
        found("Year   Q1   Q2   Q3   Q4\n2012            1.5  2.5\n2013  3.5  4.5  5.5  6.5"),
        ["Quarterly values 2012Q3 [1.5, 2.5, 3.5, 4.5, 5.5, 6.5]"]
    );
}

#[test]
fn hourly_readings_are_totalled() {
    let hours = jiff::civil::date(2023, 1, 30).at(0, 0, 0, 0).series(jiff::Span::new().hours(1)).take(24 * 32);
    let file = format!("time,x\n{}", hours.map(|hour| format!("{hour},0.5\n")).collect::<String>());
    assert_eq!(
        found_with(file, &ReadOptions { aggregate: Some(Aggregate::Sum), ..Default::default() }),
        ["x 2023-02 [336.0]"]
    );
}
