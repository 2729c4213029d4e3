/** What people read about a result: console summaries, pages and comparisons, made from saved files alone. */
@NullMarked
package org.loombench.report;

import org.jspecify.annotations.NullMarked;
