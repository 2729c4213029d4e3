package org.loombench.report;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.loombench.result.Metrics;
import org.loombench.support.Format;

/** How one of a result's {@code metrics} is called and shown. */
record Figure(String name, String label, Unit unit) {
    static final String TPMC = "tpmC";
    static final String EFFICIENCY = "efficiency";
    static final String LOST_COMMITS = "lostCommits";

    enum Unit {
        NUMBER,
        COUNT,
        BYTES,
        SHARE,
        FINE_SHARE;

        String show(double value) {
            return switch (this) {
                case NUMBER -> Format.number(value);
                case COUNT -> value == Math.rint(value) ? Format.fixed(value, 0) : Format.number(value);
                case BYTES -> Format.bytes(Math.round(value));
                case SHARE -> Format.percent(value, 1);
                case FINE_SHARE -> Format.percent(value, 2);
            };
        }
    }

    private static final List<Figure> KNOWN = List.of(
            new Figure(TPMC, TPMC, Unit.NUMBER),
            new Figure(EFFICIENCY, "Efficiency", Unit.SHARE),
            new Figure(LOST_COMMITS, "Lost commits", Unit.COUNT),
            new Figure(Metrics.BUFFER_POOL_BYTES, "Buffer pool", Unit.BYTES),
            new Figure(Metrics.BUFFER_HIT_RATIO, "Hit ratio", Unit.FINE_SHARE),
            new Figure(Metrics.MISSES_PER_TRANSACTION, "Misses/txn", Unit.NUMBER),
            new Figure(Metrics.PAGES_READ_PER_SECOND, "Pages read/s", Unit.NUMBER),
            new Figure(Metrics.PAGES_WRITTEN_PER_SECOND, "Pages written/s", Unit.NUMBER),
            new Figure(Metrics.LOG_BYTES_PER_SECOND, "Log written/s", Unit.BYTES),
            new Figure(Metrics.LOCK_WAITS, "Lock waits", Unit.COUNT),
            new Figure(Metrics.DEADLOCKS, "Deadlocks", Unit.COUNT),
            new Figure(Metrics.DATABASE_BYTES, "Database size", Unit.BYTES),
            new Figure(Metrics.DISK_READS_PER_SECOND, "Disk reads/s", Unit.NUMBER),
            new Figure(Metrics.DISK_WRITES_PER_SECOND, "Disk writes/s", Unit.NUMBER),
            new Figure(Metrics.DISK_READ_WRITE_RATIO, "Disk reads/write", Unit.NUMBER),
            new Figure(Metrics.CPU_USER, "CPU user", Unit.SHARE),
            new Figure(Metrics.CPU_SYSTEM, "CPU system", Unit.SHARE),
            new Figure(Metrics.CPU_IO_WAIT, "CPU I/O wait", Unit.SHARE),
            new Figure(Metrics.CPU_IDLE, "CPU idle", Unit.SHARE));

    /** A workload's own metric is shown under its name. */
    static Figure named(String name) {
        return KNOWN.stream()
                .filter(figure -> figure.name.equals(name))
                .findFirst()
                .orElse(new Figure(name, name, Unit.COUNT));
    }

    /** Returns the figures of these names, in the order in which they are shown. */
    static List<Figure> ordered(Collection<String> names) {
        return Stream.concat(KNOWN.stream().map(Figure::name).filter(names::contains), names.stream())
                .distinct()
                .map(Figure::named)
                .toList();
    }

    String show(@Nullable Double value) {
        return value == null ? Grid.ABSENT : unit.show(value);
    }
}
