/** Splits a benchmark over processes that somebody else starts, keeps them in step, and merges their results. */
@NullMarked
package org.loombench.shard;

import org.jspecify.annotations.NullMarked;
