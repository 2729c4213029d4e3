package org.loombench.conformance;

import java.util.List;
import java.util.function.Function;
import org.loombench.api.Check;
import org.loombench.support.Console;
import org.loombench.support.Shutdown;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Target;

/** Examines a database and its dialect, in tables of its own that it removes again. */
public final class Conformance {
    private Conformance() {}

    /**
     * Returns a check for each thing examined. One that fails says what to fix.
     *
     * @param connector opens the database at other isolation levels, and the reference
     */
    public static List<Check> run(
            Target target,
            DatabaseSpec spec,
            Function<DatabaseSpec, Target> connector,
            Console console,
            Shutdown shutdown) {
        Exam exam = new Exam(target, console, shutdown);
        new ValueChecks(exam).run();
        new BulkChecks(exam).run();
        exam.withTables(Accounts.TABLES, "accounts", () -> {
            new TransactionChecks(exam).run();
            new ConflictChecks(exam, spec, connector).run();
        });
        new TpccChecks(exam, connector).run();
        return exam.checks();
    }
}
