/** What key-value stores share: loading a dataset into keys and values. */
@NullMarked
package org.loombench.store;

import org.jspecify.annotations.NullMarked;
