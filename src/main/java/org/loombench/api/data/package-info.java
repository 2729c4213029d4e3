/** Tables and the rows that a load fills them with. */
@NullMarked
package org.loombench.api.data;

import org.jspecify.annotations.NullMarked;
