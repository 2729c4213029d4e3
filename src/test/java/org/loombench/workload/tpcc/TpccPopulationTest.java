package org.loombench.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.loombench.api.data.Dataset;
import org.loombench.api.data.LoadStamp;
import org.loombench.api.data.RowSink;
import org.loombench.api.data.Table;

/** The rules of 4.3.3.1, at full size. */
class TpccPopulationTest {
    private static final LoadStamp STAMP = new LoadStamp(3, Loaded.NOW, false);
    private static final Dataset DATASET = new TpccDataset(new Population(1, 1), "");
    private static final Map<String, Integer> ROWS = new HashMap<>();
    /** The numbers of each column, or its texts' lengths. */
    private static final Map<String, LongSummaryStatistics> RANGES = new HashMap<>();

    private static final Map<String, BitSet> SYMBOLS = new HashMap<>();
    private static final Map<String, Integer> MARKED = new HashMap<>();
    private static final Set<List<Object>> ORDERING_CUSTOMERS = new HashSet<>();
    private static final Map<List<Object>, Long> LINES_DUE = new HashMap<>();

    @BeforeAll
    static void fill() {
        for (Table table : DATASET.tables()) {
            for (long chunk = 0; chunk < DATASET.chunks(table); chunk++) {
                DATASET.fill(
                        table, chunk, STAMP, new SplittableRandom(chunk), new Sink(cells -> inspect(table, cells)));
            }
        }
    }

    private static void inspect(Table table, List<Object> cells) {
        ROWS.merge(table.name(), 1, Integer::sum);
        assertThat(cells.size()).isEqualTo(table.columns().size());
        for (int i = 0; i < cells.size(); i++) {
            String column = table.columns().get(i).name();
            LongSummaryStatistics range = RANGES.computeIfAbsent(column, key -> new LongSummaryStatistics());
            if (cells.get(i) instanceof Long number) {
                range.accept(number);
            } else if (cells.get(i) instanceof String text) {
                range.accept(text.length());
                if (range.getCount() < 5000) {
                    text.chars().forEach(SYMBOLS.computeIfAbsent(column, key -> new BitSet())::set);
                }
                if (text.equals("BC") || text.contains("ORIGINAL") || text.endsWith("11111")) {
                    MARKED.merge(column, 1, Integer::sum);
                }
            }
        }
        switch (table.name()) {
            case "customer" -> {
                if ((Long) cells.get(2) <= 1000) {
                    assertThat(cells.get(5)).isEqualTo(LastNames.of(((Long) cells.get(2)).intValue() - 1));
                }
            }
            case "oorder" -> {
                assertThat(cells.get(4) == null).isEqualTo((Long) cells.get(2) >= 2101);
                ORDERING_CUSTOMERS.add(List.of(cells.get(1), cells.get(3)));
                LINES_DUE.put(List.of(cells.get(1), cells.get(2)), (Long) cells.get(5));
            }
            case "order_line" -> {
                boolean undelivered = (Long) cells.get(2) >= 2101;
                assertThat((cells.get(5) == null) == undelivered && ((Long) cells.get(6) > 0) == undelivered)
                        .isTrue();
                LINES_DUE.merge(List.of(cells.get(1), cells.get(2)), -1L, Long::sum);
            }
            default -> {}
        }
    }

    @Test
    void tablesHaveTheirRows() {
        assertThat(ROWS)
                .containsAllEntriesOf(Map.of(
                        "warehouse",
                        1,
                        "district",
                        10,
                        "item",
                        100_000,
                        "stock",
                        100_000,
                        "customer",
                        30_000,
                        "history",
                        30_000,
                        "oorder",
                        30_000,
                        "new_order",
                        9000));
        assertThat(ROWS.get("order_line")).isBetween(297_000, 303_000);
        assertThat(ORDERING_CUSTOMERS.size()).isEqualTo(30_000);
        assertThat(new HashSet<>(LINES_DUE.values())).containsExactly(0L);
        assertThat(MARKED)
                .containsAllEntriesOf(Map.of("c_credit", 3000, "i_data", 10_000, "s_data", 10_000, "c_zip", 30_000));
        assertThat(List.of(LastNames.of(7), LastNames.of(371), LastNames.of(999)))
                .containsExactly("BARBARCALLY", "PRICALLYOUGHT", "EINGEINGEING");
    }

    @ParameterizedTest
    @CsvSource({
        "i_id, 1, 100000",
        "i_im_id, 1, 10000",
        "i_name, 14, 24",
        "i_price, 100, 10000",
        "i_data s_data, 26, 50",
        "w_ytd, 30000000, 30000000",
        "d_ytd, 3000000, 3000000",
        "d_next_o_id, 3001, 3001",
        "s_quantity, 10, 100",
        "s_dist_01 s_dist_10 ol_dist_info, 24, 24",
        "s_ytd s_order_cnt s_remote_cnt c_delivery_cnt, 0, 0",
        "c_id o_c_id h_c_id o_id, 1, 3000",
        "c_first, 8, 16",
        "c_street_1 c_street_2 c_city, 10, 20",
        "c_state c_middle, 2, 2",
        "c_zip w_zip d_zip, 9, 9",
        "c_phone, 16, 16",
        "c_credit_lim, 5000000, 5000000",
        "c_discount, 0, 5000",
        "c_balance, -1000, -1000",
        "c_ytd_payment h_amount, 1000, 1000",
        "c_payment_cnt o_all_local ol_supply_w_id, 1, 1",
        "c_data, 300, 500",
        "h_data, 12, 24",
        "o_carrier_id d_id h_d_id, 1, 10",
        "o_ol_cnt, 5, 15",
        "ol_number, 1, 15",
        "ol_i_id, 1, 100000",
        "ol_quantity, 5, 5",
        "ol_amount, 0, 999999",
        "no_o_id, 2101, 3000"
    })
    void valuesFillTheirRanges(String columns, long least, long most) {
        long slack = (most - least) / 2000;
        for (String column : columns.split(" ", -1)) {
            assertThat(RANGES.get(column).getMin()).as(column).isBetween(least, least + slack);
            assertThat(RANGES.get(column).getMax()).as(column).isBetween(most - slack, most);
        }
    }

    @Test
    void textsUseTheirWholeAlphabets() {
        Function<String, String> symbols = column ->
                SYMBOLS.get(column).stream().mapToObj(Character::toString).collect(Collectors.joining());
        assertThat(symbols.apply("c_data")).matches("[0-9A-Za-z]{62}");
        assertThat(symbols.apply("s_dist_05")).matches("[A-Za-z]{52}");
        assertThat(symbols.apply("c_phone")).isEqualTo("0123456789");
        assertThat(RANGES.get("d_tax").getMax()).isBetween(1000L, 2000L);
    }

    @Test
    void aChunkAllocatesNothingPerCell() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        RowSink nowhere = new Sink(null);
        for (Table table : DATASET.tables()) {
            long before = threads.getCurrentThreadAllocatedBytes();
            DATASET.fill(table, 0, STAMP, new SplittableRandom(1), nowhere);
            // Only the orders need more than a buffer: a permutation for each district.
            assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                    .as(table.name())
                    .isLessThan(table.name().equals("oorder") ? 200_000 : 20_000);
        }
    }

    /** Hands each row to a consumer, or keeps nothing if there is none. */
    private static final class Sink implements RowSink {
        private final Consumer<List<Object>> rows;
        private final List<Object> cells = new ArrayList<>();

        Sink(Consumer<List<Object>> rows) {
            this.rows = rows;
        }

        @Override
        public RowSink whole(long value) {
            return rows == null ? this : add(value);
        }

        @Override
        public RowSink decimal(long unscaled) {
            return whole(unscaled);
        }

        @Override
        public RowSink text(byte[] utf8, int offset, int length) {
            return rows == null ? this : add(new String(utf8, offset, length, StandardCharsets.UTF_8));
        }

        @Override
        public RowSink timestamp(long epochMillis) {
            return whole(epochMillis);
        }

        @Override
        public RowSink uuid(long highBits, long lowBits) {
            throw new AssertionError("TPC-C has no UUID");
        }

        @Override
        public RowSink none() {
            return rows == null ? this : add(null);
        }

        private RowSink add(Object cell) {
            cells.add(cell);
            return this;
        }

        @Override
        public void endRow() {
            if (rows != null) {
                rows.accept(cells);
                cells.clear();
            }
        }
    }
}
