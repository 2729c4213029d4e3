package org.loombench.result;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.loombench.stats.Histograms;

/** Reads a folder's intervals one at a time, each with its histograms, in constant memory. */
public final class IntervalReader implements AutoCloseable {
    /** The histogram log keeps times to the millisecond. */
    private static final double LOG_PRECISION_SECONDS = 0.001;

    private final BufferedReader csv;
    private final List<String> header;
    private final List<HistogramCursor> logs = new ArrayList<>();

    /** An interval, and the histograms of its measured transactions by {@link Tags tag}. */
    public record Entry(Interval interval, Map<String, Histogram> histograms) {}

    IntervalReader(Path folder, boolean withHistograms) throws IOException {
        csv = Files.newBufferedReader(folder.resolve(ResultFolder.INTERVALS));
        header = List.of(Objects.requireNonNullElse(csv.readLine(), "").split(",", -1));
        for (String name : List.of(ResultFolder.LATENCY, ResultFolder.PARTS)) {
            if (withHistograms && Files.exists(folder.resolve(name))) {
                logs.add(new HistogramCursor(folder.resolve(name)));
            }
        }
    }

    /** Returns the next interval, or null at the end. A last line that a kill cut short is the end. */
    public @Nullable Entry next() throws IOException {
        String line = csv.readLine();
        if (line == null) {
            return null;
        }
        Optional<Interval> interval = IntervalCsv.parse(header, line);
        if (interval.isEmpty()) {
            return endOrDamage(csv, ResultFolder.INTERVALS);
        }
        Map<String, Histogram> histograms = new LinkedHashMap<>();
        for (HistogramCursor log : logs) {
            log.takeUpTo(interval.get().startSeconds() + LOG_PRECISION_SECONDS, histograms);
        }
        return new Entry(interval.get(), histograms);
    }

    private static @Nullable Entry endOrDamage(BufferedReader reader, String file) throws IOException {
        if (reader.readLine() != null) {
            throw new IOException(file + " has a damaged line");
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        for (HistogramCursor log : logs) {
            log.reader.close();
        }
        csv.close();
    }

    /** Walks the lines {@code Tag=NAME,START,LENGTH,MAX,BASE64} of one log. */
    private static final class HistogramCursor {
        private final BufferedReader reader;
        private final String name;
        private @Nullable String line;

        HistogramCursor(Path file) throws IOException {
            reader = Files.newBufferedReader(file);
            name = String.valueOf(file.getFileName());
            line = reader.readLine();
        }

        void takeUpTo(double seconds, Map<String, Histogram> histograms) throws IOException {
            for (; line != null; line = reader.readLine()) {
                if (!line.startsWith("Tag=")) {
                    continue;
                }
                String[] cells = line.split(",", -1);
                try {
                    if (Double.parseDouble(cells[1]) > seconds) {
                        return;
                    }
                    ByteBuffer encoded = ByteBuffer.wrap(Base64.getDecoder().decode(cells[4]));
                    Histogram histogram = Histogram.decodeFromCompressedByteBuffer(encoded, 0);
                    Histograms.addAll(histograms, Map.of(cells[0].substring("Tag=".length()), histogram));
                } catch (RuntimeException | java.util.zip.DataFormatException cut) {
                    endOrDamage(reader, name);
                }
            }
        }
    }
}
