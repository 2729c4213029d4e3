/** Creates, fills, recognizes and drops a dataset's tables in a SQL database. */
@NullMarked
package org.loombench.load;

import org.jspecify.annotations.NullMarked;
