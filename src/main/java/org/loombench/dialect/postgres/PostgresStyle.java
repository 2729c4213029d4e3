package org.loombench.dialect.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.loombench.api.data.Column;
import org.loombench.api.data.ColumnType;
import org.loombench.api.data.Table;
import org.loombench.api.sql.Dialect;
import org.loombench.load.Queries;
import org.loombench.load.SchemaStyle;

/** PostgreSQL's DDL. */
final class PostgresStyle extends SchemaStyle {
    private static final String LOCK_KEY = "(1819242349, hashtext(coalesce(current_schema(), '')))";

    /** With fewer, the second ANALYZE would cost more than it saves. */
    private static final int MANY_TEXTS = 4;

    private final boolean heap;
    private final boolean collates;

    /**
     * @param heap whether rows lie apart from their primary key. Where they lie in it, a late key rewrites the table.
     * @param collates whether the server has the collation "C"
     */
    PostgresStyle(Dialect dialect, boolean heap, boolean collates) {
        super(dialect);
        this.heap = heap;
        this.collates = collates;
    }

    @Override
    protected boolean primaryKeysLast() {
        return heap;
    }

    @Override
    protected boolean transactionalDdl() {
        return heap;
    }

    @Override
    protected boolean validatesApart() {
        return heap;
    }

    /** Texts sort by code point, as on the other databases, whatever the server's locale. */
    @Override
    protected String columnType(Column column) {
        return super.columnType(column) + (isText(column) && collates ? " COLLATE \"C\"" : "");
    }

    /**
     * VACUUM spares the first run the writing of hint bits and the visibility map. It skips frozen pages. Most of
     * ANALYZE's time would go to sorting texts that no key holds, so those get a tenth of the usual sample.
     */
    @Override
    protected List<String> statistics(Table table) {
        String name = table.name();
        if (!heap) {
            return List.of("ANALYZE " + name);
        }
        Set<String> keys = new HashSet<>(table.primaryKey());
        table.indexes().forEach(index -> keys.addAll(index.columns()));
        table.foreignKeys().forEach(key -> keys.addAll(key.columns()));
        List<String> searched = table.columns().stream()
                .filter(column -> !isText(column) || keys.contains(column.name()))
                .map(Column::name)
                .toList();
        if (searched.isEmpty() || table.columns().size() - searched.size() < MANY_TEXTS) {
            return List.of("VACUUM (ANALYZE) " + name);
        }
        return List.of(
                // Without a list of columns, or autovacuum would take the table for not analysed.
                "SELECT set_config('default_statistics_target', '10', true); ANALYZE " + name,
                "VACUUM (ANALYZE) " + name + " (" + String.join(", ", searched) + ")");
    }

    /** Without them the planner guesses, and keeps its plans until autovacuum comes by. */
    @Override
    protected Optional<String> missingStatistics(Connection connection, Table table) throws SQLException {
        if (!heap) {
            return Optional.empty();
        }
        String unanalysed = """
                SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                WHERE c.oid = '%1$s'::regclass AND relkind = 'r' AND EXISTS (SELECT FROM %1$s)
                  AND NOT EXISTS (SELECT FROM pg_stats WHERE schemaname = nspname AND tablename = relname)""".formatted(table.name());
        return Queries.probe(connection, unanalysed).map(unused -> "ANALYZE " + table.name());
    }

    private static boolean isText(Column column) {
        return column.type() == ColumnType.TEXT || column.type() == ColumnType.FIXED_TEXT;
    }

    @Override
    protected Optional<AutoCloseable> tryLock(Connection connection) throws SQLException {
        Optional<String> locked = Queries.probe(connection, "SELECT pg_try_advisory_lock" + LOCK_KEY + "::text");
        if (locked.isEmpty()) {
            return super.tryLock(connection);
        }
        return locked.get().equals("true")
                ? Optional.of(() -> Queries.execute(connection, "SELECT pg_advisory_unlock" + LOCK_KEY))
                : Optional.empty();
    }
}
