package org.loombench.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.loombench.result.RunResult;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Target;
import org.loombench.testing.Cli;
import org.loombench.testing.Targets;
import org.loombench.testing.TestDatabase;
import org.loombench.testing.Tiny;

class StatisticsTest {
    @TempDir
    Path folder;

    private DatabaseSpec database;

    /** As another tool's load or a restored dump leaves a table, until autovacuum comes by. */
    @BeforeEach
    void loadAndForgetTheOrdersStatistics() throws SQLException {
        database = TestDatabase.POSTGRES.fresh();
        Cli.run("load", Tiny.tpcc(database)).assertCode(0);
        administer(
                "ALTER TABLE oorder SET (autovacuum_enabled = off)",
                "DELETE FROM pg_statistic WHERE starelid = 'oorder'::regclass");
    }

    @Test
    void aRunGathersWhatIsMissingAndNoMore() throws SQLException {
        Cli.Output output = run(database);

        assertThat(output.err().lines().filter(line -> line.contains("statistics")))
                .containsExactly("Gathering the missing statistics of oorder.");
        assertThat(output.result().warnings()).noneMatch(warning -> warning.contains("statistics"));
        try (Target target = Targets.connect(database)) {
            assertThat(Targets.column(target, "SELECT attname FROM pg_stats WHERE tablename = 'oorder'"))
                    .contains("o_id", "o_c_id");
        }
    }

    @Test
    void aUserWhoMayNotGatherThemIsWarnedInTheResult() throws SQLException {
        administer(
                "SET password_encryption = 'scram-sha-256'",
                "CREATE ROLE lodger LOGIN PASSWORD 'lodger-secret'",
                "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO lodger");

        RunResult result = run(database.withAddress(
                        database.urls(), Optional.of("lodger"), Optional.of("lodger-secret")))
                .result();

        assertThat(result.warnings())
                .anySatisfy(warning -> assertThat(warning)
                        .contains("no statistics on oorder and", "Run ANALYZE as the tables' owner"));
    }

    private Cli.Output run(DatabaseSpec spec) {
        return Cli.run("run", Tiny.tpcc(spec), "--json", "--out", folder.resolve("out"))
                .assertCode(0);
    }

    private void administer(String... statements) throws SQLException {
        try (Target target = Targets.connect(database)) {
            Targets.execute(target, statements);
        }
    }
}
