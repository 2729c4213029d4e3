package org.loombench.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loombench.result.Json;
import org.loombench.support.Shutdown;
import org.loombench.testing.Cli;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;

/** Runs the generated scripts in Bash, with stand-ins for srun and java that write down their arguments. */
@Timeout(120)
class DeployTest {
    private static final String TITLE =
            "it's \"$(touch run)\" `touch run` %s \\ é😀\nEND_OF_CONFIG\n#SBATCH --x\n--- $${HOME}";
    private static final String PASSWORD = "written-out-for-deploy";

    @TempDir
    Path folder;

    private Path config;

    @BeforeEach
    void writeConfigAndStandIns() throws IOException {
        config = Files.writeString(folder.resolve("My $(odd) Bench.yaml"), """
                workload: tpcc
                scale: 3
                database:
                  url: [jdbc:postgresql://one.example/bench, 'jdbc:postgresql://two.example/bench?a=1&b=$2']
                  user: '010'
                  password: %s
                  settings: {synchronous_commit: off}
                terminals: 6
                phases: [{duration: 90s, rate: 0.005}, {duration: 2min, mix: {Payment: 1}}]
                """.formatted(PASSWORD));
        standIn("srun", "while [[ $1 == --* ]]; do shift; done; exec \"$@\"");
        standIn("java", "shift 2; (IFS='|'; echo \"$*\") >>calls; [[ $1 != \"$FAILING\" ]]");
    }

    private void standIn(String name, String body) throws IOException {
        Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
        Files.writeString(file, "#!/usr/bin/env bash\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Cli.Output deploy(String platform, Object... more) {
        List<String> image = platform.equals("kubernetes") ? List.of("--image", "example.com/loombench:1") : List.of();
        return Cli.run(Map.of(), new Shutdown(), "deploy", platform, config, "--shards", 2, image, List.of(more));
    }

    private Process bash(Path script, String... environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", script.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        folder.resolve("bin") + ":" + System.getenv("PATH"),
                        "LOOMBENCH_JAR",
                        config.toString(),
                        "SLURM_JOB_ID",
                        "7",
                        "LOOMBENCH_SHARD_COUNT",
                        "2",
                        "LOOMBENCH_RUN_ID",
                        "7"));
        Stream.of(environment)
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> builder.environment().put(pair[0], pair[1]));
        return builder.start();
    }

    private static String ended(Process process, int code) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(code);
        return output;
    }

    private Path batchScript(Object... more) throws IOException {
        return Files.writeString(
                folder.resolve("job.sh"), deploy("slurm", more).assertCode(0).out());
    }

    private static List<JsonNode> objects(String manifest) {
        List<JsonNode> objects = new ArrayList<>();
        new Load(LoadSettings.builder().build())
                .loadAllFromString(manifest)
                .forEach(object -> objects.add(Json.MAPPER.valueToTree(object)));
        return objects;
    }

    private Path podScript(Object... more) throws IOException {
        JsonNode files =
                objects(deploy("kubernetes", more).assertCode(0).out()).get(1).get("data");
        Files.writeString(
                folder.resolve("config.yaml"), files.get("config.yaml").asString());
        return Files.writeString(
                folder.resolve("pod.bash"), files.get("pod.bash").asString());
    }

    private List<String> calls() throws IOException {
        return Files.readAllLines(folder.resolve("calls"));
    }

    private List<String> commands() throws IOException {
        return calls().stream().map(call -> call.split("\\|", 2)[0]).toList();
    }

    private void assertSameConfig(Path travelled) {
        Map<String, String> environment = Map.of("LOOMBENCH_PASSWORD", PASSWORD);
        String original = Cli.run(
                        environment,
                        new Shutdown(),
                        "validate",
                        config,
                        Cli.set("title=" + TITLE, "database.password=${LOOMBENCH_PASSWORD}"))
                .assertCode(0)
                .out();
        assertThat(Cli.run(environment, new Shutdown(), "validate", travelled)
                        .assertCode(0)
                        .out())
                .isEqualTo(original);
        assertThat(folder.resolve("run")).doesNotExist();
    }

    @Test
    void slurmLoadsRunsAndMergesTheSameConfig() throws Exception {
        Path plugin = folder.resolve("it's $(touch run).jar");
        new java.util.jar.JarOutputStream(Files.newOutputStream(plugin), new java.util.jar.Manifest()).close();
        Path script = batchScript(Cli.set("title=" + TITLE), "--plugin", plugin);
        assertThat(Files.readString(script))
                .doesNotContain(PASSWORD, "threads", "\n#SBATCH --x")
                .contains("\n#SBATCH --ntasks=2\n")
                .matches("\\p{ASCII}*");
        assertThat(ended(bash(script), 1)).contains("LOOMBENCH_PASSWORD is not set");
        ended(bash(script, "LOOMBENCH_PASSWORD=x"), 0);
        assertThat(commands()).containsExactly("load", "run", "merge");
        assertThat(calls())
                .allMatch(call -> call.contains("|--plugin|" + plugin)
                        && !call.contains("--partial")
                        && !call.contains("--start-at"));
        assertSameConfig(folder.resolve("results/my-odd-bench-7/config.yaml"));
        assertThat(ended(bash(script, "LOOMBENCH_PASSWORD=x"), 1)).contains("never overwritten");
    }

    @Test
    void slurmStopsAfterAFailedLoadAndMergesWhatAFailedRunLeft() throws Exception {
        Path script = batchScript(Cli.set("database.password="));
        assertThat(ended(bash(script, "FAILING=load", "LOOMBENCH_OUT=a"), 1)).contains("The load failed");
        assertThat(commands()).containsExactly("load");
        assertThat(ended(bash(script, "FAILING=run", "LOOMBENCH_OUT=b c"), 1)).contains("A shard failed");
        assertThat(calls().getLast()).isEqualTo("merge|b c/shards|--out|b c/merged|--partial");
        ended(bash(script, "FAILING=merge", "LOOMBENCH_OUT=d"), 1);
    }

    @Test
    void theManifestIsAnIndexedJobWithASecretAndAVolume() {
        Cli.Output output = deploy("kubernetes", Cli.set("database.password=${PGPASSWORD}", "load.threads=1"))
                .assertCode(0);
        List<JsonNode> objects = objects(output.out());
        assertThat(objects)
                .extracting(object -> object.get("kind").asString())
                .containsExactly("PersistentVolumeClaim", "ConfigMap", "Job");
        assertThat(objects)
                .allMatch(object -> object.at("/metadata/name").asString().equals("loombench-my-odd-bench"));
        assertThat(objects.get(1).at("/data/config.yaml").asString()).contains("\"${PGPASSWORD}\"", "threads: 1");
        JsonNode job = objects.get(2).get("spec");
        assertThat(job.get("completionMode").asString()).isEqualTo("Indexed");
        assertThat(Stream.of("completions", "parallelism", "backoffLimit")
                        .map(key -> job.get(key).asInt()))
                .containsExactly(2, 2, 0);
        assertThat(job.at("/template/spec/containers/0/env/2/valueFrom/secretKeyRef/key")
                        .asString())
                .isEqualTo("PGPASSWORD");
        assertThat(output.err()).isEmpty();
    }

    @Test
    void podsLoadAndRunAndTheFirstMergesLast() throws Exception {
        Path script = podScript(Cli.set("title=" + TITLE));
        Process first = bash(script, "JOB_COMPLETION_INDEX=0");
        ended(bash(script, "JOB_COMPLETION_INDEX=1"), 0);
        ended(first, 0);
        assertThat(commands())
                .containsExactlyInAnyOrder("load", "load", "run", "run", "merge")
                .endsWith("merge");
        assertSameConfig(folder.resolve("config.yaml"));
    }

    @Test
    void aPodFailsWithItsShardOrNamesTheOneThatNeverCame() throws Exception {
        Path script = podScript();
        assertThat(ended(bash(script, "JOB_COMPLETION_INDEX=1", "LOOMBENCH_WAIT_SECONDS=0"), 1))
                .contains("Shard 0 had not started");
        assertThat(ended(bash(script, "JOB_COMPLETION_INDEX=0", "FAILING=run"), 1))
                .contains("Shard 0 failed");
        assertThat(calls().getLast()).startsWith("merge").endsWith("--partial");
    }

    @Test
    void aPodPassesSigtermOn() throws Exception {
        standIn("java", "trap 'echo saved; exit 143' TERM; echo ready; for _ in {1..600}; do sleep 0.1; done");
        Process pod = bash(podScript(), "JOB_COMPLETION_INDEX=0", "LOOMBENCH_SHARD_COUNT=1");
        assertThat(new String(pod.getInputStream().readNBytes(17), StandardCharsets.UTF_8))
                .isEqualTo("== Loading\nready\n");
        pod.toHandle().destroy();
        assertThat(ended(pod, 143)).isEqualTo("saved\n");
    }

    @Test
    void aStoreWithoutTablesGetsOneStartTime() throws Exception {
        Files.writeString(config, "{workload: ycsb, terminals: 2, database: {url: 'redis://store.example:6379'}}");
        ended(bash(batchScript()), 0);
        assertThat(Instant.parse(calls().get(1).replaceFirst(".*\\|--start-at\\|", "")))
                .isAfter(Instant.now());
        Files.delete(folder.resolve("calls"));
        Path script = podScript();
        Process second = bash(script, "JOB_COMPLETION_INDEX=1");
        ended(bash(script, "JOB_COMPLETION_INDEX=0"), 0);
        ended(second, 0);
        assertThat(calls().stream().filter(call -> call.startsWith("run")).distinct())
                .singleElement()
                .asString()
                .contains("--start-at");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            database.url=jdbc:sqlite:a.db                            | embedded store
            database.url=jdbc:sqlite:file:///a.db                    | embedded store
            database.url=jdbc:h2:./a                                 | embedded store
            database.url=rocksdb:folder                              | embedded store
            database.server=postgres                                 | private server
            repeats=2                                                | A sweep cannot be deployed
            sweep.terminals=[2, 4]                                   | A sweep cannot be deployed
            terminals=1                                              | cannot be split over 2 shards
            database.url=jdbc:mysql://one.example/a?password=in-url  | has a secret written out
            database.user=${WHO}                                     | WHO is not set
            """)
    void whatCannotBeShardedIsRefused(String setting, String reason) {
        for (String platform : List.of("slurm", "kubernetes")) {
            Cli.Output output = deploy(platform, Cli.set(setting)).assertCode(2);
            assertThat(output.err()).contains(reason).doesNotContain("in-url");
            assertThat(output.out()).isEmpty();
        }
    }

    @Test
    void badArgumentsAreRefused() {
        assertThat(deploy("slurn").assertCode(2).err()).contains("Did you mean 'slurm'?");
        assertThat(Cli.run("deploy", "slurm", config, "--shards", 0)
                        .assertCode(2)
                        .err())
                .contains("--shards");
        assertThat(Cli.run("deploy", "kubernetes", config, "--shards", 2)
                        .assertCode(2)
                        .err())
                .contains("needs --image");
        assertThat(Cli.run("deploy", "kubernetes", config, "--shards", 2, "--image", "a\nb: c")
                        .assertCode(2)
                        .err())
                .contains("not an image's name");
    }

    @Test
    void whatWillNotWorkElsewhereDrawsAWarning() throws IOException {
        Path file = Files.writeString(folder.resolve("after.sql"), "ANALYZE;");
        assertThat(deploy("slurm", Cli.set("database.url=jdbc:postgresql://localhost/bench", "load.afterFile=" + file))
                        .assertCode(0)
                        .err())
                .contains("loopback", file + " does not travel", "The password was left out");
    }
}
