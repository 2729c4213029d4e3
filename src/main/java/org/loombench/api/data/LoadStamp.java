package org.loombench.api.data;

import java.time.Instant;

/**
 * What is stored with a load, so that a resumed load, other shards and later runs agree with it.
 *
 * @param salt a random number, from which facts that two tables share are derived; 0 if {@code foreign}
 * @param time the date that first rows carry
 * @param foreign whether another tool loaded the tables
 */
public record LoadStamp(long salt, Instant time, boolean foreign) {}
