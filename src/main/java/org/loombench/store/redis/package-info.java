/** Redis, through Jedis. Only keys that start with {@code loombench:} are touched. */
@NullMarked
package org.loombench.store.redis;

import org.jspecify.annotations.NullMarked;
