package org.loombench.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loombench.api.Check;
import org.loombench.api.Verdict;
import org.loombench.api.WorkloadProvider;
import org.loombench.result.RunResult;
import org.loombench.testing.Cli;
import org.loombench.testing.Jar;

/** The packaged jar, which holds no H2, with outside jars. */
class PluginIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{workload: tpcc, scale: 1, options: {shrink: 100}, operations: 300",
                "{workload: ycsb, scale: 0.2, options: {profile: e}, operations: 200",
                "{workload: smallbank, scale: 0.001, operations: 200",
                "{workload: inserts, operations: 200",
                "{workload: keyvalue, options: {documents: 50}",
                """
        {workload: script, operations: 200, options: {
          setUp: ["CREATE TABLE hits (id BIGINT PRIMARY KEY)"],
          parameters: {id: {type: sequence}},
          transactions: [{name: Hit, statements: ["INSERT INTO hits VALUES (:id)"]}],
          checks: [{name: all stored, query: "SELECT COUNT(*) FROM hits", expect: 200}]}"""
            })
    void aDriverAloneRunsEverySqlWorkload(String opening) throws Exception {
        Files.writeString(folder.resolve("h2.yaml"), opening + ", terminals: 2, database: {url: 'jdbc:h2:./data'}}");

        RunResult result = Jar.run(folder, "run", "h2.yaml", "--plugin", h2(), "--json")
                .assertCode(0)
                .result();

        assertThat(result.setup().dialect()).isEqualTo("generic");
        assertThat(result.errors()).isEmpty();
        assertThat(result.throughput()).isPositive();
        assertThat(result.checks())
                .extracting(Check::status)
                .contains(Verdict.PASS)
                .doesNotContain(Verdict.FAIL);
    }

    @Test
    void withoutItsDriverAUrlIsRefusedWithTheRemedy() throws Exception {
        Cli.Output output = Jar.run(folder, "dialect-check", "tpcc-postgres", "--set", "database.url=jdbc:h2:./data");

        assertThat(output.code()).isNotZero();
        assertThat(output.err()).contains("--plugin");
    }

    @Test
    void theManualsWorkloadCompilesAgainstTheJarAndRuns() throws Exception {
        String manual = Files.readString(Path.of("docs/dialects.md"));
        Path source = Files.writeString(folder.resolve("PageViews.java"), block(manual, "package com.example;"));
        Files.writeString(folder.resolve("views.yaml"), block(manual, "workload: views"));
        Path classes = folder.resolve("views");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-cp", Jar.FILE.toString(), "-d", classes.toString(), source.toString()))
                .isZero();
        Path plugin = PluginJars.pack(classes, WorkloadProvider.class, "com.example.PageViews");

        RunResult result = Jar.run(folder, "run", "views.yaml", "--plugin", plugin, "--json")
                .assertCode(0)
                .result();

        assertThat(result.transactions().get("View").committedInAll()).isEqualTo(2000);
        assertThat(result.checks()).contains(Check.pass("every view is stored"));
    }

    private static String block(String manual, String firstLine) {
        int start = manual.indexOf("\n" + firstLine);
        return manual.substring(start, manual.indexOf("```", start));
    }

    private static Path h2() throws Exception {
        return Path.of(org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }
}
