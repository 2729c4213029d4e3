package org.loombench.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loombench.api.sql.RowReader;
import org.loombench.api.sql.Sql;
import org.loombench.api.sql.SqlSession;
import org.loombench.target.Target;

class PackedRowTest {
    private Target target;
    private SqlSession session;

    @BeforeEach
    void connect() throws Exception {
        target = Loaded.connect(Mode.POSTGRES.fresh());
        session = (SqlSession) target.open();
    }

    @AfterEach
    void close() {
        session.close();
        target.close();
    }

    /** MySQL's procedures return columns, and so may a dialect's own form of a call. */
    @Test
    void readsAsTheSameColumnsWould() throws Exception {
        List<List<Object>> expected = List.of(List.of(-7, -1235L, -1000L, " a,\tb\n😀 ", ""));
        String first = "-7, -12.345, ";
        String last = ", E' a,\\tb\\n😀 ', ''";
        assertThat(read(first + "TIMESTAMP '1969-12-31 23:59:59'" + last)).isEqualTo(expected);
        assertThat(read("concat_ws(chr(31), " + first + "-1000" + last + ")")).isEqualTo(expected);
    }

    @Test
    void aNullIsNoRow() throws Exception {
        assertThat(read("NULL::text")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "'a' || chr(31) || 'b'"})
    void shiftedFieldsAreRefused(String field) {
        assertThatThrownBy(() -> read("concat_ws(chr(31), 1, 2, 3, " + field + ", 'last')"))
                .isInstanceOf(SQLException.class)
                .hasMessageContainingAll("fields instead of 5", "load --replace");
    }

    private List<List<Object>> read(String columns) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        RowReader reader =
                row -> rows.add(List.of(row.integer(1), row.decimal(2, 2), row.timestamp(3), row.text(4), row.text(5)));
        session.beginRead()
                .query(new Sql("fields", "SELECT " + columns), PackedRow.unpacking(5, reader))
                .sendAndCommit();
        return rows;
    }
}
