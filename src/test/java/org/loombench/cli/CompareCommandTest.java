package org.loombench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loombench.report.SavedRun;
import org.loombench.result.Json;
import org.loombench.testing.Cli;

class CompareCommandTest {
    @TempDir
    Path folder;

    private Cli.Output compare(String... options) throws IOException {
        return Cli.run(
                "compare",
                SavedRun.at(100).save(folder.resolve("a")),
                SavedRun.at(90).save(folder.resolve("b")),
                "--out",
                folder.resolve("out"),
                List.of(options));
    }

    @ParameterizedTest
    @CsvSource({"5%, 1", "5, 1", "0.5 %, 1", "15%, 0"})
    void theThresholdSetsTheExitCode(String threshold, int code) throws IOException {
        String json =
                compare("--threshold", threshold, "--json").assertCode(code).out();
        assertThat(Json.MAPPER.readTree(json).at("/comparisons/0/ratio/value").asDouble())
                .isEqualTo(0.9);
        assertThat(folder.resolve("out/report.html")).content().contains("10.0% lower");
    }

    @ParameterizedTest
    @CsvSource({"--threshold=0.05, as in 5%", "--threshold=-1%, not a percentage", "--metric=p96, Did you mean 'p95'"})
    void aBadOptionIsExplainedAndNothingIsWritten(String option, String remedy) throws IOException {
        assertThat(compare(option).assertCode(2).err()).contains(remedy);
        assertThat(folder.resolve("out")).doesNotExist();
    }
}
