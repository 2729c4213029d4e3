package org.loombench.api;

/**
 * A phase that a workload prescribes: so many transactions of one type.
 *
 * @param type the index of the type
 * @param operations how many, over all shards; each shard runs its {@link Shard#share}
 */
public record Step(int type, long operations) {}
