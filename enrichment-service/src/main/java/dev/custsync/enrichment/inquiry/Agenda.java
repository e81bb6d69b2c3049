package dev.custsync.enrichment.inquiry;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.Control;
import dev.custsync.model.Row;
import dev.custsync.model.api.Answer;
import dev.custsync.model.api.Customer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All the work that this process holds, and the choice of the next call: live before backfill. Not thread-safe. */
public final class Agenda {

    private static final long WITNESS_SPACING = Duration.ofMillis(50).toNanos();
    private static final long PATIENCE_WITHOUT_WITNESS = Duration.ofSeconds(2).toNanos();
    private static final long PATIENCE = Duration.ofMinutes(1).toNanos();

    private final int batchSize;
    private final Breaker breaker = new Breaker();
    private final WitnessPool witnesses = new WitnessPool();
    private final Odds odds = new Odds();
    private final Judge judge;
    private final List<Lane> lanes = new ArrayList<>();

    /** When each open call started; the oldest first. */
    private final Map<Call, Long> open = new LinkedHashMap<>();

    private long lastCall;
    private int turn;
    private int probes;
    private boolean witnessCallOpen;
    private long witnessCallAt;
    private boolean runsHeld;

    public Agenda(int batchSize, long now) {
        this.batchSize = batchSize;
        this.judge = new Judge(batchSize, breaker, witnesses, odds);
        this.witnessCallAt = now;
    }

    public void add(Lane lane) {
        lanes.add(lane);
    }

    /** It gets no more calls. Those that are open still end. */
    public void remove(Lane lane) {
        lanes.remove(lane);
    }

    public Set<Integer> partitions() {
        return lanes.stream().map(Lane::partition).collect(Collectors.toSet());
    }

    /** Returns the verdicts on rows that cannot be asked about. */
    public List<Verdict> submit(Job job, Function<Customer, Optional<String>> objections, long now) {
        List<Verdict> verdicts = new ArrayList<>();
        List<Subject> subjects = new ArrayList<>();
        for (Row row : job.request().rows()) {
            Subject subject = new Subject(job, row);
            objections
                    .apply(row.customer())
                    .ifPresentOrElse(reason -> verdicts.add(subject.failed(reason)), () -> subjects.add(subject));
        }
        // A request is larger than a batch where batch-size has been lowered since.
        for (int from = 0; from < subjects.size(); from += batchSize) {
            List<Subject> batch = new ArrayList<>(subjects.subList(from, Math.min(subjects.size(), from + batchSize)));
            job.lane().fresh.add(new Question(batch, 0, now));
        }
        job.request().witnesses().stream()
                .filter(witness -> objections.apply(witness).isEmpty())
                .forEach(witnesses::suggested);
        return verdicts;
    }

    /** Gives up the requests that the leader says are void, and holds or frees those of runs. */
    public void obey(Control control) {
        runsHeld = control.runsHeld();
        lanes.forEach(lane -> lane.giveUp(job -> control.drops(job.request())));
    }

    /** Gives up rows whose evidence does not come, so that they hold up nothing. */
    public void expire(long now) {
        boolean noWitness = witnesses.best() == null;
        long patience = noWitness ? PATIENCE_WITHOUT_WITNESS : PATIENCE;
        for (Lane lane : lanes) {
            while (!lane.suspicions.isEmpty() && now - lane.suspicions.element().since() > patience) {
                lane.suspicions.remove().subject().giveUp();
            }
            while (noWitness && !lane.doubted.isEmpty() && now - lane.doubted.element().doubtedAt > patience) {
                lane.doubted.remove().giveUp();
            }
        }
    }

    /** Why calls have slowed to a probe, if they have. */
    public Optional<String> outage() {
        return breaker.isOpen() ? Optional.of(breaker.reason()) : Optional.empty();
    }

    /** Whether a call may become due by the passing of time alone. */
    public boolean hasWork() {
        return lanes.stream().anyMatch(Lane::hasWork);
    }

    /** The call to make now, if any. Report its end. */
    public @Nullable Call next(long now) {
        // Quick empty replies raise the limit, so a wrong parameter name would cost a full window of calls.
        boolean unproven = !breaker.hasSeenSuccess() && !breaker.isOpen() && open.size() >= Breaker.FRUITLESS_CALLS;
        if (unproven || breaker.nanosUntilCall(now) > 0) {
            return null;
        }
        turn = (turn + 1) % Math.max(1, lanes.size());
        Call call = next(true, now);
        if (call == null && !runsHeld) {
            call = next(false, now);
        }
        if (call != null) {
            open.put(call, now);
            probes = breaker.isOpen() ? probes + 1 : 0;
            breaker.started(call.number, now);
        }
        return call;
    }

    /** A failed call has a {@link Answer.Failed} for everyone. */
    public List<Verdict> ended(Call call, Map<String, Answer> answers, long now) {
        long took = now - requireNonNull(open.remove(call));
        // A refusal is quick, so a call that has been open for much longer is being served.
        boolean othersServed = !open.isEmpty() && now - open.values().iterator().next() > 3 * took;
        if (call.isWitnessOnly()) {
            witnessCallOpen = false;
            witnessCallAt = now;
        }
        return judge.judge(call, answers, lanes, lastCall, othersServed, now);
    }

    private @Nullable Call next(boolean live, long now) {
        for (int i = 0; i < lanes.size(); i++) {
            Lane lane = lanes.get((turn + i) % lanes.size());
            if (lane.isLive() == live && lane.hasWork() && lane.isLeased(now)) {
                Call call = breaker.isOpen() ? probe(lane, now) : ordinary(lane, now);
                if (call != null) {
                    return call;
                }
            }
        }
        return null;
    }

    private @Nullable Call ordinary(Lane lane, long now) {
        Customer witness = witnesses.best();
        if (witness != null && needsWitnessCall(lane, now)) {
            return witnessAlone(lane, witness);
        }
        if (!lane.again.isEmpty() && now - lane.again.element().notBefore >= 0) {
            Question question = lane.again.remove();
            // Blame needs calls of the suspect alone.
            boolean accompanied = question.doubted && question.confirmations == 0;
            return new Call(++lastCall, lane, question, accompanied ? witness : null);
        }
        if (witness != null) {
            while (judge.isInUnknownStretch() && lane.doubted.size() < batchSize - 1 && !lane.fresh.isEmpty()) {
                lane.doubted.addAll(lane.fresh.remove().subjects);
            }
            if (!lane.doubted.isEmpty()) {
                List<Subject> subjects = new ArrayList<>();
                while (subjects.size() < batchSize - 1 && !lane.doubted.isEmpty()) {
                    subjects.add(lane.doubted.remove());
                }
                return new Call(++lastCall, lane, new Question(subjects, 0, now), witness);
            }
        }
        return lane.fresh.isEmpty() ? null : new Call(++lastCall, lane, lane.fresh.remove(), null);
    }

    /** Probes take turns, since any one kind may fail for reasons of its own: a stale witness, a run of bad ids. */
    private @Nullable Call probe(Lane lane, long now) {
        Customer witness = witnesses.best();
        if (witness != null && probes % 2 == 0) {
            return witnessAlone(lane, witness);
        }
        if (!lane.fresh.isEmpty() && probes % 4 != 3) {
            return new Call(++lastCall, lane, lane.fresh.removeLast(), null);
        }
        return ordinary(lane, now);
    }

    /** Ordinary traffic is evidence enough, where there is any and it mostly succeeds. */
    private boolean needsWitnessCall(Lane lane, long now) {
        return !lane.suspicions.isEmpty()
                && !witnessCallOpen
                && (odds.wantWitnesses()
                        || (open.isEmpty() && lane.fresh.isEmpty())
                        || now - lane.suspicions.element().since() > 10 * WITNESS_SPACING)
                && now - witnessCallAt >= WITNESS_SPACING;
    }

    private Call witnessAlone(Lane lane, Customer witness) {
        witnessCallOpen = true;
        return new Call(++lastCall, lane, new Question(new ArrayList<>(), 0, 0), witness);
    }
}
