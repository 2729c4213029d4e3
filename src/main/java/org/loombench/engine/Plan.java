package org.loombench.engine;

import java.util.List;
import java.util.OptionalLong;
import org.loombench.api.Shard;
import org.loombench.api.TransactionType;
import org.loombench.api.Workload;

/** What the engine is to run. Phases are those of the whole benchmark; the engine takes its shard's part. */
public record Plan<P>(
        Workload<P> workload,
        List<TransactionType> types,
        List<Phase> phases,
        Policy policy,
        Shard shard,
        OptionalLong seed) {
    /** Returns the most terminals that this shard runs at once. */
    public int terminals() {
        return terminals(phases, shard);
    }

    public static int terminals(List<Phase> phases, Shard shard) {
        return phases.stream()
                .mapToInt(phase -> (int) shard.share(phase.terminals()))
                .max()
                .orElseThrow();
    }
}
