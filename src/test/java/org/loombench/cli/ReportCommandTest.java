package org.loombench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.loombench.report.SavedRun;
import org.loombench.testing.Cli;

class ReportCommandTest {
    @TempDir
    Path folder;

    @Test
    void aKilledRunIsRecoveredFromItsCheckpoint() throws IOException {
        Path run = SavedRun.at(100).save(folder);
        String result = Files.readString(run.resolve("result.json"));
        Files.delete(run.resolve("result.json"));
        Files.writeString(run.resolve("result.checkpoint.json"), result.replace("\"complete\"", "\"interrupted\""));
        Files.writeString(run.resolve("intervals.csv"), "12,1,1,tr", StandardOpenOption.APPEND);
        Files.writeString(run.resolve("latency.hlog"), "Tag=Work,11.000,1.000,4.0,HISTFAA", StandardOpenOption.APPEND);

        assertThat(Cli.run("report", run).assertCode(0).out())
                .startsWith("INTERRUPTED")
                .contains("100 transactions/s");
        assertThat(run.resolve("report.html")).content().contains("INTERRUPTED", "Latency by percentile");
    }

    @Test
    void aFolderWithoutAResultIsNamedAndLeftEmpty() {
        assertThat(Cli.run("report", folder).assertCode(2).err()).contains(folder + " holds no result.json");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aUsersPageIsLeftAlone() throws IOException {
        Path page = Files.writeString(SavedRun.at(100).save(folder).resolve("report.html"), "mine");
        assertThat(Cli.run("report", folder).assertCode(2).err()).contains("left alone");
        assertThat(page).hasContent("mine");
    }
}
