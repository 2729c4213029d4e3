package org.loombench.target;

/** The size that a config asks of a database's page cache. */
public sealed interface BufferPool {
    record Bytes(long bytes) implements BufferPool {}

    /** A share of the loaded database's size: 0.2 is 20%. */
    record Share(double share) implements BufferPool {}
}
