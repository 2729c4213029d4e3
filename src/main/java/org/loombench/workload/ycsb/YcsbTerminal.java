package org.loombench.workload.ycsb;

import java.util.List;
import java.util.random.RandomGenerator;
import org.loombench.api.BenchmarkException;
import org.loombench.api.Outcome;
import org.loombench.api.Tally;
import org.loombench.api.Terminal;
import org.loombench.api.Transaction;

/** Draws YCSB's transactions. It has no state of its own, so all terminals share one. */
record YcsbTerminal(Keys keys, int fieldSize, int scanLength) implements Terminal<Records> {
    static final List<String> TALLIES = List.of("misses", "deletedInserts");
    static final int MISSES = 0;
    static final int DELETED_INSERTS = 1;

    @Override
    public Transaction<Records> next(int type, RandomGenerator random) {
        return switch (Operation.ALL.get(type)) {
            case READ -> {
                int key = keys.existing(random);
                yield new Lookup(records -> records.read(key));
            }
            case SCAN -> {
                int key = keys.existing(random);
                int length = 1 + random.nextInt(scanLength);
                yield new Lookup(records -> records.scan(key, length));
            }
            case UPDATE -> {
                int key = keys.existing(random);
                Fields fields = Fields.random(random, fieldSize);
                yield new Lookup(records -> records.update(key, fields));
            }
            case READ_MODIFY_WRITE -> {
                int key = keys.existing(random);
                Fields fields = Fields.random(random, fieldSize);
                yield new Lookup(records -> records.readModifyWrite(key, fields));
            }
            case INSERT -> new Insert(keys, keys.fresh(), Fields.random(random, fieldSize));
            case DELETE -> delete(random);
        };
    }

    /** Deleting by popularity would remove the hot rows at once, and turn most reads into cheap misses. */
    private Transaction<Records> delete(RandomGenerator random) {
        int inserted = keys.takeOldestInsert();
        if (inserted != Keys.NONE) {
            return new Delete(inserted);
        }
        long spare = keys.fresh();
        Fields fields = Fields.random(random, fieldSize);
        return records -> {
            records.insertAndDelete(narrow(spare), fields);
            return Outcome.COMMITTED;
        };
    }

    private static int narrow(long key) {
        if (key >= Integer.MAX_VALUE) {
            throw new BenchmarkException("usertable has used up its 32-bit keys. Start afresh with 'load --replace'.");
        }
        return (int) key;
    }

    private interface Access {
        boolean finds(Records records) throws Exception;
    }

    private static final class Lookup implements Transaction<Records> {
        private final Access access;
        private boolean found;

        Lookup(Access access) {
            this.access = access;
        }

        @Override
        public Outcome run(Records records) throws Exception {
            found = access.finds(records);
            return Outcome.COMMITTED;
        }

        @Override
        public void finished(Outcome outcome, Tally tally) {
            if (outcome == Outcome.COMMITTED && !found) {
                tally.add(MISSES, 1);
            }
        }
    }

    private record Insert(Keys keys, long key, Fields fields) implements Transaction<Records> {
        @Override
        public Outcome run(Records records) throws Exception {
            records.insert(narrow(key), fields);
            return Outcome.COMMITTED;
        }

        @Override
        public void finished(Outcome outcome, Tally tally) {
            if (outcome == Outcome.COMMITTED) {
                keys.acknowledge(narrow(key));
            }
        }
    }

    private record Delete(int key) implements Transaction<Records> {
        @Override
        public Outcome run(Records records) throws Exception {
            records.delete(key);
            return Outcome.COMMITTED;
        }

        @Override
        public void finished(Outcome outcome, Tally tally) {
            if (outcome == Outcome.COMMITTED) {
                tally.add(DELETED_INSERTS, 1);
            }
        }
    }
}
