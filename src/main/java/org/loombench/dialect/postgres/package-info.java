/** PostgreSQL, and servers that speak its protocol. */
@NullMarked
package org.loombench.dialect.postgres;

import org.jspecify.annotations.NullMarked;
