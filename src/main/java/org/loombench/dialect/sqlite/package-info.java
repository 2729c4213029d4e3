/** SQLite, whose writers queue inside this process. */
@NullMarked
package org.loombench.dialect.sqlite;

import org.jspecify.annotations.NullMarked;
