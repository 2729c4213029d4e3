package org.loombench.engine;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.loombench.api.Session;
import org.loombench.api.Shard;
import org.loombench.api.Terminal;
import org.loombench.api.TransactionType;
import org.loombench.api.Workload;
import org.loombench.api.data.Dataset;

/** Builds plans around a terminal that a test writes. */
final class Plans {
    static final List<TransactionType> ONE_TYPE = List.of(new TransactionType("A", 1));
    static final Phase.Pace CLOSED = new Phase.Pace.Closed();

    private Plans() {}

    static Phase timed(double warmupSeconds, double seconds, int terminals, Phase.Pace pace, Double... weights) {
        return new Phase(
                seconds(warmupSeconds),
                Optional.empty(),
                new Phase.Length.Timed(seconds(seconds)),
                terminals,
                pace,
                weights.length == 0 ? List.of(1.0) : List.of(weights));
    }

    static Phase counted(long operations, int terminals, Double... weights) {
        return new Phase(
                Duration.ZERO,
                Optional.empty(),
                new Phase.Length.Counted(operations),
                terminals,
                CLOSED,
                weights.length == 0 ? List.of(1.0) : List.of(weights));
    }

    static Duration seconds(double seconds) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }

    static Plan<Session> plan(Terminal<Session> terminal, Phase... phases) {
        return plan(ONE_TYPE, Policy.DEFAULT, Shard.WHOLE, terminal, phases);
    }

    static Plan<Session> plan(
            List<TransactionType> types, Policy policy, Shard shard, Terminal<Session> terminal, Phase... phases) {
        Workload<Session> workload = new Workload<>() {
            @Override
            public List<TransactionType> types() {
                return types;
            }

            @Override
            public Dataset dataset() {
                return List::of;
            }

            @Override
            public List<String> tallies() {
                return List.of("sum");
            }

            @Override
            public Session port(Session session) {
                return session;
            }

            @Override
            public Terminal<Session> terminal(int id, int count) {
                return terminal;
            }
        };
        return new Plan<>(workload, types, List.of(phases), policy, shard, OptionalLong.of(7));
    }
}
