package org.loombench.shard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.loombench.api.ConfigException;
import org.loombench.api.Shard;

class ShardSelectorTest {
    @Test
    void readsTheSchedulersEnvironments() {
        assertThat(ShardSelector.parse("auto", Map.of("SLURM_PROCID", "2", "SLURM_NTASKS", "3")))
                .isEqualTo(new Shard(2, 3));
        assertThat(ShardSelector.parse(
                        "auto",
                        Map.of(
                                "SLURM_PROCID",
                                "0",
                                "SLURM_NTASKS",
                                "1",
                                "SLURM_ARRAY_TASK_ID",
                                "1",
                                "SLURM_ARRAY_TASK_COUNT",
                                "4")))
                .isEqualTo(new Shard(1, 4));
        assertThat(ShardSelector.parse("auto", Map.of("JOB_COMPLETION_INDEX", "0", "LOOMBENCH_SHARD_COUNT", "9")))
                .isEqualTo(new Shard(0, 9));
        assertThatThrownBy(() -> ShardSelector.parse("auto", Map.of("JOB_COMPLETION_INDEX", "0")))
                .hasMessageContaining("LOOMBENCH_SHARD_COUNT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3/3", "1", "0/0", "-1/2", "auto"})
    void refusesWhatNamesNoShard(String value) {
        assertThatThrownBy(() -> ShardSelector.parse(value, Map.of()))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("I/N");
    }
}
