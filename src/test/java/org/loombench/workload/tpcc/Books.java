package org.loombench.workload.tpcc;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.loombench.api.Check;
import org.loombench.api.Findings;
import org.loombench.api.Latency;
import org.loombench.api.Measurement;
import org.loombench.api.Outcome;
import org.loombench.api.Rule;
import org.loombench.api.Shard;

/** A measurement that a test fills in, and what the workload finds in it. */
final class Books implements Measurement, Findings {
    final Tallies tallies = new Tallies();
    final Map<String, Long> growth = new HashMap<>();
    final Map<Kind, Latency> latencies = new EnumMap<>(Kind.class);
    final Map<String, Double> metrics = new HashMap<>();
    final Map<String, Check> checks = new HashMap<>();
    final Map<String, Rule> rules = new HashMap<>();
    final List<String> warnings = new ArrayList<>();
    final List<String> notices = new ArrayList<>();
    double seconds = 60;
    int terminals = 1;
    private final Map<List<Object>, Long> counts = new ConcurrentHashMap<>();

    Books add(Kind kind, Outcome outcome, long count) {
        counts.merge(List.of(kind.index(), outcome), count, Long::sum);
        return this;
    }

    Books assess(TpccSettings settings) {
        new TpccWorkload(settings, Shard.WHOLE).assess(this, this);
        return this;
    }

    @Override
    public double seconds() {
        return seconds;
    }

    @Override
    public long count(int type, Outcome outcome) {
        return counts.getOrDefault(List.of(type, outcome), 0L);
    }

    @Override
    public long committedInAll(int type) {
        return count(type, Outcome.COMMITTED);
    }

    @Override
    public long inDoubtInAll(int type) {
        return count(type, Outcome.IN_DOUBT);
    }

    @Override
    public Optional<Latency> latency(int type) {
        return Optional.ofNullable(latencies.get(Kind.ALL.get(type)));
    }

    @Override
    public Optional<Latency> queueingLatency(int type) {
        return Optional.of(new Latency(1, 1, 1, 1, 1, 1, 1));
    }

    @Override
    public long tally(int index) {
        return tallies.at(index);
    }

    @Override
    public long tallyInAll(int index) {
        return tallies.at(index);
    }

    @Override
    public OptionalLong growth(String total) {
        return growth.containsKey(total) ? OptionalLong.of(growth.get(total)) : OptionalLong.empty();
    }

    @Override
    public int terminals() {
        return terminals;
    }

    @Override
    public void metric(String name, double value) {
        metrics.put(name, value);
    }

    @Override
    public void check(Check check) {
        checks.put(check.name(), check);
    }

    @Override
    public void rule(Rule rule) {
        rules.put(rule.rule(), rule);
    }

    @Override
    public void warning(String warning) {
        warnings.add(warning);
    }

    @Override
    public void notice(String notice) {
        notices.add(notice);
    }
}
