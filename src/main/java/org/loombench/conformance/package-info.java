/** The suite behind {@code dialect-check}: what every dialect must get right before its numbers can be trusted. */
@NullMarked
package org.loombench.conformance;

import org.jspecify.annotations.NullMarked;
