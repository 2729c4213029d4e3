/** Which store for my JSON documents? Writes each, reads each back and compares it, then deletes each. */
@NullMarked
package org.loombench.workload.keyvalue;

import org.jspecify.annotations.NullMarked;
