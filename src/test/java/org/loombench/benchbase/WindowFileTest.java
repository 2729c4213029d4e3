package org.loombench.benchbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.loombench.stats.Histograms;

class WindowFileTest {
    private static Map<String, Histogram> second(long count, long millis) {
        Histogram histogram = Histograms.create();
        histogram.recordValueWithCount(millis * 1_000_000, count);
        return Map.of("A", histogram, "A.service", histogram, "B", histogram);
    }

    private static List<List<Double>> rows(WindowFile file) {
        return file.finish()
                .lines()
                .skip(1)
                .map(line -> Stream.of(line.split(",")).map(Double::valueOf).toList())
                .toList();
    }

    @Test
    void mergesHistogramsAndDividesByTheTimeMeasured() {
        WindowFile file = new WindowFile(WindowFile.Layout.RESULTS, 2, List.of("A"));
        file.add(1.01, second(90, 1));
        file.add(0.99, second(10, 11));
        file.add(0.99, second(29, 4));
        file.add(0.01, second(1, 4));
        List<List<Double>> rows = rows(file);
        assertThat(rows).hasSize(2);
        assertThat(rows.getFirst().stream().mapToDouble(cell -> cell).toArray())
                .containsExactly(new double[] {0, 50, 2, 1, 1, 1, 1, 1, 11, 11, 11, 0.5}, within(0.02));
        assertThat(rows.getLast()).startsWith(2.0, 30.0);
    }

    @Test
    void anIntervalThatRanLongIsOneLineAtItsStart() {
        WindowFile file = new WindowFile(WindowFile.Layout.SAMPLES, 1, List.of("A"));
        file.add(2, second(10, 1));
        file.add(1, second(7, 1));
        assertThat(rows(file))
                .map(row -> row.subList(0, 3))
                .containsExactly(List.of(0.0, 10.0, 5.0), List.of(2.0, 7.0, 7.0));
    }

    @Test
    void aStalledSecondHasNoRequestsAndNoLatency() {
        WindowFile file = new WindowFile(WindowFile.Layout.SAMPLES, 1, List.of("A", "B"));
        file.add(1, second(5, 1));
        file.add(1, Map.of());
        List<List<Double>> rows = rows(file);
        assertThat(rows.getFirst()).startsWith(0.0, 10.0, 10.0);
        assertThat(rows.getLast()).startsWith(1.0, 0.0, 0.0, -1.0).endsWith(-1.0);
    }
}
