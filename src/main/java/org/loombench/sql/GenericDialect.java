package org.loombench.sql;

import org.loombench.api.sql.Dialect;

/** Serves any driver that has no dialect, with the defaults alone. */
final class GenericDialect implements Dialect {
    @Override
    public String name() {
        return "generic";
    }

    @Override
    public boolean accepts(String url) {
        return true;
    }
}
