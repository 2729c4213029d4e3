/** SQL for workloads, written once as flights, and the dialects that carry it. */
@NullMarked
package org.loombench.api.sql;

import org.jspecify.annotations.NullMarked;
