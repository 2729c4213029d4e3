package org.loombench.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.loombench.api.data.Table;

/**
 * Hands out the chunks that are still to be loaded. Each worker takes its chunks from a long run of its own, so that
 * rows arrive in key order and pages are filled. Thread safe.
 */
final class Jobs {
    /** The most chunks that one transaction loads, and so the most that a fault makes a worker load again. */
    private static final int WHOLE_TABLE_CHUNKS = 256;

    /** Chunks from {@code first} up to {@code end}, for one transaction. */
    record Job(Table table, int first, int end, boolean wholeTable) {
        int size() {
            return end - first;
        }
    }

    /** A run of chunks that one worker takes from the front. */
    static final class Lane {
        private @Nullable Job rest;
    }

    private final Deque<Job> waiting = new ArrayDeque<>();
    private final List<Lane> lanes = new ArrayList<>();
    private final int chunksPerJob;

    /**
     * @param runs the missing chunks, in the order of the tables
     * @param wholeTables whether a table that is all missing should be one job, unless it would hold up the rest
     */
    Jobs(List<Job> runs, int threads, int chunksPerJob, boolean wholeTables) {
        this.chunksPerJob = chunksPerJob;
        long fairShare = Math.ceilDiv(runs.stream().mapToLong(Job::size).sum(), threads);
        List<Job> ordered = new ArrayList<>(runs);
        if (wholeTables) {
            ordered.sort(Comparator.comparingInt(Job::size).reversed());
        }
        for (Job run : ordered) {
            boolean whole = wholeTables && run.wholeTable() && run.size() <= Math.min(WHOLE_TABLE_CHUNKS, fairShare);
            waiting.add(new Job(run.table(), run.first(), run.end(), whole));
        }
    }

    synchronized Lane lane() {
        Lane lane = new Lane();
        lanes.add(lane);
        return lane;
    }

    /** Returns a lane's next job, or null if no chunk is left. */
    synchronized @Nullable Job next(Lane lane) {
        Job run = lane.rest != null ? lane.rest : waiting.isEmpty() ? halveLongest() : waiting.removeFirst();
        lane.rest = null;
        if (run == null || run.wholeTable() || run.size() <= chunksPerJob) {
            return run;
        }
        lane.rest = new Job(run.table(), run.first() + chunksPerJob, run.end(), false);
        return new Job(run.table(), run.first(), run.first() + chunksPerJob, false);
    }

    private @Nullable Job halveLongest() {
        Lane longest =
                Collections.max(lanes, Comparator.comparingInt(lane -> lane.rest == null ? 0 : lane.rest.size()));
        Job run = longest.rest;
        if (run == null) {
            return null;
        }
        int middle = run.first() + run.size() / 2;
        longest.rest = middle == run.first() ? null : new Job(run.table(), run.first(), middle, false);
        return new Job(run.table(), middle, run.end(), false);
    }
}
