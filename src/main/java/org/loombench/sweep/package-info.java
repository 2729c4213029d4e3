/** Repeats a benchmark over the values of config keys, each time from the same data. */
@NullMarked
package org.loombench.sweep;

import org.jspecify.annotations.NullMarked;
