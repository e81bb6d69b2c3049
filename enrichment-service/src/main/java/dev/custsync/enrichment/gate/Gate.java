package dev.custsync.enrichment.gate;

import dev.custsync.enrichment.inquiry.Agenda;
import dev.custsync.enrichment.inquiry.Call;
import dev.custsync.enrichment.inquiry.Job;
import dev.custsync.enrichment.inquiry.Lane;
import dev.custsync.enrichment.inquiry.Verdict;
import dev.custsync.enrichment.limit.AdaptiveLimit;
import dev.custsync.enrichment.limit.Ticket;
import dev.custsync.model.Control;
import dev.custsync.model.ReplicaState;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.settings.ApiSettings;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * The one place in a process where calls start. Its monitor guards the agenda and the limit, and is never held during
 * I/O. A thread that has finished a call takes the next one itself, so a busy gate hands nothing over.
 */
public final class Gate implements AutoCloseable {

    private static final long BUSY_TICK = Duration.ofMillis(20).toNanos();
    private static final long IDLE_TICK = Duration.ofSeconds(1).toNanos();
    private static final long UNFIT_PAUSE = Duration.ofSeconds(15).toNanos();
    private static final long OVERDUE_GRACE = Duration.ofMillis(500).toNanos();

    private static final class Flight {
        final Call call;
        final Ticket ticket;
        final long startedAt;

        @Nullable
        Thread thread;

        Flight(Call call, Ticket ticket, long startedAt) {
            this.call = call;
            this.ticket = ticket;
            this.startedAt = startedAt;
        }
    }

    private final CustomerApi api;
    private final long timeout;
    private final OutcomePublisher publisher;
    private final Agenda agenda;
    private final AdaptiveLimit limit = new AdaptiveLimit(System.nanoTime());
    private final Set<Flight> flights = new LinkedHashSet<>();
    private final Trouble outage = new Trouble("Calling the API");
    private final Tally tally;
    private final ExecutorService callers;
    private final Pulses.Pulse callsEnd;
    private final Loop ticker;
    private final Loop resender;
    private @Nullable Control control;
    private boolean unfit;
    private long startedAt = System.nanoTime();
    private long tickAt = System.nanoTime();

    public Gate(
            CustomerApi api, ApiSettings settings, OutcomePublisher publisher, Pulses pulses, MeterRegistry meters) {
        this.api = api;
        this.timeout = settings.timeout().toNanos();
        this.publisher = publisher;
        this.agenda = new Agenda(settings.batchSize(), System.nanoTime());
        this.tally = new Tally(meters, this::state);
        CustomizableThreadFactory threads = new CustomizableThreadFactory("call-");
        threads.setDaemon(true);
        this.callers = Executors.newCachedThreadPool(threads);
        this.callsEnd = pulses.watch("a call that ignores its timeout", Duration.ofMinutes(1));
        this.resender = Loop.start("resending answers", pulses, () -> {
            publisher.resend();
            return Duration.ofMillis(500);
        });
        this.ticker = Loop.start("gate", pulses, this::tick);
    }

    public synchronized void open(Lane lane) {
        agenda.add(lane);
    }

    public synchronized void lease(List<Lane> lanes, long until) {
        lanes.forEach(lane -> lane.lease(until));
        launchAll();
    }

    public void submit(List<Job> jobs) {
        List<Verdict> verdicts = new ArrayList<>();
        synchronized (this) {
            for (Job job : jobs) {
                if (control != null && control.drops(job.request())) {
                    job.request().rows().forEach(row -> job.settleRow());
                } else {
                    verdicts.addAll(
                            owe(agenda.submit(job, customer -> Attempt.objection(api, customer), System.nanoTime())));
                }
            }
            launchAll();
        }
        verdicts.forEach(publisher::publish);
    }

    /** Starts no more calls for these lanes, and waits for those that are open and for their outcomes. */
    public void drain(List<Lane> lanes, Duration patience) {
        synchronized (this) {
            lanes.forEach(agenda::remove);
        }
        long deadline = System.nanoTime() + patience.toNanos();
        while (lanes.stream().anyMatch(Lane::isBusy) && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
        synchronized (this) {
            lanes.forEach(Lane::abandon);
        }
    }

    synchronized Set<Integer> partitions() {
        return agenda.partitions();
    }

    /** No call starts without a {@code Control}; while the answers are {@code unfit}, only a rare one does. */
    synchronized void obey(@Nullable Control latest, Share share, boolean answersAreUnfit) {
        if (latest != null && !latest.equals(control)) {
            agenda.obey(latest);
            control = latest;
        }
        unfit = answersAreUnfit;
        limit.ceilings(share.concurrency(), share.callsPerSecond());
        launchAll();
    }

    public synchronized ReplicaState.Enrichment state() {
        ReplicaState.Wait waiting = publisher.trouble() != null ? publisher.trouble() : outage.current();
        return tally.state(agenda.partitions().size(), flights.size(), limit.concurrency(), waiting);
    }

    private synchronized Duration tick() {
        long now = System.nanoTime();
        if (control != null && !control.paused()) {
            agenda.expire(now);
        }
        agenda.outage().ifPresentOrElse(outage::failed, outage::over);
        boolean overdue = false;
        for (Flight flight : flights) {
            if (now - flight.startedAt < timeout + OVERDUE_GRACE) {
                break;
            }
            overdue |= now - flight.startedAt > 2 * (timeout + OVERDUE_GRACE);
            if (flight.thread != null) {
                flight.thread.interrupt();
            }
        }
        if (!overdue) {
            callsEnd.beat();
        }
        launchAll();
        long paced = limit.nanosUntilNext(now);
        long rest = !agenda.hasWork() ? IDLE_TICK : paced > 0 ? Math.min(paced, BUSY_TICK) : BUSY_TICK;
        tickAt = now + rest;
        return Duration.ofNanos(rest);
    }

    private void launchAll() {
        for (Flight flight = admit(); flight != null; flight = admit()) {
            Flight first = flight;
            callers.execute(() -> fly(first));
        }
    }

    private @Nullable Flight admit() {
        if (control == null || control.paused() || flights.size() >= limit.concurrency() || publisher.hasUnsent()) {
            return null;
        }
        long now = System.nanoTime();
        long wait = Math.max(limit.nanosUntilNext(now), unfit ? startedAt + UNFIT_PAUSE - now : 0);
        Call call = wait > 0 ? null : agenda.next(now);
        if (call == null) {
            if (tickAt - now > (wait > 0 ? Math.min(wait, BUSY_TICK) : BUSY_TICK) && agenda.hasWork()) {
                tickAt = now;
                ticker.wake();
            }
            return null;
        }
        startedAt = now;
        call.lane().addBusy(1);
        Flight flight = new Flight(call, limit.started(now, flights.size() + 1), now);
        flights.add(flight);
        return flight;
    }

    private void fly(Flight first) {
        Flight flight = first;
        synchronized (this) {
            flight.thread = Thread.currentThread();
        }
        while (flight != null) {
            Attempt attempt = Attempt.make(api, flight.call.customers());
            land(flight, attempt).forEach(publisher::publish);
            synchronized (this) {
                flight = admit();
                if (flight != null) {
                    flight.thread = Thread.currentThread();
                    launchAll();
                }
            }
        }
    }

    private synchronized List<Verdict> land(Flight flight, Attempt attempt) {
        long now = System.nanoTime();
        flights.remove(flight);
        // An interrupt that came too late for the call must not hit the publishing.
        Thread.interrupted();
        limit.ended(flight.ticket, now, attempt.result(), attempt.retryAfter());
        tally.add(flight.call, attempt.result(), now - flight.startedAt);
        List<Verdict> verdicts = owe(agenda.ended(flight.call, attempt.answers(), now));
        flight.call.lane().addBusy(-1);
        return verdicts;
    }

    private static List<Verdict> owe(List<Verdict> verdicts) {
        verdicts.forEach(verdict -> verdict.job().lane().addBusy(1));
        return verdicts;
    }

    @Override
    public void close() {
        ticker.close();
        resender.close();
        callsEnd.close();
        callers.shutdownNow();
    }
}
