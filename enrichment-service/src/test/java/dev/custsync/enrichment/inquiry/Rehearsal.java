package dev.custsync.enrichment.inquiry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Detail;
import dev.custsync.model.Miss;
import dev.custsync.model.Outcome;
import dev.custsync.model.Request;
import dev.custsync.model.Row;
import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.Customer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays an {@link Agenda} against a made-up API, in simulated time. Customers are called by their row's number. */
final class Rehearsal {

    static final long SECOND = 1_000_000_000;
    static final Answer FOUND = Answer.found(Map.of());
    static final Answer MISSING = new Answer.Missing();
    static final Answer ERROR = new Answer.Failed(CallFailedException.Kind.SUSPECT, "the API has answered 500");
    static final String WITNESS = "-1";

    private static final long LATENCY = SECOND / 10;
    private static final long TICK = SECOND / 100;
    private static final int CONCURRENCY = 30;

    /** Given the ids of a call, says how each of them is answered. */
    interface Api extends Function<List<Integer>, Function<Integer, Answer>> {}

    private record Flight(Call call, Map<String, Answer> answers, long endsAt) {}

    final Agenda agenda;
    final Lane live = new Lane(0, true);
    final Lane backfill = new Lane(0, false);
    final List<List<Integer>> calls = new ArrayList<>();
    final Map<Integer, Outcome> outcomes = new TreeMap<>();
    long now;
    int unfinishedJobs;

    private final int batchSize;
    private final Queue<Flight> flights = new PriorityQueue<>(Comparator.comparingLong(Flight::endsAt));
    private int nextRow;

    Rehearsal(int batchSize) {
        this.batchSize = batchSize;
        this.agenda = new Agenda(batchSize, 0);
        for (Lane lane : List.of(live, backfill)) {
            lane.lease(Long.MAX_VALUE);
            agenda.add(lane);
        }
    }

    Rehearsal request(Lane lane, int rows, String... witnesses) {
        for (int end = nextRow + rows; nextRow < end; nextRow = Math.min(end, nextRow + batchSize)) {
            List<Row> batch = IntStream.range(nextRow, Math.min(end, nextRow + batchSize))
                    .mapToObj(row -> new Row(BigInteger.valueOf(row), Integer.toString(row), Map.of()))
                    .toList();
            Request request = new Request(
                    1,
                    lane.isLive() ? 0 : 1,
                    batch,
                    Stream.of(witnesses).map(Customer::new).toList());
            unfinishedJobs++;
            agenda.submit(new Job(request, lane, () -> unfinishedJobs--), customer -> Optional.empty(), now);
        }
        return this;
    }

    /** Until all work has ended, or the time is up. */
    Rehearsal play(double seconds, Api api) {
        for (long end = now + (long) (seconds * SECOND); now < end && unfinishedJobs > 0; now += TICK) {
            while (!flights.isEmpty() && flights.element().endsAt() <= now) {
                Flight flight = flights.remove();
                agenda.ended(flight.call(), flight.answers(), now).forEach(this::publish);
            }
            agenda.expire(now);
            for (Call call; flights.size() < CONCURRENCY && (call = agenda.next(now)) != null; ) {
                List<Integer> ids = call.customers().stream()
                        .map(customer -> Integer.valueOf(customer.id()))
                        .toList();
                assertThat(ids).hasSizeBetween(1, batchSize);
                calls.add(ids);
                Map<String, Answer> answers = ids.stream().collect(Collectors.toMap(String::valueOf, api.apply(ids)));
                // Errors come back faster than answers.
                flights.add(new Flight(call, answers, now + (answers.containsValue(FOUND) ? LATENCY : TICK)));
            }
        }
        return this;
    }

    List<Integer> rows(Miss.Kind kind) {
        return outcomes.keySet().stream()
                .filter(row -> outcomes.get(row) instanceof Miss miss && miss.kind() == kind)
                .toList();
    }

    long done() {
        return outcomes.values().stream().filter(Detail.class::isInstance).count();
    }

    private void publish(Verdict verdict) {
        assertThat(outcomes.put(verdict.outcome().key().intValue(), verdict.outcome()))
                .as("a second verdict")
                .isNull();
        verdict.job().settleRow();
    }
}
