package org.loombench.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.loombench.site.Sites.sql;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.loombench.api.ConfigException;
import org.loombench.support.Console;
import org.loombench.support.Shutdown;
import org.loombench.target.DatabaseSpec;
import org.loombench.target.Setting;
import org.loombench.testing.TestDatabase;
import redis.clients.jedis.Jedis;

@Timeout(600)
class OnlineTuningTest {
    private static final String POOL_AND_DEPTH =
            "SELECT CONCAT(@@innodb_buffer_pool_size, ' ', @@innodb_lru_scan_depth)";

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void thePoolIsResizedAndPutBack(TestDatabase kind) throws SQLException {
        DatabaseSpec spec = kind.fresh();
        String before = sql(spec, POOL_AND_DEPTH);
        try (Site site =
                Sites.open(Sites.with(spec, 0.2, Map.of("innodbLruScanDepth", "256", "sort_buffer_size", "1 MiB")))) {
            assertThat(site.tune())
                    .containsExactlyInAnyOrder(
                            new Setting("innodb_buffer_pool_size", "20% of 200 MiB = 40.0 MiB", "40.0 MiB"),
                            new Setting("innodb_lru_scan_depth", "256", "256"),
                            new Setting("sort_buffer_size", "1 MiB", "1048576"));
            assertThat(poolPages(spec)).isBetween(2400L, 2600L);
            assertThat(sql(site.spec(), "SELECT @@sort_buffer_size")).isEqualTo("1048576");
            assertThat(sql(spec, "SELECT @@sort_buffer_size")).isNotEqualTo("1048576");
        }
        assertThat(sql(spec, POOL_AND_DEPTH)).isEqualTo(before);
        assertThat(poolPages(spec)).isGreaterThan(7800);
    }

    private static long poolPages(DatabaseSpec spec) throws SQLException {
        try (Connection connection = TestDatabase.connect(spec)) {
            return Long.parseLong(Jdbc.rows(connection, "SHOW GLOBAL STATUS LIKE 'Innodb_buffer_pool_pages_total'")
                    .getFirst()
                    .get(1));
        }
    }

    @Test
    void settingsArePutBackAfterAnInterruptDuringAResize() throws Exception {
        DatabaseSpec spec = TestDatabase.MYSQL.fresh();
        String before = sql(spec, POOL_AND_DEPTH);
        Shutdown shutdown = new Shutdown();
        try (Site site = Sites.open(Sites.with(spec, 0.1, Map.of("innodb_lru_scan_depth", "256")), shutdown)) {
            Thread tuning = Thread.ofPlatform()
                    .uncaughtExceptionHandler((thread, interrupted) -> {})
                    .start(site::tune);
            while (tuning.isAlive() && !sql(spec, POOL_AND_DEPTH).equals("20971520 256")) {
                Processes.pause();
            }
            shutdown.request();
            tuning.join();
            assertThat(sql(spec, POOL_AND_DEPTH)).isEqualTo("20971520 256");
        }
        assertThat(sql(spec, POOL_AND_DEPTH)).isEqualTo(before);
    }

    @Test
    void anIgnoredSettingIsAnErrorAndIsPutBack() throws SQLException {
        DatabaseSpec spec = TestDatabase.MYSQL.fresh();
        String before = sql(spec, POOL_AND_DEPTH);
        try (Site site = Sites.open(Sites.with(spec, Map.of("innodb_lru_scan_depth", "5")))) {
            assertThatThrownBy(site::tune).hasMessageContaining("did not take innodb_lru_scan_depth = 5: it has 100");
        }
        assertThat(sql(spec, POOL_AND_DEPTH)).isEqualTo(before);
    }

    @Test
    void aSizeThatMysqlWouldRoundIsRefused(@TempDir Path temp) {
        Path folder = temp.resolve("server");
        Map<String, String> usual = Map.of("innodb_buffer_pool_chunk_size", "128M", "performance_schema", "OFF");
        try (PrivateServer server = PrivateServer.start(
                        TestDatabase.MYSQL.privateServer(folder), folder, usual, Console.silent(), new Shutdown());
                Site site = Sites.open(Sites.with(server.address(), 1, Map.of()))) {
            assertThatThrownBy(site::tune)
                    .hasMessageContainingAll("only in steps of 128 MiB", "innodb_buffer_pool_chunk_size = 1M");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void aStudentIsToldWhatToAskFor(TestDatabase kind) throws SQLException {
        DatabaseSpec admin = kind.fresh();
        String schema = sql(admin, "CREATE USER 'pupil'@'127.0.0.1' IDENTIFIED BY 'pupil-secret'", "SELECT DATABASE()");
        sql(admin, "GRANT ALL ON " + schema + ".* TO 'pupil'@'127.0.0.1'");
        DatabaseSpec student = admin.withAddress(admin.urls(), Optional.of("pupil"), Optional.of("pupil-secret"));
        try (Site site = Sites.open(Sites.with(student, 0.2, Map.of()))) {
            assertThatThrownBy(site::tune)
                    .hasMessageContainingAll("privilege", "innodb_buffer_pool_size = 41943040", "my.cnf", "compare");
        }
        try (Site site = Sites.open(Sites.with(student, 0.64, Map.of()))) {
            assertThat(site.tune()).extracting(Setting::actual).containsExactly("128 MiB");
        }
    }

    @Test
    void postgresTakesSettingsPerSessionOrByReload() throws SQLException {
        DatabaseSpec spec = TestDatabase.POSTGRES.fresh();
        Map<String, String> settings = Map.of(
                "synchronous_commit",
                "false",
                "max_wal_size",
                "2 GiB",
                "checkpoint_timeout",
                "600s",
                "application_name",
                "it's; SELECT 1 --");
        try (Site site = Sites.open(Sites.with(spec, settings))) {
            assertThat(site.tune())
                    .extracting(Setting::actual)
                    .containsExactlyInAnyOrder("off", "2GB", "10min", "it's; SELECT 1 --");
            assertThat(sql(site.spec(), "SHOW synchronous_commit")).isEqualTo("off");
            assertThat(sql(spec, "SHOW synchronous_commit")).isEqualTo("on");
            assertThat(sql(spec, "SHOW max_wal_size")).isEqualTo("2GB");
        }
        assertThat(sql(spec, "SHOW max_wal_size")).isEqualTo("1GB");
        assertThat(sql(spec, "SELECT count(*) FROM pg_file_settings WHERE sourcefile LIKE '%auto.conf'"))
                .isEqualTo("0");
    }

    @Test
    void nothingChangesIfOneSettingNeedsARestart() throws SQLException {
        DatabaseSpec spec = TestDatabase.POSTGRES.fresh();
        try (Site site = Sites.open(Sites.with(spec, 0.1, Map.of("max_wal_size", "2GB")))) {
            assertThatThrownBy(site::tune)
                    .hasMessageContainingAll("ALTER SYSTEM SET shared_buffers = '20MB'", "restart", "compare");
            assertThat(sql(spec, "SHOW max_wal_size")).isEqualTo("1GB");
        }
        try (Site site = Sites.open(Sites.with(spec, 0.32, Map.of()))) {
            assertThat(site.tune()).extracting(Setting::actual).containsExactly("64.0 MiB");
        }
    }

    @Test
    void textThatIsNoSettingIsRefusedOnOpening() {
        DatabaseSpec spec = TestDatabase.POSTGRES.fresh();
        Map.of(
                        Map.of("synchronous_comit", "off"), "Did you mean 'synchronous_commit'?",
                        Map.of("work_mem = 1; SELECT", "1"), "not the name of a setting",
                        Map.of("work_mem", "1\\"), "backslash",
                        Map.of("default_transaction_isolation", "serializable"), "database.isolation")
                .forEach((settings, message) -> assertThatThrownBy(() -> Sites.open(Sites.with(spec, settings)))
                        .isInstanceOf(ConfigException.class)
                        .hasMessageContaining(message));
    }

    @Test
    void redisSettingsArePutBack() {
        DatabaseSpec spec = TestDatabase.REDIS.fresh();
        try (Jedis redis = RedisServer.connect(spec, spec.urls().getFirst())) {
            try (Site site = Sites.open(Sites.with(spec, Map.of("maxmemory", "1GB")))) {
                site.tune();
                assertThat(redis.configGet("maxmemory")).containsValue("1073741824");
            }
            assertThat(redis.configGet("maxmemory")).containsValue("0");
        }
    }
}
