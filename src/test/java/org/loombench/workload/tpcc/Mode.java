package org.loombench.workload.tpcc;

import java.util.Optional;
import java.util.UUID;
import org.loombench.target.DatabaseSpec;
import org.loombench.testing.TestDatabase;

/** Every way in which the transactions can reach a database. */
enum Mode {
    SQLITE(TestDatabase.SQLITE, false, false),
    SQLITE_SPLIT(TestDatabase.SQLITE, false, true),
    GENERIC_H2(null, false, false),
    POSTGRES(TestDatabase.POSTGRES, false, false),
    POSTGRES_SPLIT(TestDatabase.POSTGRES, false, true),
    POSTGRES_PROCEDURES(TestDatabase.POSTGRES, true, false),
    POSTGRES_PROCEDURES_SPLIT(TestDatabase.POSTGRES, true, true),
    MYSQL(TestDatabase.MYSQL, false, false),
    MYSQL_SPLIT(TestDatabase.MYSQL, false, true),
    MYSQL_PROCEDURES(TestDatabase.MYSQL, true, false),
    MYSQL_PROCEDURES_SPLIT(TestDatabase.MYSQL, true, true),
    MARIADB(TestDatabase.MARIADB, false, false),
    MARIADB_PROCEDURES(TestDatabase.MARIADB, true, false);

    final boolean procedures;
    private final TestDatabase database;
    private final boolean split;

    Mode(TestDatabase database, boolean procedures, boolean split) {
        this.database = database;
        this.procedures = procedures;
        this.split = split;
    }

    DatabaseSpec fresh() {
        DatabaseSpec spec =
                database == null ? DatabaseSpec.ofUrl("jdbc:h2:mem:" + UUID.randomUUID()) : database.fresh();
        return spec.withSessions(Optional.empty(), split, true);
    }
}
