package org.loombench.load;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.loombench.api.BenchmarkException;
import org.loombench.api.Shard;
import org.loombench.api.data.Column;
import org.loombench.api.data.Dataset;
import org.loombench.api.data.LoadStamp;
import org.loombench.api.data.Table;
import org.loombench.load.Crew.Hand;
import org.loombench.load.Finding.Kind;
import org.loombench.load.LoadRecord.Phase;
import org.loombench.support.Console;
import org.loombench.support.Shutdown;
import org.loombench.target.LoadSpec;
import org.loombench.target.Storage;

/**
 * A dataset's tables in a SQL database. Every step reads from the database where it stands, so the same code starts a
 * load, goes on after a lost connection, and finishes the load of a process that was killed.
 */
public final class SqlStorage implements Storage {
    private static final Pattern NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    private final Plan plan;
    private final String workload;
    private final AtomicBoolean warned = new AtomicBoolean();

    public SqlStorage(LoadTarget target, Dataset dataset, LoadSpec spec, Console console) {
        this.plan = new Plan(target, dataset, spec, console);
        this.workload = spec.workload();
        for (Table table : dataset.tables()) {
            Stream.concat(Stream.of(table.name()), table.columns().stream().map(Column::name))
                    .filter(NAME.asMatchPredicate().negate())
                    .findFirst()
                    .ifPresent(name -> {
                        throw new BenchmarkException("The workload " + workload + " names a table or column '" + name
                                + "'. Use lower-case letters, digits and underscores.");
                    });
            if (dataset.chunks(table) >= Integer.MAX_VALUE) {
                throw new BenchmarkException("The table " + table.name() + " is too large to load. Lower the scale.");
            }
        }
    }

    /** A workload that runs on its user's own tables gets no bookkeeping. */
    private boolean needsNothing() {
        return plan.dataset().tables().isEmpty()
                && plan.dataset().setUpStatements().isEmpty()
                && plan.spec().schemaStatements().isEmpty()
                && plan.spec().afterStatements().isEmpty();
    }

    @Override
    public State state() {
        return needsNothing() ? State.COMPLETE : look().state();
    }

    @Override
    public LoadStamp stamp() {
        if (!needsNothing()) {
            Finding finding = look();
            if (finding.state() != State.COMPLETE) {
                throw new BenchmarkException("The database holds no complete " + workload + " load. Run 'load' first.");
            }
            if (finding.kind() == Kind.OURS) {
                return finding.load().orElseThrow().stamp();
            }
        }
        return new LoadStamp(0, Instant.EPOCH, true);
    }

    private Finding look() {
        AtomicReference<Finding> found =
                new AtomicReference<>(new Finding(Kind.NOTHING, Optional.empty(), List.of(), Optional.empty()));
        if (plan.target().exists()) {
            withCrew(
                    "examine the tables",
                    new Shutdown(),
                    (crew, hand, lease) -> found.set(plan.inspect(lease.connection())));
        }
        Finding finding = Objects.requireNonNull(found.get()).usable();
        if (finding.kind() == Kind.OURS) {
            warnOfForeignKeys(finding.load().orElseThrow());
        }
        return finding;
    }

    private void warnOfForeignKeys(LoadRecord load) {
        if (load.ownTables()
                && load.foreignKeys() != plan.spec().foreignKeys()
                && plan.dataset().tables().stream()
                        .anyMatch(table -> !table.foreignKeys().isEmpty())
                && !warned.getAndSet(true)) {
            plan.console()
                    .warning("The " + workload + " tables were loaded " + (load.foreignKeys() ? "with" : "without")
                            + " foreign keys, unlike load.foreignKeys. To change that, run 'load --replace'.");
        }
    }

    @Override
    public void create() {
        if (needsNothing()) {
            return;
        }
        withLock("create the tables", new Shutdown(), (crew, hand, lease) -> {
            Finding finding = plan.inspect(lease.connection()).usable();
            if (finding.kind() == Kind.NOTHING || finding.kind() == Kind.BLANK) {
                LoadRecord load = new Creator(plan, lease).create(finding);
                new Finisher(plan, load, crew, hand).buildKeys(false);
                new Books(lease.connection()).setPhase(load, Phase.CREATED);
            }
        });
    }

    @Override
    public void drop() {
        if (plan.target().exists()) {
            withLock(
                    "drop the tables",
                    new Shutdown(),
                    (crew, hand, lease) -> new Creator(plan, lease).drop(plan.inspect(lease.connection())));
        }
    }

    @Override
    public void load(Shard shard, Duration shardTimeout, Shutdown shutdown) {
        if (needsNothing()) {
            return;
        }
        if (!plan.target().exists()) {
            DiskCheck.check(plan);
        }
        Action action = (crew, hand, lease) -> new Loader(plan, shard, shardTimeout, crew, hand, lease).load();
        if (shard.leads()) {
            withLock("load " + workload, shutdown, action);
        } else {
            withCrew("load " + workload, shutdown, action);
        }
    }

    @Override
    public Optional<String> mendStatistics(Shutdown shutdown) {
        AtomicReference<Optional<String>> warning = new AtomicReference<>(Optional.empty());
        if (!needsNothing()) {
            withCrew("gather statistics", shutdown, (crew, hand, lease) -> warning.set(Statistics.mend(plan, lease)));
        }
        Optional<String> given = Objects.requireNonNull(warning.get());
        given.ifPresent(plan.console()::progress);
        return given;
    }

    @FunctionalInterface
    private interface Action {
        void run(Crew crew, Hand hand, Lease lease) throws SQLException;
    }

    private void withCrew(String what, Shutdown shutdown, Action action) {
        try (Crew crew = new Crew(plan.target(), plan.console(), shutdown);
                Hand hand = crew.hand()) {
            hand.attempt(what, lease -> action.run(crew, hand, lease));
        }
    }

    private void withLock(String what, Shutdown shutdown, Action action) {
        withCrew(what, shutdown, (crew, hand, lease) -> {
            Optional<AutoCloseable> lock = plan.style().tryLock(lease.connection());
            if (lock.isEmpty()) {
                plan.console().progress("Waiting for another process that is loading this database.");
            }
            while (lock.isEmpty()) {
                crew.pause(250);
                lock = plan.style().tryLock(lease.connection());
            }
            try {
                action.run(crew, hand, lease);
            } finally {
                Queries.closeQuietly(lock.get());
            }
        });
    }
}
