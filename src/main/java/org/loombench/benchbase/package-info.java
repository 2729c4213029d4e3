/** Reads BenchBase's configs and writes its result files, so that its users need change only the jar's name. */
@NullMarked
package org.loombench.benchbase;

import org.jspecify.annotations.NullMarked;
