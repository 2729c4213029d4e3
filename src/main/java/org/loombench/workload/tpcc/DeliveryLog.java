package org.loombench.workload.tpcc;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.loombench.api.Outcome;

/** The result file of deferred Deliveries (2.7.2.2). Thread safe. */
final class DeliveryLog {
    static final String FILE = "deliveries.csv";
    private static final String HEADER = "queued,finished,warehouse,carrier,outcome,skipped"
            + IntStream.rangeClosed(1, Inputs.DISTRICTS)
                    .mapToObj(district -> ",district" + district)
                    .collect(Collectors.joining())
            + "\n";

    // A monitor would pin the virtual threads that wait for it on JDK 21.
    private final ReentrantLock lock = new ReentrantLock();
    private final Path folder;
    private final InstantSource clock;
    private @Nullable OutputStream file;
    private boolean closed;

    DeliveryLog(Path folder, InstantSource clock) {
        this.folder = folder;
        this.clock = clock;
    }

    Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }

    /** Appends a line, unbuffered so that it outlives a killed client. Returns false if it could not be written. */
    boolean write(Instant queued, Delivery input, Outcome outcome, List<Delivery.Order> delivered) {
        String[] orders = new String[Inputs.DISTRICTS];
        Arrays.fill(orders, "");
        delivered.forEach(order -> orders[order.district() - 1] = Integer.toString(order.order()));
        String skipped = outcome == Outcome.COMMITTED ? Integer.toString(Inputs.DISTRICTS - delivered.size()) : "";
        String line = queued + "," + now() + "," + input.warehouse() + "," + input.carrier() + ","
                + outcome.name().toLowerCase(Locale.ROOT).replace('_', '-') + "," + skipped + ","
                + String.join(",", orders) + "\n";
        lock.lock();
        try {
            if (closed) {
                return false;
            }
            if (file == null) {
                // Not a channel: an interrupted writer would close that for everyone.
                file = new FileOutputStream(folder.resolve(FILE).toFile(), true);
                line = HEADER + line;
            }
            file.write(line.getBytes(StandardCharsets.US_ASCII));
            return true;
        } catch (IOException e) {
            return false;
        } finally {
            lock.unlock();
        }
    }

    void close() {
        lock.lock();
        try {
            closed = true;
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // Every line has been written or counted as lost, and the run's results must still be saved.
        } finally {
            lock.unlock();
        }
    }
}
