package dev.custsync.producer.admin.status;

import dev.custsync.producer.admin.census.Tally;
import dev.custsync.producer.run.Run;
import dev.custsync.producer.scan.KeyRange;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A run, as the API shows it. */
public record RunView(
        long id,
        String kind,
        String state,
        @Nullable String from,
        String to,
        @Nullable String where,
        @Nullable Long limit,
        long requested,
        double progress,
        @Nullable String problem,
        Instant createdAt,
        @Nullable Instant endedAt) {

    public static RunView of(Run run, Tally tally) {
        Run.Order order = run.order();
        KeyRange range = order.range();
        return new RunView(
                run.id(),
                word(run.kind()),
                word(run.status()),
                range.after().equals(KeyRange.BELOW_ALL)
                        ? null
                        : range.after().add(BigInteger.ONE).toString(),
                range.last().toString(),
                order.where(),
                order.limit(),
                run.requested(),
                progress(run, tally),
                run.problem(),
                run.createdAt(),
                run.endedAt());
    }

    /** A constant as the API spells it, such as {@code not-found}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static double progress(Run run, Tally tally) {
        if (run.pass() > 1 || run.status() == Run.Status.DRAINING || run.status() == Run.Status.FINISHED) {
            return 1;
        }
        KeyRange range = run.order().range();
        Long limit = run.order().limit();
        double byLimit = limit == null ? 0 : Math.min(1, (double) run.requested() / limit);
        return Math.max(byLimit, tally.share(range.upTo(run.cursor()), range));
    }
}
