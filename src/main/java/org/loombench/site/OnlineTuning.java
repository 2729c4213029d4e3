package org.loombench.site;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.loombench.api.BenchmarkException;
import org.loombench.support.Console;
import org.loombench.support.Format;
import org.loombench.support.Secrets;
import org.loombench.support.Shutdown;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Setting;

/** Changes the settings of a server that the user runs, and puts them back. */
final class OnlineTuning implements AutoCloseable {
    /** How long an exiting process leaves the settings to a run that is writing its results. */
    private static final Duration EXIT_GRACE = Duration.ofSeconds(3);
    /** How long an interrupted process waits for a resize, before which the pool cannot be put back. */
    private static final Duration HURRIED_WAIT = Duration.ofSeconds(30);

    private final DatabaseSpec spec;
    private final Console console;
    private final Shutdown shutdown;
    private final Set<String> sessionSetUp = new LinkedHashSet<>();
    private final Set<Wish> perSession = new HashSet<>();
    private final Deque<Change> changes = new ArrayDeque<>();
    private final Thread exitHook = new Thread(this::putBackAtExit, "put-back-settings");
    private volatile boolean confirmed;
    private volatile boolean closed;

    private record Change(String url, String name, String value, String shownBefore, Optional<String> saved) {}

    OnlineTuning(DatabaseSpec spec, Console console, Shutdown shutdown) {
        this.spec = spec;
        this.console = console;
        this.shutdown = shutdown;
    }

    /** Changes nothing on any server unless everything can be changed on all. */
    List<Setting> apply(List<Wish> wishes, Optional<PoolSize> size) {
        Map<String, List<Wish>> plans = new LinkedHashMap<>();
        spec.urls().forEach(url -> plans.put(url, Knobs.use(spec, url, knobs -> plan(knobs, wishes, size))));
        Runtime.getRuntime().addShutdownHook(exitHook);
        Set<Setting> actual = new LinkedHashSet<>();
        plans.forEach((url, plan) -> {
            for (Wish wish : plan) {
                change(url, wish);
            }
            // A new connection sees what the workload's will.
            actual.addAll(Knobs.use(spec, url, knobs -> confirm(knobs, wishes, size)));
        });
        confirmed = true;
        return List.copyOf(actual);
    }

    /** Returns the statements that each connection must run. */
    List<String> sessionSetUp() {
        return List.copyOf(sessionSetUp);
    }

    /** Returns what must change for the whole server. */
    private List<Wish> plan(Knobs knobs, List<Wish> wishes, Optional<PoolSize> size) throws SQLException {
        knobs.awaitIdle(shutdown::requested);
        shutdown.throwIfRequested();
        List<Wish> all = new ArrayList<>(wishes);
        if (size.isPresent()) {
            poolWish(knobs, size.get()).ifPresent(all::add);
        }
        List<Wish> online = new ArrayList<>();
        for (Wish wish : all) {
            if (!knobs.holds(wish.name(), wish.value())) {
                switch (knobs.way(wish.name(), wish.value())) {
                    case Knobs.Way.PerSession way -> {
                        sessionSetUp.add(way.statement());
                        perSession.add(wish);
                    }
                    case Knobs.Way.Online unused -> online.add(wish);
                    case Knobs.Way.ByHand way -> throw byHand(knobs, wish, way.reason());
                }
            }
        }
        return online;
    }

    private static Optional<Wish> poolWish(Knobs knobs, PoolSize size) throws SQLException {
        Knobs.Pool pool = knobs.pool().orElseThrow();
        if (size.isMetBy(pool.bytes(), pool)) {
            return Optional.empty();
        }
        if (!size.isMetBy(size.nearest(pool.onlineStepBytes()), pool)) {
            throw byHand(
                    knobs,
                    size.wish(knobs, pool, pool.stepBytes()),
                    "this server resizes only in steps of " + Format.bytes(pool.onlineStepBytes()));
        }
        return Optional.of(size.wish(knobs, pool, pool.onlineStepBytes()));
    }

    private static BenchmarkException byHand(Knobs knobs, Wish wish, String reason) throws SQLException {
        return new BenchmarkException(
                wish.name() + " is " + knobs.read(wish.name()) + " and cannot be set to " + wish.asked() + ": " + reason
                        + ". No setting was changed. " + knobs.byHand(wish.name(), wish.value())
                        + ", then run again with only that value;"
                        + " 'compare' joins such runs. Or use a private server (database.server).");
    }

    private synchronized void change(String url, Wish wish) {
        if (closed || shutdown.requested()) {
            throw new Shutdown.Requested();
        }
        Knobs.use(spec, url, knobs -> {
            Change change =
                    new Change(url, wish.name(), wish.value(), knobs.read(wish.name()), knobs.saved(wish.name()));
            console.progress("Changing " + wish.name() + " from " + change.shownBefore() + " to " + wish.value()
                    + " until the run ends.");
            changes.push(change);
            knobs.write(wish.name(), Optional.of(wish.value()), shutdown::requested);
            return change;
        });
        shutdown.throwIfRequested();
    }

    private List<Setting> confirm(Knobs knobs, List<Wish> wishes, Optional<PoolSize> size) throws SQLException {
        List<Setting> actual = new ArrayList<>();
        if (size.isPresent()) {
            actual.add(size.get().confirm(knobs));
        }
        for (Wish wish : wishes) {
            if (perSession.contains(wish)) {
                knobs.way(wish.name(), wish.value());
            }
            actual.add(wish.confirm(knobs));
        }
        return actual;
    }

    private synchronized void putBack() {
        closed = true;
        while (!changes.isEmpty()) {
            Change change = changes.pop();
            String task =
                    "Set " + change.name() + " back to " + change.shownBefore() + " on " + change.url() + " by hand.";
            try {
                String now = Knobs.use(spec, change.url(), knobs -> putBack(knobs, change));
                if (now.equals(change.shownBefore())) {
                    console.progress("Put " + change.name() + " back to " + now + ".");
                } else {
                    console.warning("The server still has " + now + ". " + task);
                }
            } catch (BenchmarkException error) {
                console.warning(Secrets.describe(error) + " " + task);
            }
        }
    }

    private String putBack(Knobs knobs, Change change) throws SQLException {
        long start = System.nanoTime();
        knobs.awaitIdle(() -> shutdown.requested() && System.nanoTime() - start > HURRIED_WAIT.toNanos());
        if (confirmed && !knobs.holds(change.name(), change.value())) {
            console.warning(change.name() + " changed to " + knobs.read(change.name())
                    + " during the run, as it would if the server restarted." + " The result does not hold for "
                    + change.value() + ": run again.");
        }
        // The server finishes a resize by itself, so an interrupted user need not wait for it.
        knobs.write(
                change.name(),
                change.saved(),
                () -> shutdown.requested() && change.name().equals(MysqlKnobs.POOL));
        return knobs.read(change.name());
    }

    private void putBackAtExit() {
        Processes.await(() -> closed, EXIT_GRACE);
        putBack();
    }

    @Override
    public void close() {
        putBack();
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException alreadyExiting) {
            // The hook finds nothing to put back.
        }
    }
}
