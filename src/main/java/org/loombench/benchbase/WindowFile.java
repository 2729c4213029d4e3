package org.loombench.benchbase;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.loombench.stats.Histograms;

/** A CSV file with a line for each window of measured time, written as the intervals pass. */
final class WindowFile {
    private static final String TIME = "Time (seconds)";
    private static final String THROUGHPUT = "Throughput (requests/second)";
    private static final List<Statistic> AVERAGE_FIRST = Stream.concat(
                    Stream.of(Statistic.AVERAGE), Stream.of(Statistic.values()))
            .distinct()
            .toList();

    /** A shorter remainder joins the window before it, because its own rate would be noise. */
    private static final double SHORTEST_SECONDS = 0.1;

    enum Layout {
        RESULTS,
        SAMPLES
    }

    private final Layout layout;
    private final int windowSeconds;
    private final List<String> types;
    private final StringBuilder text = new StringBuilder();
    private final Histogram latencies = Histograms.create();
    private double elapsedSeconds;
    private double seconds;
    private long window;

    WindowFile(Layout layout, int windowSeconds, List<String> types) {
        this.layout = layout;
        this.windowSeconds = windowSeconds;
        this.types = types;
        List<String> header = new ArrayList<>();
        if (layout == Layout.RESULTS) {
            header.addAll(List.of(TIME, THROUGHPUT));
            AVERAGE_FIRST.forEach(statistic -> header.add(statistic.heading("millisecond")));
            header.add("tp (req/s) scaled");
        } else {
            header.addAll(List.of(TIME, "Requests", THROUGHPUT));
            Stream.of(Statistic.values()).forEach(statistic -> header.add(statistic.heading("microseconds")));
        }
        text.append(String.join(",", header)).append('\n');
    }

    /** Takes a measured interval. It counts for the window of the second in which it nominally began. */
    void add(double intervalSeconds, Map<String, Histogram> histograms) {
        long own = (long) ((elapsedSeconds + Math.min(intervalSeconds, 1) / 2) / windowSeconds);
        if (own != window && intervalSeconds >= SHORTEST_SECONDS) {
            endWindow();
            window = own;
        }
        elapsedSeconds += intervalSeconds;
        seconds += intervalSeconds;
        types.stream().map(histograms::get).filter(Objects::nonNull).forEach(latencies::add);
    }

    String finish() {
        endWindow();
        return text.toString();
    }

    private void endWindow() {
        if (seconds == 0) {
            return;
        }
        List<String> cells = new ArrayList<>(List.of(String.valueOf(window * windowSeconds)));
        String throughput = decimal(latencies.getTotalCount() / seconds);
        if (layout == Layout.RESULTS) {
            cells.add(throughput);
            AVERAGE_FIRST.forEach(statistic -> cells.add(decimal(statistic.micros(latencies) / 1000)));
            cells.add(decimal(1000 / Statistic.AVERAGE.micros(latencies)));
        } else {
            cells.addAll(List.of(String.valueOf(latencies.getTotalCount()), throughput));
            Stream.of(Statistic.values())
                    .forEach(statistic -> cells.add(String.valueOf((long) statistic.micros(latencies))));
        }
        text.append(String.join(",", cells)).append('\n');
        latencies.reset();
        seconds = 0;
    }

    private static String decimal(double value) {
        return String.format(Locale.ROOT, "%.3f", value);
    }
}
