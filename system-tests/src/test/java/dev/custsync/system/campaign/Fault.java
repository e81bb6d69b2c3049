package dev.custsync.system.campaign;

import dev.custsync.system.harness.Service;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** One fault. {@code service} is the one that it strikes, where it strikes one; {@code dice} settles its details. */
record Fault(Kind kind, Service service, Duration delay, long dice) {

    enum Kind {
        KILL,
        CLEAN_STOP,
        FREEZE,
        REPLICA_ADDED,
        REPLICA_REMOVED,
        BROKER_KILLED,
        BROKER_CUT,
        BROKER_SILENT,
        TOPIC_DELETED,
        DATABASE_KILLED,
        DATABASE_CUT,
        DATABASE_SILENT,
        BINLOG_PURGED,
        API_OUTAGE
    }

    /** Two faults with the same target never overlap. */
    String target() {
        return switch (kind) {
            case KILL, CLEAN_STOP, FREEZE, REPLICA_ADDED, REPLICA_REMOVED -> service.name();
            case BROKER_KILLED, BROKER_CUT, BROKER_SILENT, TOPIC_DELETED -> "KAFKA";
            case DATABASE_KILLED, DATABASE_CUT, DATABASE_SILENT, BINLOG_PURGED -> "DATABASE";
            case API_OUTAGE -> "API";
        };
    }

    /** Whether an answer that was paid for may be lost to it. */
    boolean mayRepeatCalls() {
        return switch (kind) {
            case KILL, FREEZE -> service != Service.WRITER;
            case BROKER_KILLED, BROKER_CUT, BROKER_SILENT, TOPIC_DELETED -> true;
            default -> false;
        };
    }

    /** Half of all freezes and silences outlast the ten seconds after which a lock or a partition is given away. */
    Duration length() {
        return Duration.ofSeconds(pick(List.of(2, 5, 12, 14)));
    }

    <T> T pick(List<T> choices) {
        return choices.get(Math.floorMod(dice, choices.size()));
    }

    String label() {
        String words = kind.name().replace('_', ' ');
        return (kind.compareTo(Kind.FREEZE) <= 0 ? words + " " + service : words).toLowerCase(Locale.ROOT);
    }
}
