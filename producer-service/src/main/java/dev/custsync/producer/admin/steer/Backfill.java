package dev.custsync.producer.admin.steer;

import dev.custsync.producer.admin.sql.UserSql;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.run.Run;
import dev.custsync.producer.scan.KeyRange;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An operator's request for a backfill or a refresh. Both keys are included. */
record Backfill(
        @Nullable JsonNode from,
        @Nullable JsonNode to,
        @Nullable String where,
        @Nullable Long limit,
        boolean refresh) {

    /** @param highestKey rows beyond it are new customers, which capture takes */
    Run.Order order(BigInteger highestKey) {
        BigInteger first = key("from", from);
        BigInteger last = key("to", to);
        if (first != null && last != null && first.compareTo(last) > 0) {
            throw new Refusal("The first key, " + first + ", is above the last, " + last + ". Swap them.");
        }
        if (limit != null && limit < 1) {
            throw new Refusal("The limit is " + limit + ". Give 1 or more, or leave it out to take every row.");
        }
        KeyRange range = KeyRange.ALL.upTo(highestKey);
        range = first == null ? range : range.above(first.subtract(BigInteger.ONE));
        range = last == null ? range : range.upTo(last);
        return new Run.Order(
                refresh ? Run.Kind.REFRESH : Run.Kind.BACKFILL,
                range,
                where == null ? null : UserSql.condition(where),
                limit,
                first == null && last == null && where == null && limit == null);
    }

    private static @Nullable BigInteger key(String field, @Nullable JsonNode value) {
        if (value == null || value.isNull()) {
            return null;
        }
        String text = value.isString() ? value.asString().strip() : value.toString();
        if (!text.matches("-?\\d{1,20}")) {
            throw new Refusal(
                    "'" + field + "' takes a key of the source table, which is a whole number of at most 20 digits.");
        }
        return new BigInteger(text);
    }
}
