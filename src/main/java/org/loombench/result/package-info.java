/** The saved form of a run. Reports and merges read nothing else. */
@NullMarked
package org.loombench.result;

import org.jspecify.annotations.NullMarked;
