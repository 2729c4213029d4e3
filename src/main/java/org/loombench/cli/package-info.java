/** The commands and their exit codes. Nothing below this package exits. */
@NullMarked
package org.loombench.cli;

import org.jspecify.annotations.NullMarked;
