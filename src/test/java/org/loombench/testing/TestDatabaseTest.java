package org.loombench.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.loombench.target.DatabaseSpec;
import redis.clients.jedis.Jedis;

class TestDatabaseTest {
    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRES", "MARIADB", "MYSQL"})
    void eachDatabaseIsEmpty(TestDatabase kind) throws SQLException {
        for (int i = 0; i < 2; i++) {
            try (Connection connection = TestDatabase.connect(kind.fresh());
                    Statement statement = connection.createStatement()) {
                assertThat(statement.executeUpdate("CREATE TABLE one (id INT)")).isZero();
            }
        }
    }

    @Test
    void eachRedisDatabaseIsEmpty() {
        for (int i = 0; i < 2; i++) {
            DatabaseSpec spec = TestDatabase.REDIS.fresh();
            String url =
                    spec.urls().getFirst().replace("//", "//:" + spec.password().orElseThrow() + "@");
            try (Jedis redis = new Jedis(java.net.URI.create(url))) {
                assertThat(redis.incr("one")).isOne();
            }
        }
    }
}
