package org.loombench.load;

import java.sql.SQLException;
import java.util.function.Predicate;
import org.loombench.api.sql.BulkLoader;

/**
 * One way to send rows.
 *
 * @param wholeTable whether it needs all of a table's chunks in one transaction
 * @param refused whether an error means that the server does not offer it, so that the next is tried
 */
public record BulkPath(String name, BulkLoader loader, boolean wholeTable, Predicate<SQLException> refused) {
    /** Makes a path that has no fallback. */
    public BulkPath(String name, BulkLoader loader) {
        this(name, loader, false, error -> false);
    }
}
