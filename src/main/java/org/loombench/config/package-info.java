/** Turns YAML and XML into validated records, with errors that name their place. */
@NullMarked
package org.loombench.config;

import org.jspecify.annotations.NullMarked;
