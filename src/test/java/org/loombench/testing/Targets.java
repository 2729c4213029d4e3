package org.loombench.testing;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import org.loombench.api.Shard;
import org.loombench.api.data.Dataset;
import org.loombench.api.sql.Sql;
import org.loombench.api.sql.SqlSession;
import org.loombench.sql.SqlTargetProvider;
import org.loombench.support.Console;
import org.loombench.support.Shutdown;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.LoadSpec;
import org.loombench.target.Storage;
import org.loombench.target.Target;

/** Short ways to use a SQL target in a test. */
public final class Targets {
    private Targets() {}

    /** Returns an empty database: one of {@link TestDatabase}'s by name, SQLite's MEMORY, or H2 for the generic dialect. */
    public static DatabaseSpec fresh(String kind) {
        return switch (kind) {
            case "H2" -> DatabaseSpec.ofUrl("jdbc:h2:mem:" + UUID.randomUUID());
            case "MEMORY" -> DatabaseSpec.ofUrl("jdbc:sqlite::memory:");
            default -> TestDatabase.valueOf(kind).fresh();
        };
    }

    public static Target connect(DatabaseSpec spec) {
        return connect(spec, OutputStream.nullOutputStream());
    }

    public static Target connect(DatabaseSpec spec, OutputStream messages) {
        PrintStream stream = new PrintStream(messages, true, StandardCharsets.UTF_8);
        return new SqlTargetProvider()
                .connect(spec, Targets.class.getClassLoader(), new Console(stream, stream, false, false));
    }

    public static Storage storage(Target target, Dataset dataset) {
        return target.storage(dataset, LoadSpec.of("orders", OptionalLong.of(7), 2));
    }

    public static void load(Storage storage) {
        storage.load(Shard.WHOLE, Duration.ofMinutes(1), new Shutdown());
    }

    public static void execute(Target target, String... statements) throws SQLException {
        try (SqlSession session = (SqlSession) target.open()) {
            for (String statement : statements) {
                session.execute(statement);
            }
        }
    }

    public static List<String> column(Target target, String query) throws SQLException {
        try (SqlSession session = (SqlSession) target.open()) {
            return column(session, query);
        }
    }

    public static List<String> column(SqlSession session, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        session.beginRead()
                .query(new Sql("query", query), row -> values.add(row.text(1)))
                .sendAndCommit();
        return values;
    }
}
