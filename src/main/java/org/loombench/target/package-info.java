/** A database as the layers above see it, whether it speaks SQL, keys and values, or HTTP. */
@NullMarked
package org.loombench.target;

import org.jspecify.annotations.NullMarked;
