/** The user's own SQL transactions, from the config. Values are always bound, never spliced into the text. */
@NullMarked
package org.loombench.workload.script;

import org.jspecify.annotations.NullMarked;
