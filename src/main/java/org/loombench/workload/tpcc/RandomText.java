package org.loombench.workload.tpcc;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.loombench.api.data.RowSink;

/** Writes random text cells (4.3.2) through one buffer. */
final class RandomText {
    private static final byte[] SYMBOLS = ascii("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    private static final byte[] ORIGINAL = ascii("ORIGINAL");
    private static final int LETTERS = 52;
    private static final int DIGITS = 10;
    // Eight symbols use 48 of a long's 64 bits, which leaves the last as uniform as the first.
    private static final int SYMBOLS_PER_DRAW = 8;

    private final byte[] buffer = new byte[500 + SYMBOLS_PER_DRAW];
    private final RandomGenerator random;
    private final RowSink sink;

    RandomText(RandomGenerator random, RowSink sink) {
        this.random = random;
        this.sink = sink;
    }

    static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    void alphanumeric(int shortest, int longest) {
        sink.text(buffer, 0, draw(random.nextInt(shortest, longest + 1), 0, SYMBOLS.length));
    }

    void letters(int length) {
        sink.text(buffer, 0, draw(length, 0, LETTERS));
    }

    void digits(int length) {
        sink.text(buffer, 0, draw(length, LETTERS, DIGITS));
    }

    void brand(boolean original) {
        int length = draw(random.nextInt(26, 51), 0, SYMBOLS.length);
        if (original) {
            System.arraycopy(ORIGINAL, 0, buffer, random.nextInt(length - ORIGINAL.length + 1), ORIGINAL.length);
        }
        sink.text(buffer, 0, length);
    }

    /** Writes two streets, a city, a state and a zip code. */
    void address() {
        alphanumeric(10, 20);
        alphanumeric(10, 20);
        alphanumeric(10, 20);
        letters(2);
        draw(4, LETTERS, DIGITS);
        Arrays.fill(buffer, 4, 9, (byte) '1');
        sink.text(buffer, 0, 9);
    }

    /** Reads each random long as a fraction, and takes its first digits in base {@code symbols}. */
    private int draw(int length, int firstSymbol, int symbols) {
        for (int start = 0; start < length; start += SYMBOLS_PER_DRAW) {
            long fraction = random.nextLong() >>> 6;
            for (int i = 0; i < SYMBOLS_PER_DRAW; i++) {
                fraction *= symbols;
                buffer[start + i] = SYMBOLS[firstSymbol + (int) (fraction >>> 58)];
                fraction &= -1L >>> 6;
            }
        }
        return length;
    }
}
