/** How many inserts a second? Rows of a key, a timestamp and a name go into a table that starts empty. */
@NullMarked
package org.loombench.workload.inserts;

import org.jspecify.annotations.NullMarked;
