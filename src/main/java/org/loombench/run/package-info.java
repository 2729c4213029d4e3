/** Wires one benchmark together: plug-ins, database, load, engine, checks and result. */
@NullMarked
package org.loombench.run;

import org.jspecify.annotations.NullMarked;
