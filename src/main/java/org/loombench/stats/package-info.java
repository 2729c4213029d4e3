/** Striped histograms and counts, swapped out an interval at a time. */
@NullMarked
package org.loombench.stats;

import org.jspecify.annotations.NullMarked;
