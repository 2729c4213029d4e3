package org.loombench.workload.tpcc;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.loombench.api.data.RowSink;

/** The thousand last names (4.3.2.3). */
final class LastNames {
    private static final String[] SYLLABLES = {
        "BAR", "OUGHT", "ABLE", "PRI", "PRES", "ESE", "ANTI", "CALLY", "ATION", "EING"
    };
    private static final String[] NAMES = IntStream.range(0, 1000)
            .mapToObj(number -> SYLLABLES[number / 100] + SYLLABLES[number / 10 % 10] + SYLLABLES[number % 10])
            .toArray(String[]::new);
    private static final byte[][] BYTES = Arrays.stream(NAMES)
            .map(name -> name.getBytes(StandardCharsets.US_ASCII))
            .toArray(byte[][]::new);

    private LastNames() {}

    static String of(int number) {
        return NAMES[number];
    }

    static void write(int number, RowSink sink) {
        sink.text(BYTES[number], 0, BYTES[number].length);
    }
}
