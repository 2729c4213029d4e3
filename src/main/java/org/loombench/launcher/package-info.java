/** The jar's entry point, which moves to a newer Java when it is started on an old one. All but {@code LauncherWatch} is compiled for Java 8. */
@NullMarked
package org.loombench.launcher;

import org.jspecify.annotations.NullMarked;
