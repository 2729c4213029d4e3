package org.loombench.workload.inserts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loombench.result.RunResult;
import org.loombench.testing.Cli;
import org.loombench.workload.Backend;
import org.loombench.workload.Bench;
import org.loombench.workload.WorkloadSuite;

class InsertsTest extends WorkloadSuite {
    @Override
    protected String config() {
        return """
                workload: inserts
                terminals: 4
                operations: 100
                """;
    }

    @Override
    protected void corrupt(Bench bench, Backend backend) throws SQLException {
        bench.execute("UPDATE inserted_rows SET name = 'cut'");
    }

    @Override
    protected Optional<String> ownTable() {
        return Optional.of("inserted_rows");
    }

    @ParameterizedTest
    @CsvSource({"SQLITE, sequence, 3, 20", "POSTGRES, sequence, 250, 20", "MARIADB, time-ordered-uuid, 3, 70000"})
    void theRowsMatchTheCommitsOverTwoRuns(Backend backend, String key, int rows, int size) throws Exception {
        Bench bench = bench(backend);
        String[] settings = {
            "options={key: " + key + ", rowsPerTransaction: " + rows + ", rowSize: " + size + "}",
            "operations=8",
            "seed=1"
        };
        clean(bench.run(settings));
        RunResult result = clean(bench.run(settings));
        assertThat(bench.number("SELECT COUNT(*) FROM inserted_rows")).isEqualTo(16L * rows);
        assertThat(result.metrics().get("rowsPerSecond").doubleValue() / result.throughput())
                .isCloseTo(rows, within(0.01 * rows));
    }

    @Test
    void aRowThatVanishesFailsTheLedger() throws Exception {
        Bench bench = bench(Backend.SQLITE);
        bench.command("load", Cli.set("options.key=sequence")).assertCode(0);
        bench.execute(
                "CREATE TRIGGER lose AFTER INSERT ON inserted_rows WHEN new.id = 50 BEGIN DELETE FROM inserted_rows WHERE id = 50; END");
        RunResult result = bench.run("options.key=sequence").assertCode(1).result();
        assertThat(check(result, "ledger").detail()).contains("99 rows", "100 rows");
        assertThat(result.metrics().get("lostCommits").intValue()).isOne();
    }

    @Test
    void withoutTheWriteQueueTheRowsStillMatch() throws Exception {
        Bench bench = bench(Backend.SQLITE);
        RunResult result = bench.run("database.writeQueue=false").assertCode(0).result();
        assertThat(bench.number("SELECT COUNT(*) FROM inserted_rows"))
                .isEqualTo(result.transactions().get("Insert").committed());
    }
}
