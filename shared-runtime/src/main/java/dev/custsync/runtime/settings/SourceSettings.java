package dev.custsync.runtime.settings;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The table of customers to ask about. */
public record SourceSettings(
        @DefaultValue("cust_info") String table,
        @DefaultValue("id") String key,
        @DefaultValue("cust_id") String id,
        @DefaultValue List<String> extra,
        @DefaultValue("status") String status,
        @DefaultValue Statuses statuses,
        @Nullable String remark,
        @DefaultValue("done") String doneRemark,
        @Nullable String where) {

    /** The values of the status column. 0 and NULL are pending; rows with any other value are never touched. */
    public record Statuses(
            @DefaultValue("1") int done,
            @DefaultValue("2") int notFound,
            @DefaultValue("3") int failed) {

        public Statuses {
            Checks.that(
                    Stream.of(0, done, notFound, failed).distinct().count() == 4,
                    "source.statuses",
                    "needs three different values, and none of them 0, which means pending.");
        }
    }
}
