package org.loombench.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** The terminals of a run, each on its virtual thread. */
final class Crew<P> {
    private static final long POLL_NANOS = 2_000_000;
    private static final long STALL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Floor<P> floor;
    private final List<TerminalLoop<P>> loops;
    private final List<Thread> threads;

    Crew(Floor<P> floor, Stage first) {
        this.floor = floor;
        loops = IntStream.range(0, floor.plan.terminals())
                .mapToObj(index -> new TerminalLoop<>(floor, index, first))
                .toList();
        ThreadFactory factory = Thread.ofVirtual().factory();
        threads = loops.stream().map(factory::newThread).toList();
    }

    /** Starts them aside, because a million take seconds and the engine must keep time meanwhile. */
    void start() {
        Thread.ofPlatform().daemon().name("loombench-starter").start(() -> {
            try {
                threads.stream().takeWhile(thread -> !floor.closed).forEach(Thread::start);
            } catch (OutOfMemoryError error) {
                floor.fail(error);
            }
        });
    }

    /** Makes sleeping terminals look at their stage again. */
    void wake() {
        threads.forEach(LockSupport::unpark);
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
