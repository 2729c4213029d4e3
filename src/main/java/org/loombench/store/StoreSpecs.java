package org.loombench.store;

import org.loombench.api.ConfigException;
import org.loombench.target.DatabaseSpec;

/** Checks a {@code database} section for a key-value store. */
public final class StoreSpecs {
    private StoreSpecs() {}

    /** Returns the only URL, and refuses the keys that the store would have to ignore. */
    public static String onlyUrl(DatabaseSpec spec, String store) {
        if (spec.urls().size() != 1) {
            throw new ConfigException("database.url: each " + store + " holds keys of its own, so give one URL.");
        }
        if (spec.sessions().isolation().isPresent()) {
            throw new ConfigException("database.isolation: " + store + " has no isolation levels. Remove the key.");
        }
        if (!spec.sessions().setUp().isEmpty()) {
            throw new ConfigException("database: " + store + " runs no SQL. Remove the statements for each session.");
        }
        return spec.urls().getFirst();
    }
}
