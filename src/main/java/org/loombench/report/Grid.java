package org.loombench.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A table of plain texts, which the console and the pages both show. */
final class Grid {
    enum Tone {
        PLAIN,
        BAD,
        MUTED
    }

    record Column(String title, boolean numeric) {}

    record Line(List<String> cells, Tone tone) {}

    /** Stands for a figure that was not measured. */
    static final String ABSENT = "-";

    private final List<Column> columns = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();

    /** Returns a grid of labels and values, with no header. */
    static Grid pairs() {
        return new Grid().texts("", "");
    }

    static Grid pairs(Map<String, String> values) {
        Grid grid = pairs();
        values.forEach(grid::add);
        return grid;
    }

    Grid texts(String... titles) {
        Arrays.stream(titles).forEach(title -> columns.add(new Column(title, false)));
        return this;
    }

    Grid numbers(String... titles) {
        Arrays.stream(titles).forEach(title -> columns.add(new Column(title, true)));
        return this;
    }

    void add(String... cells) {
        add(Tone.PLAIN, List.of(cells));
    }

    void add(Tone tone, List<String> cells) {
        if (cells.size() != columns.size()) {
            throw new IllegalArgumentException(cells + " does not fit " + columns);
        }
        lines.add(new Line(List.copyOf(cells), tone));
    }

    List<Column> columns() {
        return columns;
    }

    List<Line> lines() {
        return lines;
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    boolean hasHeader() {
        return columns.stream().anyMatch(column -> !column.title().isEmpty());
    }

    /** Returns this grid without the columns in which every cell is one of these. */
    Grid without(String... fillers) {
        List<String> empty = List.of(fillers);
        List<Integer> kept = IntStream.range(0, columns.size())
                .filter(i -> lines.stream()
                        .anyMatch(line -> !empty.contains(line.cells().get(i))))
                .boxed()
                .toList();
        Grid grid = new Grid();
        kept.forEach(i -> grid.columns.add(columns.get(i)));
        lines.forEach(line ->
                grid.add(line.tone(), kept.stream().map(line.cells()::get).toList()));
        return grid;
    }
}
