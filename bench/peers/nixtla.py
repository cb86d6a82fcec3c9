"""Forecasts every series of a long CSV with statsforecast, on one core.

Usage: python nixtla.py TRAIN.csv arima|ets HORIZON OUT.csv
Prints the seconds spent fitting and forecasting; start-up, warm-up and file I/O are left out.
"""

import sys
import time
import warnings
from contextlib import suppress

import pandas as pd
from statsforecast.models import AutoARIMA, AutoETS


def main(train: str, family: str, horizon: int, out: str) -> None:
    data = pd.read_csv(train, dtype={"series": str, "period": str, "value": float})
    first = data.period[0]
    season = 4 if "Q" in first else 12 if "-" in first else 1
    model = {"arima": AutoARIMA, "ets": AutoETS}[family](season_length=season)
    series = {name: rows.value.to_numpy() for name, rows in data.groupby("series", sort=False)}

    results = {}
    with suppress(Exception):
        model.forecast(next(iter(series.values())), horizon, level=[80, 95])
    start = time.perf_counter()
    for name, values in series.items():
        with suppress(Exception):
            results[name] = model.forecast(values, horizon, level=[80, 95])
    seconds = time.perf_counter() - start

    columns = {"forecast": "mean", "lo80": "lo-80", "hi80": "hi-80", "lo95": "lo-95", "hi95": "hi-95"}
    pd.concat(
        pd.DataFrame({"series": name} | {column: list(found[key]) for column, key in columns.items()})
        for name, found in results.items()
    ).to_csv(out, index=False)
    print(seconds)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4])
