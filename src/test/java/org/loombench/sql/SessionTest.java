package org.loombench.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchException;
import static org.loombench.testing.Targets.column;
import static org.loombench.testing.Targets.connect;
import static org.loombench.testing.Targets.execute;
import static org.loombench.testing.Targets.fresh;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.loombench.api.ConflictException;
import org.loombench.api.sql.Isolation;
import org.loombench.api.sql.Sql;
import org.loombench.api.sql.SqlSession;
import org.loombench.target.Failure;
import org.loombench.target.Failure.Action;
import org.loombench.target.SplitTimed;
import org.loombench.target.Target;
import org.loombench.testing.Relay;

@Timeout(300)
final class SessionTest {
    private static final String TABLE = "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)";
    private static final Sql INSERT = new Sql("insert", "INSERT INTO t VALUES (?, 0) -- a comment; to the end");
    private static final Sql ADD = new Sql("add", "UPDATE t SET n = n + ? WHERE id = ?");
    private static final Sql READ = new Sql("read", "SELECT n FROM t WHERE id = ?");

    static List<String> kinds() {
        return List.of("SQLITE", "MEMORY", "POSTGRES", "MYSQL", "MARIADB", "H2");
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void flightsCommitRollBackAndFailAsAWhole(String kind) throws SQLException {
        try (Target target = connect(fresh(kind));
                SqlSession session = (SqlSession) target.open()) {
            session.execute(TABLE);
            List<Integer> seen = new ArrayList<>();
            session.beginWrite().update(INSERT, 1).integer(1).sendAndCommit();
            session.beginWrite()
                    .update(ADD, 1)
                    .integer(5)
                    .integer(1)
                    .query(READ, row -> seen.add(row.integer(1)))
                    .integer(1)
                    .send();
            // A row that is matched counts, although it does not change.
            session.flight().update(ADD, 1).integer(0).integer(1).sendAndRollback();
            session.beginWrite().update(INSERT).integer(2).sendAndRollback();
            assertThat(seen).containsExactly(5);

            Exception duplicate = catchException(() -> session.beginWrite()
                    .update(INSERT)
                    .integer(3)
                    .update(INSERT)
                    .integer(1)
                    .sendAndCommit());
            assertThatThrownBy(session::commit).hasMessageContaining("No transaction is open");
            assertThat(target.recover(session, duplicate)).isEqualTo(new Failure(Action.FAIL, "duplicate-key"));
            assertThatThrownBy(() -> session.beginWrite()
                            .update(INSERT)
                            .integer(4)
                            .update(ADD, 1)
                            .integer(1)
                            .integer(99)
                            .send())
                    .hasMessageContaining("add matched 0 rows instead of 1");
            session.beginWrite().update(INSERT).integer(5).send();
            assertThat(target.recover(session, new ConflictException("row")))
                    .isEqualTo(new Failure(Action.RETRY, "conflict"));
            assertThatThrownBy(() -> column(session, "SELECT 1; SELECT 2")).hasMessageContaining("semicolon");

            assertThat(column(target, "SELECT id * 100 + n FROM t")).containsExactly("100");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLITE", "POSTGRES"})
    void moreStatementsThanTheCacheHoldsStillRun(String kind) throws SQLException {
        try (Target target = connect(fresh(kind));
                SqlSession session = (SqlSession) target.open()) {
            for (int i = 0; i < StatementCache.MAXIMUM_PREPARED + 10; i++) {
                assertThat(column(session, "SELECT " + i)).containsExactly(String.valueOf(i));
            }
            assertThat(column(session, "SELECT 0")).containsExactly("0");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"POSTGRES", "MARIADB"})
    void eachFlightIsOneRoundTrip(String kind) throws Exception {
        try (Relay relay = new Relay(fresh(kind));
                Target target = connect(relay.spec());
                SqlSession session = (SqlSession) target.open()) {
            session.execute(TABLE);
            int before = relay.roundTrips();
            for (int id = 0; id < 10; id++) {
                session.beginWrite()
                        .update(INSERT)
                        .integer(id)
                        .query(READ, row -> {})
                        .integer(id)
                        .send();
                session.flight().update(ADD, 1).integer(1).integer(id).sendAndCommit();
                session.beginRead().query(READ, row -> {}).integer(id).sendAndCommit();
            }
            assertThat(relay.roundTrips() - before).isEqualTo(30);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"POSTGRES", "MYSQL"})
    void aReadOfSeveralFlightsSeesOneSnapshot(String kind) throws SQLException {
        try (Target target = connect(fresh(kind).withSessions(Optional.of(Isolation.REPEATABLE_READ), true, true));
                SqlSession session = (SqlSession) target.open()) {
            execute(target, TABLE, "INSERT INTO t VALUES (1, 0)");
            List<Integer> seen = new ArrayList<>();
            session.beginRead()
                    .query(READ, row -> seen.add(row.integer(1)))
                    .integer(1)
                    .send();
            execute(target, "UPDATE t SET n = 9");
            session.flight()
                    .query(READ, row -> seen.add(row.integer(1)))
                    .integer(1)
                    .sendAndCommit();

            assertThat(seen).containsExactly(0, 0);
            assertThat(target.info().isolation()).isEqualTo("repeatable-read");
            SplitTimed.Split split = ((SplitTimed) session).lastSplit();
            assertThat(List.of(split.beginNanos(), split.queryNanos(), split.commitNanos()))
                    .allMatch(nanos -> nanos > 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"POSTGRES", "MARIADB"})
    void onlyTheLostAnswerToAWritesCommitIsInDoubt(String kind) throws Exception {
        try (Relay relay = new Relay(fresh(kind));
                Target target = connect(relay.spec());
                SqlSession writer = (SqlSession) target.open();
                SqlSession reader = (SqlSession) target.open()) {
            writer.execute(TABLE);
            relay.loseCommitAnswerAfter("INSERT");
            Exception write = catchException(() -> writer.beginWrite()
                    .update(INSERT)
                    .integer(1)
                    .update(INSERT)
                    .integer(2)
                    .sendAndCommit());
            assertThat(target.recover(writer, write).action()).isEqualTo(Action.IN_DOUBT);

            relay.loseCommitAnswerAfter("SELECT");
            Exception read = catchException(() -> reader.beginRead()
                    .query(READ, row -> {})
                    .integer(1)
                    .query(READ, row -> {})
                    .integer(2)
                    .sendAndCommit());
            assertThat(target.recover(reader, read).action()).isEqualTo(Action.RECONNECT);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"POSTGRES", "MYSQL"})
    void aDeadlockIsRetried(String kind) throws Exception {
        try (Target target = connect(fresh(kind));
                SqlSession first = (SqlSession) target.open();
                SqlSession second = (SqlSession) target.open();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            execute(target, TABLE, "INSERT INTO t VALUES (1, 0), (2, 0)");
            first.beginWrite().update(ADD).integer(1).integer(1).send();
            second.beginWrite().update(ADD).integer(1).integer(2).send();
            Future<Exception> other = threads.submit(() -> catchException(
                    () -> second.flight().update(ADD).integer(1).integer(1).sendAndCommit()));
            Exception own = catchException(
                    () -> first.flight().update(ADD).integer(1).integer(2).sendAndCommit());

            Failure failure = own != null ? target.recover(first, own) : target.recover(second, other.get());
            other.get();
            assertThat(failure).isEqualTo(new Failure(Action.RETRY, "deadlock"));
            assertThat(column(target, "SELECT n FROM t")).containsExactly("1", "1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"MYSQL", "MARIADB"})
    void aCallIsOneTransactionAndKeepsLaterResultsInPlace(String kind) throws SQLException {
        try (Target target = connect(fresh(kind));
                SqlSession session = (SqlSession) target.open()) {
            execute(
                    target,
                    TABLE,
                    "CREATE PROCEDURE p(a INT) BEGIN INSERT INTO t VALUES (a, 3); SELECT 1; SELECT 2; INSERT INTO t VALUES (0, 0); END");
            Sql call = new Sql("call", "CALL p(?)");
            List<Integer> seen = new ArrayList<>();
            session.beginWrite()
                    .query(call, row -> seen.add(row.integer(1)))
                    .integer(1)
                    .query(READ, row -> seen.add(-row.integer(1)))
                    .integer(1)
                    .sendAndCommit();
            assertThat(seen).containsExactly(1, 2, -3);

            assertThatThrownBy(() -> session.beginWrite()
                            .query(call, row -> {})
                            .integer(2)
                            .sendAndCommit())
                    .hasMessageContaining("Duplicate");
            assertThat(column(target, "SELECT id FROM t ORDER BY id")).containsExactly("0", "1");
        }
    }
}
