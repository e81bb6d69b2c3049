package dev.custsync.system.guarantee;

import dev.custsync.sandbox.api.CallRecord;
import dev.custsync.sandbox.database.Schema;
import java.util.List;
import java.util.Map;

/**
 * All that a checker may look at.
 *
 * @param account the database user of the services
 * @param settings what the user has set
 * @param definitions the user's tables as the user last left them
 * @param arrivals for each customer who arrived while the services ran, the highest key of cust_detail at that time
 */
public record Evidence(
        Schema schema,
        String account,
        CallRecord calls,
        Map<String, Object> settings,
        List<String> definitions,
        Map<String, Long> arrivals,
        Expectations expected) {}
