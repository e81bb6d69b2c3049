package dev.custsync.writer.column;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an item comes to in the target table. */
public sealed interface Mapped {

    /**
     * One value for each of {@link ItemMapping#columns()}: null, a {@code String}, a {@code Number}, or an
     * {@code Instant} for a {@code TIMESTAMP}.
     */
    record Values(List<@Nullable Object> values) implements Mapped {}

    /** The item cannot be stored exactly. The reason names the column and never quotes the value. */
    record Unfit(String reason) implements Mapped {}

    /** None of the pointers finds anything in the item, which is more likely their fault than the customer's. */
    record Unmatched() implements Mapped {

        public static final String REASON = "the answer has nothing at any pointer of custsync.target.columns";
    }
}
