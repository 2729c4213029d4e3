package org.loombench.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loombench.api.Verdict;
import org.loombench.result.RunResult;
import org.loombench.testing.Cli;
import org.loombench.testing.TestDatabase;

/** The bundled configs, from the command line, on a small population. */
class TpccConfigsTest {
    @TempDir
    Path folder;

    private Cli.Output run(String config, TestDatabase database, String... settings) {
        return Cli.run(
                "run",
                config,
                "--json",
                "--out",
                folder.resolve("out"),
                TestDatabase.arguments(database.fresh()),
                Cli.set("scale=2", "options.shrink=100", "warmup=0s"),
                Cli.set(settings));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tpcc-sqlite", "tpcc-postgres", "tpcc-mysql", "tpcc-mariadb", "tpcc-spec"})
    void isValid(String config) {
        assertThat(Cli.run("validate", config).assertCode(0).out()).contains("workload: tpcc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inline", "deferred"})
    void aRunPassesEveryCheck(String delivery) throws IOException {
        RunResult result = run("tpcc-sqlite", TestDatabase.SQLITE, "operations=600", "options.delivery=" + delivery)
                .assertCode(0)
                .result();
        assertThat(result.checks()).hasSize(16).allMatch(check -> check.status() == Verdict.PASS);
        assertThat(result.metrics())
                .containsKey("tpmC")
                .containsEntry("lostCommits", 0.0)
                .doesNotContainKey("efficiency");
        Path log = folder.resolve("out/deliveries.csv");
        if (delivery.equals("deferred")) {
            assertThat(Files.readAllLines(log))
                    .hasSize(1 + (int) result.transactions().get("Delivery").committedInAll());
        } else {
            assertThat(log).doesNotExist();
        }
    }

    @Test
    void aFractionalScaleIsRefused() {
        assertThat(Cli.run("validate", "tpcc-sqlite", Cli.set("scale=1.5"))
                        .assertCode(2)
                        .err())
                .contains("scale", "whole number");
    }
}
