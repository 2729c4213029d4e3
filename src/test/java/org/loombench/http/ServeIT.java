package org.loombench.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.loombench.api.Verdict;
import org.loombench.testing.Cli;
import org.loombench.testing.Jar;

/** A server and a client as two processes. */
class ServeIT {
    @Test
    void aClientLoadsRunsAndChecksAFileThatOnlyTheServerHas(@TempDir Path serverFolder, @TempDir Path clientFolder)
            throws Exception {
        Path tokenFile = Files.writeString(serverFolder.resolve("token"), Served.TOKEN + "\n");
        try (Jar server = Jar.start(
                serverFolder,
                "serve",
                "tpcc-sqlite-nfs",
                Served.SMALL,
                "--port",
                0,
                "--allow-load",
                "--token-file",
                tokenFile)) {
            String url = server.awaitOutput("Listening on (http://127.0.0.1:\\d+)\\R")
                    .group(1);
            List<String> settings =
                    Cli.set("database.url=" + url, "database.password=${TOKEN}", "operations=100", "warmup=0s");
            try (Jar client = Jar.startWith(
                    clientFolder,
                    List.of(),
                    Map.of("TOKEN", Served.TOKEN),
                    "run",
                    "tpcc-http",
                    Served.SMALL,
                    settings,
                    "--json")) {
                Cli.Output output = client.await().assertCode(0);
                assertThat(output.result().transactions().values().stream()
                                .mapToLong(type -> type.committed() + type.rolledBack())
                                .sum())
                        .isEqualTo(100);
                assertThat(output.result().checks())
                        .hasSizeGreaterThan(12)
                        .noneMatch(check -> check.status() == Verdict.FAIL);
                assertThat(output.out()).contains("over HTTP", "journal_mode", "delete");
                assertThat(output.out() + output.err()).doesNotContain(Served.TOKEN);
            }
            assertThat(serverFolder.resolve("tpcc-nfs.db")).exists();
            assertThat(clientFolder).isDirectoryNotContaining("glob:**.db");
            server.signal("TERM");
            assertThat(server.await().assertCode(143).err()).doesNotContain("Exception", Served.TOKEN);
        }
    }
}
