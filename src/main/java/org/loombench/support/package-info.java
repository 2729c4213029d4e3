/** Small things that every layer needs: the console, secrets, and text for people. */
@NullMarked
package org.loombench.support;

import org.jspecify.annotations.NullMarked;
