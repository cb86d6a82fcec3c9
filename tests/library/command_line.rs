//! The `costcast` program.

use std::process::Command;

/// Writes `file`, and runs `costcast` on it. Returns the exit status, the output and the messages.
fn run(test: &str, file: &str, arguments: &str) -> (i32, String, String) {
    let path = format!("{}/{test}.csv", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, file).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_costcast")).args(arguments.split(' ')).arg(&path).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap().replace(&path, "FILE");
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

const COSTS: &str = "year,cost,short\n2001,10,1\n2002,12,\n2003,16,\n2004,17,\n2005,22,\n2006,25,";
const SAMPLE: &str = include_str!("../../public/nz-dwellings.csv");

#[test]
fn read_prints_long_csv_that_a_spreadsheet_will_not_run() {
    let (status, output, _) =
        run("read", "month,\"=cost, net\"\nJan 2001,0.1234567890123\nFeb 2001,\nMar 2001,-2", "read");
    assert_eq!(
        (status, &*output),
        (0, "series,period,value\n\"'=cost, net\",2001-01,0.1234567890123\n\"'=cost, net\",2001-03,-2\n")
    );
}

#[test]
fn forecast_covers_two_years_and_warns_about_a_series_it_cannot_do() {
    let (status, output, messages) = run("forecast", COSTS, "forecast --model arima --order 0,1,0 --constant yes");
    let rows: Vec<Vec<&str>> = output.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((status, rows.len()), (0, 3));
    assert_eq!(rows[0], ["series", "period", "forecast", "lo80", "hi80", "lo95", "hi95"]);
    let numbers: Vec<f64> = rows[1][2..].iter().map(|number| number.parse().unwrap()).collect();
    crate::support::assert_all_near(&numbers, &[28.0, 25.9737, 30.0263, 24.9010, 31.0990], 1e-4);
    assert_eq!(rows[2][..2], ["cost", "2008"]);
    assert!(messages.starts_with("warning: short: A forecast needs at least 3 values"));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let one = run("threads", SAMPLE, "forecast --level 90 --threads 1");
    assert!(one.1.starts_with("series,period,forecast,lo90,hi90\n") && one.1.lines().count() == 49);
    assert_eq!(run("threads", SAMPLE, "forecast --level 90 --threads 3"), one);
}

#[test]
fn fit_prints_the_tables() {
    let (_, output, _) =
        run("fit", COSTS, "fit --series cost --model arima --order 0,1,0 --constant yes --cutoff 2005");
    let lines: Vec<String> = output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for expected in ["cost: ARIMA(0,1,0) with constant", "Constant 3.0000 0.7906 3.79 0.032", "RMSE 1.826"] {
        assert!(lines.contains(&expected.to_owned()), "{output}");
    }
    assert!(output.contains("2006 to 2006"));
}

#[test]
fn a_refusal_prints_its_cause_and_no_results() {
    let refusals = [
        (COSTS, "forecast --series price", "error: There is no series called “price”. Choose from “cost”, “short”."),
        (COSTS, "forecast --horizon 0", "error: invalid value '0' for '--horizon <N>'"),
        (
            COSTS,
            "forecast --model hw-additive --order 0,1,1",
            "error: --order, --seasonal and --constant need --model arima or transfer.",
        ),
        (
            COSTS,
            "fit --series cost --cutoff 2006",
            "error: cost: The training cut-off is 2006, but must be from 2003 to 2005.",
        ),
        ("year;cost\n2001;1.200\n2002;1.300", "read", "Add --decimal point or --decimal comma."),
    ];
    for (file, arguments, expected) in refusals {
        let (status, output, messages) = run("refusal", file, arguments);
        assert!([1, 2].contains(&status) && output.is_empty() && messages.contains(expected), "{messages}");
    }
}

#[test]
fn backtest_ranks_models_beside_the_baselines() {
    let file: String = (0..12).map(|t| format!("{},{}\n", 2001 + t, 10 + 3 * t)).collect();
    let (status, output, _) =
        run("backtest", &format!("year,cost\n{file}"), "backtest --model theta --measure mae --csv");
    let rows: Vec<Vec<&str>> = output.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((status, rows.iter().map(|row| row[1]).collect()), (0, vec!["Model", "Drift", "Theta", "Naive"]));
    // Naive misses by 3 and by 6, and seasonal naive's training error is 3.
    crate::support::assert_all_near(&[3, 5].map(|column| rows[3][column].parse().unwrap()), &[4.5, 1.5], 1e-9);
}

#[test]
fn an_adjusted_value_is_reported_and_can_be_kept() {
    let values = [100, 103, 105, 109, 111, 1150, 118, 120, 124, 126, 130, 132, 135, 139];
    let file: String = values.iter().zip(2001..).map(|(value, year)| format!("{year},{value}\n")).collect();
    let (adjusted, kept) = (run("typo", &file, "forecast"), run("typo", &file, "forecast --keep 2006"));
    assert!(
        adjusted.2.contains("2006 is 1,150.0, where the values around it point to about 114.2. It is taken as a slip"),
        "{}",
        adjusted.2
    );
    assert!(kept.2.contains("It is taken as real") && kept.1 != adjusted.1);
}

#[test]
fn the_benchmarks_add_no_program_that_would_make_installing_from_git_ambiguous() {
    let peer = concat!(env!("CARGO_MANIFEST_DIR"), "/bench/peers/anofox/Cargo.toml");
    let arguments = ["metadata", "--no-deps", "--format-version=1", "--manifest-path", peer];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let kinds: Vec<_> =
        metadata["packages"][0]["targets"].as_array().unwrap().iter().map(|own| &own["kind"][0]).collect();
    assert_eq!(kinds, ["example"]);
}
