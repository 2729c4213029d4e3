package org.loombench.run;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/**
 * Keeps HotSpot's optimising compiler from inlining the driver into every transaction. Left alone it needs twice the CPU
 * to settle, and takes that from the server during the first minute of a run.
 */
final class Inlining {
    private static final AtomicBoolean LIMITED = new AtomicBoolean();

    private Inlining() {}

    /** Adds the directives, once. They yield to the user's own. */
    static void limit() {
        if (LIMITED.getAndSet(true)
                || ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .anyMatch(option -> option.matches("-XX:Compile(rDirectivesFile|Command).*"))) {
            return;
        }
        try (InputStream directives =
                Objects.requireNonNull(Inlining.class.getResourceAsStream("compiler-directives.json"))) {
            // The command takes only a file.
            Path file = Files.createTempFile("loombench-", ".json");
            try {
                Files.write(file, directives.readAllBytes());
                command("compilerDirectivesAdd", '"' + file.toString() + '"');
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JMException | JMRuntimeException otherJvm) {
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
