package org.loombench.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.loombench.api.Verdict;
import org.loombench.result.RunResult;
import org.loombench.target.DatabaseSpec;

/** A TPC-C small enough to load in a moment. */
public final class Tiny {
    private Tiny() {}

    /** Returns a config's name and the arguments that point it at a database, with further {@code KEY=VALUE}s. */
    public static List<Object> tpcc(DatabaseSpec database, String... settings) {
        List<String> address = database.server().isPresent()
                ? Cli.set(
                        "database.server=" + database.server().get(),
                        "database.folder=" + database.folder().orElseThrow())
                : TestDatabase.arguments(database);
        return List.of(
                "tpcc-postgres",
                address,
                Cli.set(
                        "database.bufferPool=",
                        "scale=2",
                        "options.shrink=100",
                        "terminals=4",
                        "warmup=0",
                        "duration=1s",
                        "interval=1s"),
                Cli.set(settings));
    }

    /** Returns the number that a query gives. */
    public static long number(DatabaseSpec database, String query) throws SQLException {
        try (Connection connection = TestDatabase.connect(database);
                PreparedStatement statement = connection.prepareStatement(query);
                ResultSet rows = statement.executeQuery()) {
            rows.next();
            return rows.getLong(1);
        }
    }

    public static void execute(DatabaseSpec database, String sql) throws SQLException {
        try (Connection connection = TestDatabase.connect(database);
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    /** Returns a sum over all rows of each table in PostgreSQL. */
    public static List<Long> digest(DatabaseSpec database) throws SQLException {
        List<Long> sums = new ArrayList<>();
        for (String table : List.of(
                "warehouse", "district", "customer", "history", "oorder", "new_order", "order_line", "item", "stock")) {
            sums.add(number(database, "SELECT SUM(hashtext(CAST(whole AS text))) FROM " + table + " whole"));
        }
        return sums;
    }

    public static void assertChecksPass(RunResult result) {
        assertThat(result.checks())
                .allSatisfy(check -> assertThat(check.status()).as("%s", check).isEqualTo(Verdict.PASS))
                .anySatisfy(check -> assertThat(check.name()).startsWith("ledger"));
    }
}
