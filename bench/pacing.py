"""What terminals cost: pace, memory and punctuality with TPC-C's waits, and the heap of a long run."""

import csv
import shutil
from pathlib import Path

import loombench
from figures import RATE, Contestant, alternate
from processes import Failed, call, wait_until
from servers import Postgres, Sqlite

# Keying time plus mean think time, by clause 5.2.5.7.
WAIT_SECONDS = {"NewOrder": 30, "Payment": 15, "OrderStatus": 12, "Delivery": 7, "StockLevel": 7}
CYCLE_SECONDS = sum(loombench.MIX[name] / 100 * seconds for name, seconds in WAIT_SECONDS.items())

PACE = "share of the expected pace"
RESIDENT = "peak resident MB"
CORES = "cores"
LATE = "wake-up lateness p99 ms"
HEAP = "live heap MB"


def pace_of(run, terminals):
    figures = {RATE: run.rate, PACE: run.rate * CYCLE_SECONDS / terminals, CORES: run.cores}
    lateness = run.result["client"].get("wakeUpLatenessMs")
    return {**figures, RESIDENT: run.client.peak_resident_mb(), **({LATE: lateness["p99"]} if lateness else {})}


def calibrate(options, terminals, jvm):
    """Starts the `java` on the PATH, as a user would. A launcher's memory is counted with its child's."""
    terminals = options.terminals or terminals
    size = {"scale": max(1, terminals // 10), "terminals": terminals}
    config = loombench.tpcc(options, Sqlite(options), options={"waits": True}, **size)

    def run(folder):
        return pace_of(loombench.run(options, folder, config, "calibrate", java="java", jvm=jvm), terminals)

    title = f"calibrate, {terminals:,} terminals with waits, {' '.join(['java', *jvm, *options.jvm])} -jar"
    figures = alternate(title, options, [Contestant("loombench", run, options.slow_rounds)])
    figures.limit(PACE, "loombench", at_least=0.97, at_most=1.03)
    return figures


def calibrate_150k(options):
    """150,000 terminals with waits and no database, under a plain java -jar"""
    figures = calibrate(options, 150_000, [])
    figures.limit(RESIDENT, "loombench", at_most=700)
    figures.limit(CORES, "loombench", at_most=1 / 3)
    figures.limit(LATE, "loombench", at_most=50)
    return figures


def calibrate_million(options):
    """1,000,000 terminals with waits and no database, in 4 GB"""
    figures = calibrate(options, 1_000_000, ["-Xms3g", "-Xmx3g"])
    figures.limit(RESIDENT, "loombench", at_most=4000)
    return figures


def paced(options):
    """10,000 terminals with waits over 16 connections to PostgreSQL, on --java and on --java21"""
    database, terminals = Postgres(options), options.terminals or 10_000
    copy = loombench.loaded_copy(options, database)
    config = loombench.tpcc(options, database, terminals=terminals, options={"waits": True})
    config["database"]["connections"] = 16

    def on(name, java):
        def run(folder):
            with database.running(copy):
                return pace_of(loombench.run(options, folder, config, database=database, java=java), terminals)

        return Contestant(name, run, options.slow_rounds, absent=None if java else f"no --{name}")

    title = f"{terminals:,} terminals with waits over 16 connections to PostgreSQL"
    figures = alternate(title, options, [on("java", options.java), on("java21", options.java21)])
    for name in ("java", "java21"):
        figures.limit(PACE, name, at_least=0.97, at_most=1.03)
    return figures


def seconds_measured(intervals):
    """Returns how far a run has come. A line may cover more than a second, or be half written."""
    rows = csv.DictReader(intervals.read_text().splitlines()) if intervals.exists() else []
    return sum(float(row["seconds"]) for row in rows if row["measured"] == "true")


def heap(options):
    """The live heap after --seconds and after ten times as long, in one run on PostgreSQL"""
    database = Postgres(options)
    copy = loombench.loaded_copy(options, database)
    config = loombench.tpcc(options, database, terminals=options.terminals or 8, checks=False)
    config["duration"] = f"{10 * options.seconds + 8}s"
    jcmd = Path(shutil.which(options.java) or options.java).resolve().with_name("jcmd")
    early, late, growth = f"{HEAP} after {options.seconds} s", f"{HEAP} after {10 * options.seconds} s", "growth"

    def live_mb_after(seconds, client):
        wait_until(
            lambda: seconds_measured(client.log.parent / "result/intervals.csv") >= seconds,
            client.process,
            f"second {seconds} of the run; see {client.log}",
            options.warmup + seconds + 120,
        )
        # The histogram collects all garbage first. Its last line is "Total OBJECTS BYTES".
        words = call([jcmd, client.pids[-1], "GC.class_histogram"]).split()
        if words[-3:-2] != ["Total"]:
            raise Failed("jcmd printed no histogram")
        return int(words[-1]) / 1e6

    def run(folder):
        with database.running(copy), loombench.start(options, folder, "run", config, database=database) as client:
            first, last = live_mb_after(options.seconds, client), live_mb_after(10 * options.seconds, client)
            return {early: first, late: last, growth: last / first, RATE: loombench.Run(client).rate}

    figures = alternate("Live heap of a run on PostgreSQL", options, [Contestant("loombench", run, options.slow_rounds)])
    figures.limit(growth, "loombench", at_most=1.1)
    return figures
