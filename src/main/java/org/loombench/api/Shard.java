package org.loombench.api;

/**
 * One process's part of a benchmark.
 *
 * @param index from 0
 * @param count how many processes there are
 */
public record Shard(int index, int count) {
    /** A benchmark in one process. */
    public static final Shard WHOLE = new Shard(0, 1);

    /** Refuses an index outside the count. */
    public Shard {
        if (index < 0 || index >= count) {
            throw new IllegalArgumentException("There is no shard " + index + " of " + count);
        }
    }

    /** Returns whether this shard does the work that happens once. */
    public boolean leads() {
        return index == 0;
    }

    /** Returns the first of this shard's items, when {@code total} items from 0 are split into even ranges. */
    public long first(long total) {
        return boundary(index, total);
    }

    /** Returns how many of {@code total} items are this shard's. */
    public long share(long total) {
        return boundary(index + 1, total) - first(total);
    }

    private long boundary(int shard, long total) {
        return total / count * shard + total % count * shard / count;
    }
}
