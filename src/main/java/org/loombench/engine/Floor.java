package org.loombench.engine;

import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.loombench.api.Outcome;

/** What the terminals of a run share, and the way from a submitted transaction to the books. Thread safe. */
final class Floor<P> {
    private static final int SMALLEST_DEFERRED_QUEUE = 100;
    private static final int DENSE_TERMINALS = 50_000;

    final Plan<P> plan;
    final Clock clock;
    final Bookkeeper books;
    final Outages outages;

    /** Whether a transaction never parks its thread, so that terminals must take turns by themselves. */
    final boolean neverParks;

    /**
     * Whether there are so many terminals that they give up their threads during long waits. Each wait of a thread leaves
     * a stack that the collector must copy; for 150,000, that was pauses of over 100 ms in the measured latency.
     */
    final boolean dense;

    /** Terminals that have just given up their threads. */
    final Queue<TerminalLoop<P>> resting = new ConcurrentLinkedQueue<>();

    /** Set when the last stage has ended: nothing more is submitted. */
    volatile boolean closed;

    private final @Nullable Executor<P> executor;
    private final Thread conductor = Thread.currentThread();
    private final Set<Submission<P>> deferred = ConcurrentHashMap.newKeySet();
    private final Semaphore deferredPlaces;
    private final AtomicReference<@Nullable Throwable> defect = new AtomicReference<>();

    /** Without a pool, every transaction commits at once. */
    Floor(Plan<P> plan, @Nullable Pool<P> pool, Clock clock) {
        this.plan = plan;
        this.clock = clock;
        dense = plan.terminals() >= DENSE_TERMINALS;
        books = new Bookkeeper(plan, clock, pool != null);
        outages = new Outages();
        executor = pool == null ? null : new Executor<>(pool, plan.policy(), clock, books, outages);
        neverParks = pool == null || pool.target().info().embedded();
        deferredPlaces = new Semaphore(Math.max(SMALLEST_DEFERRED_QUEUE, plan.terminals()), true);
    }

    /** Runs a transaction or queues it, and returns the time at which its terminal got its answer. */
    long submit(int writer, Submission<P> submission) {
        submission.stage.noteStarted();
        if (!submission.transaction.deferred()) {
            return complete(writer, submission);
        }
        // A full queue holds the terminal back, which shows in its queueing time.
        deferredPlaces.acquireUninterruptibly();
        deferred.add(submission);
        Thread.startVirtualThread(() -> {
            try {
                complete(writer, submission);
            } catch (RuntimeException | Error error) {
                fail(error);
            } finally {
                deferred.remove(submission);
                deferredPlaces.release();
            }
        });
        books.note(
                writer, submission.stage, Layout.series(submission.type, Layout.Part.QUEUEING), submission.startNanos);
        return clock.nanos();
    }

    private long complete(int writer, Submission<P> submission) {
        Outcome outcome = Outcome.COMMITTED;
        if (executor == null) {
            submission.serviceStartNanos = clock.nanos();
        } else {
            outcome = executor.execute(writer, submission);
        }
        if (!submission.settle()) {
            return clock.nanos();
        }
        long endNanos = books.finish(writer, submission, outcome);
        submission.booked = true;
        if (submission.stage.noteFinished(endNanos)) {
            LockSupport.unpark(conductor);
        }
        return endNanos;
    }

    List<Submission<P>> deferred() {
        return List.copyOf(deferred);
    }

    /** Ends the run: a terminal that died in silence would lower the result. */
    void fail(Throwable error) {
        defect.compareAndSet(null, error);
        LockSupport.unpark(conductor);
    }

    @Nullable
    Throwable defect() {
        return defect.get();
    }
}
