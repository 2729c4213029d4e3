/** Drives terminals against a pool of ports: pacing, retries and accounting. It knows no SQL. */
@NullMarked
package org.loombench.engine;

import org.jspecify.annotations.NullMarked;
