package org.loombench.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.loombench.target.DatabaseSpec;
import org.loombench.testing.TestDatabase;

/** Where a workload can run. */
public enum Backend {
    SQLITE,
    POSTGRES,
    MYSQL,
    MARIADB,
    /** Has no dialect of its own, so it goes through the generic one. */
    H2,
    REDIS,
    ROCKSDB;

    public static final List<Backend> SQL = List.of(SQLITE, POSTGRES, MYSQL, MARIADB, H2);

    public DatabaseSpec fresh(Path folder) {
        return switch (this) {
            case H2 -> DatabaseSpec.ofUrl("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
            case ROCKSDB -> DatabaseSpec.ofUrl("rocksdb:" + folder.resolve("rocks"));
            default -> TestDatabase.valueOf(name()).fresh();
        };
    }
}
