package org.loombench.run;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.loombench.api.Check;
import org.loombench.support.Deadline;

/**
 * What was learnt from the database after a run.
 *
 * @param growth of the ledger's totals; empty if they were not read
 * @param failure why the database could not be used any more
 */
record Epilogue(List<Check> checks, Map<String, Long> growth, OptionalLong sizeBytes, Optional<String> failure) {
    static final Epilogue NONE = new Epilogue(List.of(), Map.of(), OptionalLong.empty(), Optional.empty());

    private static final String NAME = "consistency and ledger";

    /** A stalled database gets only what is left of the ten seconds in which a run must end. */
    private static final Duration STALLED_LIMIT = Duration.ofMillis(2500);

    private static final Duration NO_LIMIT = Duration.ofDays(365);

    static Epilogue skipped(String reason) {
        return new Epilogue(List.of(Check.skip(NAME, reason)), Map.of(), OptionalLong.empty(), Optional.empty());
    }

    static Epilogue failed(String failure) {
        return new Epilogue(List.of(Check.skip(NAME, failure)), Map.of(), OptionalLong.empty(), Optional.of(failure));
    }

    /** Takes the ledger from before the run, or nothing if checks are off. */
    static <P> Epilogue read(
            Workbench<P> bench, Optional<Map<String, Long>> ledgerBefore, boolean stalled, Context context) {
        AtomicBoolean connected = new AtomicBoolean();
        Optional<Epilogue> read = Deadline.await(
                stalled ? STALLED_LIMIT : NO_LIMIT,
                context.shutdown(),
                () -> bench.onPort("Checking the database", port -> {
                    connected.set(true);
                    OptionalLong sizeBytes = bench.target().sizeBytes();
                    if (ledgerBefore.isEmpty()) {
                        return new Epilogue(
                                skipped("The config turns checks off.").checks(),
                                Map.of(),
                                sizeBytes,
                                Optional.empty());
                    }
                    context.console().progress("Checking the database.");
                    Map<String, Long> growth =
                            new LinkedHashMap<>(bench.workload().ledger(port));
                    growth.keySet().retainAll(ledgerBefore.get().keySet());
                    growth.replaceAll(
                            (total, after) -> after - ledgerBefore.get().getOrDefault(total, 0L));
                    return new Epilogue(bench.workload().check(port), growth, sizeBytes, Optional.empty());
                }));
        context.shutdown().throwIfRequested();
        return read.orElseGet(() -> connected.get()
                ? skipped("The database was stalled when the run ended. Run the command check when it answers again.")
                : failed("The database stopped answering during the run. Look at the server and its log."));
    }
}
