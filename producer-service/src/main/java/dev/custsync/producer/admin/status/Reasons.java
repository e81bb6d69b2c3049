package dev.custsync.producer.admin.status;

import dev.custsync.model.ReplicaState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why work is held up, in plain words. What only follows from a graver cause is left out. */
final class Reasons {

    private Reasons() {}

    /** What stops or slows work against the operator's will. */
    static List<Status.Wait> faults(
            ReplicaState.@Nullable Wait database,
            ReplicaState.@Nullable Wait kafka,
            @Nullable Stored stored,
            Collection<ReplicaState.Enrichment> enrichment,
            Collection<ReplicaState.Writer> writers) {
        Map<String, Status.Wait> faults = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Long> add = (reason, since) ->
                faults.putIfAbsent(reason, new Status.Wait(reason, since == null ? null : Instant.ofEpochMilli(since)));
        if (database != null) {
            add.accept("the database does not answer (" + database.reason() + ")", database.since());
        }
        if (kafka != null) {
            add.accept("Kafka does not answer (" + kafka.reason() + ")", kafka.since());
        }
        if (database == null && kafka == null) {
            if (stored == null || !stored.leader()) {
                add.accept("no producer leads, so no row is requested", null);
            }
            if (enrichment.isEmpty()) {
                add.accept("no enrichment service is running, so no call is made", null);
            }
            if (writers.isEmpty()) {
                add.accept("no writer service is running, so no answer is stored", null);
            }
            Stream.<ReplicaState>concat(writers.stream(), enrichment.stream())
                    .map(ReplicaState::waiting)
                    .filter(Objects::nonNull)
                    .forEach(wait -> add.accept(wait.reason(), wait.since()));
            String note = stored == null || !stored.leader()
                    ? null
                    : stored.state().notes().waiting();
            if (note != null) {
                add.accept(note, null);
            }
        }
        return List.copyOf(faults.values());
    }

    /** What waits for a word from the operator. */
    static List<Status.Wait> choices(Stored stored, long heldBack) {
        List<String> reasons = new ArrayList<>();
        if (stored.state().paused()) {
            reasons.add("calls are paused until 'custsync resume'");
        }
        if (stored.unfitAnswers() > 0) {
            reasons.add(String.format(
                    Locale.ROOT,
                    "%,d answers do not fit the table; change it as 'custsync failures' shows, and 'custsync retry' stores"
                            + " them without new calls",
                    stored.unfitAnswers()));
        }
        if (heldBack > 0
                && stored.active().stream().noneMatch(run -> run.order().wholeTable())) {
            reasons.add(String.format(
                    Locale.ROOT,
                    "%,d pending rows up to key %s are held back until 'custsync backfill'",
                    heldBack,
                    stored.state().floor()));
        }
        return reasons.stream().map(reason -> new Status.Wait(reason, null)).toList();
    }
}
