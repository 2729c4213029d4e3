/** MySQL and MariaDB, both through Connector/J. */
@NullMarked
package org.loombench.dialect.mysql;

import org.jspecify.annotations.NullMarked;
