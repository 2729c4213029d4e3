/** Everything between a workload and JDBC that is the same for all dialects: connections, sessions and flights. */
@NullMarked
package org.loombench.sql;

import org.jspecify.annotations.NullMarked;
