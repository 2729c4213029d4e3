package org.loombench.load;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.loombench.api.data.Column;
import org.loombench.api.data.Table;

/** What the connection's schema holds, as JDBC describes it. */
final class Catalog {
    private final Connection connection;
    private final @Nullable String catalog;
    private final @Nullable String schema;

    Catalog(Connection connection) throws SQLException {
        this.connection = connection;
        this.catalog = connection.getCatalog();
        this.schema = schemaOf(connection);
    }

    private static @Nullable String schemaOf(Connection connection) throws SQLException {
        try {
            return connection.getSchema();
        } catch (SQLFeatureNotSupportedException | AbstractMethodError e) {
            return null;
        }
    }

    static Map<String, String> remarks(Connection connection) throws SQLException {
        Map<String, String> remarks = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        remarks.putAll(new Catalog(connection).listTables());
        return remarks;
    }

    /** Returns each table's remark, by its exact name. */
    private Map<String, String> listTables() throws SQLException {
        Map<String, String> tables = new HashMap<>();
        try (ResultSet rows = connection.getMetaData().getTables(catalog, schema, "%", null)) {
            while (rows.next()) {
                // The arguments are patterns, in which an underscore matches anything.
                if (matches(catalog, rows.getString("TABLE_CAT")) && matches(schema, rows.getString("TABLE_SCHEM"))) {
                    tables.put(rows.getString("TABLE_NAME"), Objects.requireNonNullElse(rows.getString("REMARKS"), ""));
                }
            }
        }
        return tables;
    }

    private static boolean matches(@Nullable String wanted, @Nullable String found) {
        return wanted == null || found == null || wanted.equalsIgnoreCase(found);
    }

    /** Returns those of the names that reach a table when they are written without quotes. */
    Set<String> existing(Collection<String> names) throws SQLException {
        Set<String> listed = listTables().keySet();
        Set<String> existing = new LinkedHashSet<>();
        for (String name : names) {
            if (listed.contains(stored(name))
                    || (listed.stream().anyMatch(name::equalsIgnoreCase)
                            && Queries.attempt(connection, "SELECT * FROM " + name + " WHERE 1 = 0"))) {
                existing.add(name);
            }
        }
        return existing;
    }

    private String stored(String name) throws SQLException {
        return connection.getMetaData().storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT) : name;
    }

    /** Returns whether a table has exactly these columns, in any order, letter case and type. */
    boolean hasColumnsOf(Table table) throws SQLException {
        Set<String> found = new HashSet<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT * FROM " + table.name() + " WHERE 1 = 0")) {
            ResultSetMetaData columns = rows.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                found.add(columns.getColumnName(i).toLowerCase(Locale.ROOT));
            }
        }
        return found.equals(table.columns().stream().map(Column::name).collect(Collectors.toSet()));
    }

    boolean isEmpty(String table) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(1);
            try (ResultSet rows = statement.executeQuery("SELECT 1 FROM " + table)) {
                return !rows.next();
            }
        }
    }

    boolean allEmpty(Collection<String> tables) throws SQLException {
        for (String table : tables) {
            if (!isEmpty(table)) {
                return false;
            }
        }
        return true;
    }

    boolean hasPrimaryKey(String table) throws SQLException {
        try (ResultSet rows = metaData().getPrimaryKeys(catalog, schema, stored(table))) {
            return rows.next();
        }
    }

    boolean hasIndex(String table, String name) throws SQLException {
        return contains(metaData().getIndexInfo(catalog, schema, stored(table), false, true), "INDEX_NAME", name);
    }

    boolean hasForeignKey(String table, String name) throws SQLException {
        return contains(metaData().getImportedKeys(catalog, schema, stored(table)), "FK_NAME", name);
    }

    private DatabaseMetaData metaData() throws SQLException {
        return connection.getMetaData();
    }

    private static boolean contains(ResultSet rows, String column, String name) throws SQLException {
        try (rows) {
            while (rows.next()) {
                if (name.equalsIgnoreCase(rows.getString(column))) {
                    return true;
                }
            }
            return false;
        }
    }
}
