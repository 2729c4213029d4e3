/** Counters of the server, the machine and this process, by interval and over the measured window. */
@NullMarked
package org.loombench.monitor;

import org.jspecify.annotations.NullMarked;
