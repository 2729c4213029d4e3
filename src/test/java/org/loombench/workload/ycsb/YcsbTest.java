package org.loombench.workload.ycsb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loombench.api.KeyValue;
import org.loombench.result.RunResult;
import org.loombench.workload.Backend;
import org.loombench.workload.Bench;
import org.loombench.workload.WorkloadSuite;

class YcsbTest extends WorkloadSuite {
    private static final String FOREIGN_TABLE =
            "CREATE TABLE usertable (ycsb_key int PRIMARY KEY, " + String.join(" text, ", YcsbData.FIELDS) + " text)";

    @Override
    protected String config() {
        return """
                workload: ycsb
                scale: 0.2
                terminals: 4
                operations: 300
                mix: {ReadRecord: 1, InsertRecord: 2, ScanRecord: 1, UpdateRecord: 1, DeleteRecord: 1, ReadModifyWriteRecord: 1}
                """;
    }

    @Override
    protected Bench bench(Backend backend) throws IOException {
        return new Bench(
                backend, folder, backend == Backend.REDIS ? config().replace("ScanRecord: 1, ", "") : config());
    }

    @Override
    protected List<String> unservedTypes(Backend backend) {
        return backend == Backend.REDIS ? List.of("ScanRecord") : List.of();
    }

    @Override
    protected List<Backend> backends() {
        return List.of(Backend.values());
    }

    @Override
    protected void corrupt(Bench bench, Backend backend) throws SQLException {
        if (Backend.SQL.contains(backend)) {
            bench.execute("DELETE FROM usertable WHERE ycsb_key = 17");
        } else {
            bench.onStore(store -> store.delete("usertable", KeyValue.key(17)));
        }
    }

    @Override
    protected Optional<String> ownTable() {
        return Optional.of("usertable");
    }

    @ParameterizedTest
    @CsvSource({
        "A, ReadRecord, 50, UpdateRecord",
        "B, ReadRecord, 95, UpdateRecord",
        "C, ReadRecord, 100, ReadRecord",
        "D, ReadRecord, 95, InsertRecord",
        "E, ScanRecord, 95, InsertRecord",
        "F, ReadRecord, 50, ReadModifyWriteRecord"
    })
    void eachProfileHasItsMixAndFindsEveryRow(String profile, String main, int percent, String other)
            throws IOException {
        RunResult result =
                clean(bench(Backend.SQLITE).run("mix=", "options.profile=" + profile, "operations=1000", "seed=1"));
        assertThat(idleTypes(result)).hasSize(main.equals(other) ? 5 : 4).doesNotContain(main, other);
        assertThat(result.transactions().get(main).committed() / 10.0)
                .isCloseTo(percent, within(percent == 50 ? 7.0 : 3.0));
        assertThat(result.metrics().get("missingRowRatio").doubleValue()).isZero();
    }

    @Test
    void moreDeletesThanInsertsLeaveTheLoadedRows() throws Exception {
        Bench bench = bench(Backend.SQLITE);
        RunResult result = clean(bench.run("mix={DeleteRecord: 5, InsertRecord: 1, ReadRecord: 1}"));
        assertThat(result.notices()).anyMatch(notice -> notice.contains("first inserted"));
        assertThat(bench.number("SELECT COUNT(*) FROM usertable WHERE ycsb_key < 200"))
                .isEqualTo(200);
    }

    @Test
    void aScanIsRefusedOnRedisBeforeLoading() throws IOException {
        Bench bench = bench(Backend.REDIS);
        assertThat(bench.run("mix=", "options.profile=E").assertCode(2).err()).contains("cannot scan");
        bench.onStore(
                store -> assertThat(store.get("usertable", KeyValue.key(0))).isNull());
    }

    @Test
    void runsOnBenchBasesTableAndWarnsOfItsDeletedRows() throws Exception {
        Bench bench = bench(Backend.POSTGRES);
        bench.execute(
                FOREIGN_TABLE,
                "INSERT INTO usertable SELECT generate_series(0, 999)" + ", repeat('x', 100)".repeat(10));
        assertThat(bench.run().assertCode(1).err()).contains("1000");
        clean(bench.run("scale=1"));

        bench.execute("DELETE FROM usertable WHERE ycsb_key < 500");
        RunResult result = bench.run("scale=1", "mix={ReadRecord: 1}", "options.distribution=uniform")
                .assertCode(0)
                .result();
        assertThat(result.metrics().get("missingRowRatio").doubleValue()).isBetween(0.3, 0.7);
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("found no row"));
    }
}
