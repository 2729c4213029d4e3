package org.loombench.run;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Keeps HotSpot's optimising compiler from inlining the driver into every transaction. Left alone it needs twice the CPU
 * to settle, and takes that from the server during the first minute of a run.
 */
final class Inlining {
    private static final Thread THREAD =
            Thread.ofPlatform().daemon().name("loombench-inlining").unstarted(Inlining::add);

    private Inlining() {}

    /** Adds the directives, once. It does so aside, because the way to the command takes a while to load. */
    static synchronized void limit() {
        if (THREAD.getState() == Thread.State.NEW) {
            THREAD.start();
        }
    }

    private static void add() {
        // The user's own directives win.
        if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.matches("-XX:Compile(rDirectivesFile|Command).*"))) {
            return;
        }
        try (InputStream directives =
                Objects.requireNonNull(Inlining.class.getResourceAsStream("compiler-directives.json"))) {
            // The command takes only a file.
            Path file = Files.createTempFile("loombench-", ".json");
            file.toFile().deleteOnExit();
            Files.write(file, directives.readAllBytes());
            command("compilerDirectivesAdd", '"' + file.toString() + '"');
            Files.delete(file);
        } catch (IOException | JMException | RuntimeException otherJvmOrExiting) {
            // The run is the same without them, and its result tells what the client cost.
        }
    }

    static String command(String name, String... arguments) throws JMException {
        return String.valueOf(ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        name,
                        new Object[] {arguments},
                        new String[] {String[].class.getName()}));
    }
}
