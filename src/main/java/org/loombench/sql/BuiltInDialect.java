package org.loombench.sql;

import org.loombench.api.sql.Dialect;
import org.loombench.support.Console;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Target;

/** A dialect that ships with Loombench, and so may do more than the plug-in interface allows. */
public interface BuiltInDialect extends Dialect {
    /** Opens a database, as {@link TargetProvider#connect} does. */
    Target connect(DatabaseSpec spec, ClassLoader plugins, Console console);
}
