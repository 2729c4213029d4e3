package org.loombench.sql;

import org.loombench.load.Queries;

/** A session's own connection. */
record OwnLink(Link link) implements LinkSource {
    @Override
    public Link acquire(boolean writes) {
        return link;
    }

    @Override
    public void release(Link used, boolean usable) {}

    @Override
    public void abort() {
        Connector.abort(link.connection());
    }

    @Override
    public void close() {
        Queries.closeQuietly(link.connection());
    }
}
