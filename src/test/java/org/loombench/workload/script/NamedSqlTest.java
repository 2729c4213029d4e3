package org.loombench.workload.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamedSqlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT :a, :b_2, :a                  | SELECT ?, ?, ?                     | a b_2 a
            SELECT :a::int, x::text              | SELECT ?::int, x::text             | a
            SELECT ':no', 'it''s :no?;', :a;     | SELECT ':no', 'it''s :no?;', ?     | a
            SELECT ":no", `:no`, :größe          | SELECT ":no", `:no`, ?             | größe
            SELECT /* :no ' ; */ :a ; -- done    | SELECT /* :no ' ; */ ?             | a
            SELECT $$ :no $$, $x$ $$ :no $x$, :a | SELECT $$ :no $$, $x$ $$ :no $x$, ? | a
            SELECT E'\\' :no', '\\', :a          | SELECT E'\\' :no', '\\', ?         | a
            SELECT v[1:n], @x := :a, j ?? 'k'    | SELECT v[1:n], @x := ?, j ?? 'k'   | a
            SELECT a$b$c, DATE'2020-01-01', :a   | SELECT a$b$c, DATE'2020-01-01', ?  | a
            """)
    void findsParametersOnlyInCode(String source, String text, String names) {
        NamedSql sql = NamedSql.of(source);
        assertThat(sql.text()).isEqualTo(text);
        assertThat(sql.names()).containsExactly(names.split(" "));
    }

    @Test
    void aClosingCommentCannotSwallowTheCommit() {
        assertThat(NamedSql.of("DELETE FROM t -- don't :keep").text()).isEqualTo("DELETE FROM t -- don't :keep\n");
        assertThat(NamedSql.of("DELETE FROM t # all").text()).endsWith("\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT 1; SELECT 2 | more SQL
            SELECT 'open       | not closed
            SELECT /* open     | not closed
            SELECT $a$ open    | not closed
            SELECT E'open\\'   | not closed
            SELECT ?           | needs a name
            -- nothing         | empty
            ; SELECT 1         | more SQL
            """)
    void refusesWhatWouldRunWrongly(String source, String cause) {
        assertThatThrownBy(() -> NamedSql.of(source)).hasMessageContaining(cause);
    }

    @Test
    void setUpMayHaveSemicolonsOnlyInsideARoutine() {
        String routine = "CREATE PROCEDURE p() BEGIN IF a THEN SET b = CASE WHEN c THEN 1 END; END IF; SELECT 1; END";
        assertThat(NamedSql.plain(routine + ";").text()).isEqualTo(routine);
        assertThatThrownBy(() -> NamedSql.plain(routine + "; SELECT 2")).hasMessageContaining("more SQL");
        assertThatThrownBy(() -> NamedSql.plain("CREATE TABLE a (x INT); CREATE TABLE b (x INT)"))
                .hasMessageContaining("more SQL");
    }

    @Test
    void tellsReadsFromWrites() {
        assertThat(NamedSql.of("select 'update' from t").onlyReads()).isTrue();
        assertThat(NamedSql.of("SELECT a FROM t FOR UPDATE").onlyReads()).isFalse();
        assertThat(NamedSql.of("WITH d AS (DELETE FROM t RETURNING a) SELECT * FROM d")
                        .onlyReads())
                .isFalse();
    }
}
