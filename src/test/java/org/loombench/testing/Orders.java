package org.loombench.testing;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import org.loombench.api.data.Column;
import org.loombench.api.data.ColumnType;
import org.loombench.api.data.Dataset;
import org.loombench.api.data.LoadStamp;
import org.loombench.api.data.RowSink;
import org.loombench.api.data.Table;
import org.loombench.api.sql.Sql;
import org.loombench.api.sql.SqlSession;
import org.loombench.target.Target;

/** A dataset of two small tables, with a hook that runs before each chunk is made. */
public final class Orders implements Dataset {
    public static final int CHUNK_ROWS = 200;
    private static final Table CUSTOMER =
            new Table("customer", List.of(Column.of("id", ColumnType.INTEGER), Column.text("name", 20)), List.of("id"));
    /** Has no key, so that a doubled chunk would go unrefused. */
    private static final Table PURCHASE = new Table(
            "purchase",
            List.of(Column.of("buyer", ColumnType.INTEGER), Column.decimal("amount", 12, 2)),
            List.of(),
            List.of(new Table.Index("purchase_amount", List.of("amount"), false)),
            List.of(new Table.ForeignKey(List.of("buyer"), "customer")));

    private final int chunks;
    private final BiConsumer<String, Long> beforeChunk;

    public Orders(int chunks) {
        this(chunks, (table, chunk) -> {});
    }

    public Orders(int chunks, BiConsumer<String, Long> beforeChunk) {
        this.chunks = chunks;
        this.beforeChunk = beforeChunk;
    }

    @Override
    public List<Table> tables() {
        return List.of(CUSTOMER, PURCHASE);
    }

    @Override
    public Map<String, String> shape() {
        return Map.of("customers", String.valueOf(chunks * CHUNK_ROWS));
    }

    @Override
    public long chunks(Table table) {
        return chunks;
    }

    @Override
    public void fill(Table table, long chunk, LoadStamp stamp, RandomGenerator random, RowSink sink) {
        beforeChunk.accept(table.name(), chunk);
        for (long id = chunk * CHUNK_ROWS; id < (chunk + 1) * CHUNK_ROWS; id++) {
            if (table.equals(CUSTOMER)) {
                sink.whole(id).text("name " + random.nextInt(1000)).endRow();
            } else {
                sink.whole(id).decimal(random.nextInt(100_000)).endRow();
            }
        }
    }

    @Override
    public Optional<Map<String, String>> recognize(SqlSession session) throws SQLException {
        return Optional.of(Map.of(
                "customers",
                Targets.column(session, "SELECT COUNT(*) FROM customer").getFirst()));
    }

    /** Returns the row counts and the sum of the amounts in cents. */
    public static List<Long> digest(Target target) throws SQLException {
        List<Long> digest = new ArrayList<>();
        try (SqlSession session = (SqlSession) target.open()) {
            session.beginRead()
                    .query(new Sql("customers", "SELECT COUNT(*) FROM customer"), row -> digest.add(row.bigint(1)))
                    .query(
                            new Sql("purchases", "SELECT COUNT(*), SUM(amount) FROM purchase"),
                            row -> digest.addAll(List.of(row.bigint(1), row.decimal(2, 2))))
                    .sendAndCommit();
        }
        return digest;
    }
}
