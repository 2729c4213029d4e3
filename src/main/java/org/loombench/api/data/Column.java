package org.loombench.api.data;

/**
 * A column of a table.
 *
 * @param name its name
 * @param type its type
 * @param size the length of a text, or the digits of a decimal; otherwise 0
 * @param scale the digits after a decimal's point; otherwise 0
 * @param nullable whether it may be null
 */
public record Column(String name, ColumnType type, int size, int scale, boolean nullable) {
    /** Makes a column of a type that has no size. */
    public static Column of(String name, ColumnType type) {
        return new Column(name, type, 0, 0, false);
    }

    /** Makes a column of text of a fixed length. */
    public static Column fixedText(String name, int length) {
        return new Column(name, ColumnType.FIXED_TEXT, length, 0, false);
    }

    /** Makes a column of text up to a length. */
    public static Column text(String name, int maximumLength) {
        return new Column(name, ColumnType.TEXT, maximumLength, 0, false);
    }

    /** Makes a column of exact numbers, of up to 18 digits. */
    public static Column decimal(String name, int digits, int scale) {
        return new Column(name, ColumnType.DECIMAL, digits, scale, false);
    }

    /** Returns this column, with nulls allowed. */
    public Column orNull() {
        return new Column(name, type, size, scale, true);
    }
}
