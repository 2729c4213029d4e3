package org.loombench.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.loombench.api.Latency;
import org.loombench.engine.Totals;
import org.loombench.result.RunResult;
import org.loombench.result.TransactionResult;
import org.loombench.support.Format;
import org.loombench.target.TargetInfo;

/** Warns where a run's figures say less about the database than they seem to. Each warning names its remedy. */
final class Advice {
    private static final double LATE_MILLIS = 50;
    private static final double BUSY_CPU_SHARE = 0.8;
    private static final double SHARED_CPU_SHARE = 0.5;
    private static final double PAUSED_SHARE = 0.05;
    private static final double POOL_WAIT_SHARE = 0.5;
    private static final double BACKLOG_SHARE = 0.01;

    private Advice() {}

    /** Returns the warnings about what the database did. */
    static List<String> onRun(Totals totals) {
        List<String> warnings = new ArrayList<>();
        for (RunResult.ErrorCount error : totals.errors()) {
            warnings.add(transactions(error.count()) + " failed or ended in doubt (" + error.cause()
                    + "). Throughput and latency count only successes. The first was " + error.example());
        }
        long unfinished = totals.transactions().values().stream()
                .mapToLong(TransactionResult::unfinished)
                .sum();
        if (unfinished > 0) {
            warnings.add("The run ended with " + transactions(unfinished) + " unfinished. "
                    + (totals.stalled()
                            ? "Look for a held lock or a server that hangs."
                            : "Use fewer terminals or more connections."));
        }
        if (totals.silentSeconds() >= 1) {
            warnings.add("No transaction succeeded during " + Format.fixed(totals.silentSeconds(), 0)
                    + " of the measured seconds. Look at the throughput over time, and at the server's log.");
        }
        if (!totals.outages().isEmpty()) {
            double seconds = totals.outages().stream()
                    .mapToDouble(RunResult.Outage::seconds)
                    .sum();
            warnings.add("Connections were lost, for " + Format.number(seconds)
                    + " s in all. Throughput includes that time.");
        }
        RunResult.Schedule schedule = totals.schedule();
        if (schedule != null && schedule.neverStarted() > Math.max(2, schedule.scheduled() * BACKLOG_SHARE)) {
            warnings.add("The rate was not kept: a backlog of " + Format.count(schedule.neverStarted()) + " of "
                    + Format.count(schedule.scheduled())
                    + " arrivals never started. Response times include the wait in that backlog, and grow with the run's length;"
                    + " service times do not. Lower rate, or add terminals and connections.");
        }
        return warnings;
    }

    private static String transactions(long count) {
        return Format.count(count) + (count == 1 ? " transaction" : " transactions");
    }

    /** Returns the warnings about this client. Takes the database, unless there is none. */
    static List<String> onClient(
            Totals totals, RunResult.ClientCost cost, RunResult.Setup setup, Optional<TargetInfo> database) {
        List<String> warnings = new ArrayList<>();
        String bottleneck = "The client was a bottleneck: ";
        Latency lateness = cost.wakeUpLatenessMs();
        if (lateness != null && lateness.p99() > LATE_MILLIS) {
            warnings.add(bottleneck + "terminals woke " + Format.number(lateness.p99())
                    + " ms late at p99. Give it free cores, try java -XX:+UseZGC, or split the run with --shard.");
        }
        double cpuShare = Objects.requireNonNullElse(cost.cpuCores(), 0.0)
                / Runtime.getRuntime().availableProcessors();
        if (database.isPresent()
                && !database.get().embedded()
                && cpuShare > (database.get().local() ? SHARED_CPU_SHARE : BUSY_CPU_SHARE)) {
            warnings.add(
                    bottleneck + "it used " + Format.percent(cpuShare, 0)
                            + " of this machine's CPU. Lengthen warmup, run it on a larger machine of its own, or split the run with --shard.");
        }
        double pausedShare = cost.gcPauseMs() / 1000 / totals.measuredSeconds();
        if (pausedShare > PAUSED_SHARE && totals.measuredSeconds() >= 1) {
            warnings.add(bottleneck + "garbage collection paused it for " + Format.percent(pausedShare, 0)
                    + " of the time. Give java a larger heap with -Xms and -Xmx, or try -XX:+UseZGC.");
        }
        double responseMillis = totals.transactions().values().stream()
                        .mapToDouble(type ->
                                type.latencyMs() == null ? 0 : type.latencyMs().mean() * type.completed())
                        .sum()
                / totals.completed();
        Latency poolWait = cost.poolWaitMs();
        if (database.isPresent() && poolWait != null && poolWait.mean() > responseMillis * POOL_WAIT_SHARE) {
            warnings.add(Format.percent(poolWait.mean() / responseMillis, 0)
                    + " of the response time was spent waiting for one of " + setup.connections()
                    + " connections. If the database has capacity left, raise database.connections.");
        }
        return warnings;
    }
}
