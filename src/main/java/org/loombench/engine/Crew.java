package org.loombench.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** The terminals of a run, each on its virtual thread. */
final class Crew<P> {
    private static final long POLL_NANOS = 2_000_000;

    /** A dense run starts its due terminals together this often: waking an idle core costs more than a terminal's turn. */
    private static final long TICK_NANOS = 1_000_000;

    private static final long STALL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Floor<P> floor;
    private final List<TerminalLoop<P>> loops;
    private final PriorityQueue<TerminalLoop<P>> byTurn =
            new PriorityQueue<>(Comparator.comparingLong(TerminalLoop::readyNanos));

    Crew(Floor<P> floor, Stage first) {
        this.floor = floor;
        loops = IntStream.range(0, floor.plan.terminals())
                .mapToObj(index -> new TerminalLoop<>(floor, index, first))
                .toList();
        byTurn.addAll(loops);
    }

    /** Starts each terminal's thread when the terminal is due, so that a million need not start at once. */
    void start(long originNanos) {
        Thread.ofPlatform().daemon().name("loombench-starter").start(() -> {
            try {
                loops.forEach(loop -> loop.countFrom(originNanos));
                startWhenDue();
            } catch (OutOfMemoryError error) {
                floor.fail(error);
            }
        });
    }

    private void startWhenDue() {
        while (!floor.closed && (floor.dense || !byTurn.isEmpty())) {
            for (TerminalLoop<P> loop = floor.resting.poll(); loop != null; loop = floor.resting.poll()) {
                byTurn.add(loop);
            }
            TerminalLoop<P> next = byTurn.peek();
            long waitNanos = next == null ? TICK_NANOS : next.readyNanos() - floor.clock.nanos();
            if (waitNanos <= 0) {
                Thread.startVirtualThread(byTurn.remove());
            } else {
                floor.clock.park(floor.dense ? TICK_NANOS : waitNanos);
            }
        }
    }

    /** Makes sleeping terminals look at their stage again. */
    void wake() {
        loops.forEach(TerminalLoop::wake);
    }

    /** Returns the transactions that have been submitted and have not ended. */
    List<Submission<P>> pending() {
        // Terminals first: a deferred transaction enters the queue before it leaves its terminal.
        List<Submission<P>> pending = new ArrayList<>();
        for (TerminalLoop<P> loop : loops) {
            Submission<P> submission = loop.current();
            if (submission != null) {
                pending.add(submission);
            }
        }
        pending.addAll(floor.deferred());
        return pending;
    }

    /**
     * Lets pending transactions end until a time, which may move, and gives up on the rest.
     *
     * @return whether the database had stopped answering
     */
    boolean drain(LongSupplier deadlineNanos) {
        floor.closed = true;
        List<Submission<P>> pending = pending();
        long progressNanos = floor.clock.nanos();
        while (!pending.isEmpty() && floor.clock.nanos() < deadlineNanos.getAsLong()) {
            floor.clock.park(POLL_NANOS);
            List<Submission<P>> left = pending();
            if (left.size() < pending.size()) {
                progressNanos = floor.clock.nanos();
            }
            pending = left;
        }
        for (Submission<P> submission : pending) {
            if (submission.settle()) {
                floor.books.abandon(submission);
            } else {
                awaitBooking(submission);
            }
        }
        return !pending.isEmpty() && floor.clock.nanos() - progressNanos >= STALL_NANOS;
    }

    /** Its terminal settled it at the last moment, and is entering it in the books. */
    private void awaitBooking(Submission<P> submission) {
        long limitNanos = floor.clock.nanos() + STALL_NANOS;
        while (!submission.booked && floor.clock.nanos() < limitNanos) {
            floor.clock.park(POLL_NANOS);
        }
    }
}
