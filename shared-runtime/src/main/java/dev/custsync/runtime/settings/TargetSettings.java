package dev.custsync.runtime.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The table that the answers go into.
 *
 * @param columns for each column, a JSON Pointer into the customer's item
 */
public record TargetSettings(
        @DefaultValue("cust_detail") String table,
        @DefaultValue("cust_id") String id,
        @DefaultValue Map<String, String> columns) {

    /** The column that keeps older details from replacing newer ones. */
    public static final String REQUESTED_AT = "requested_at";

    public TargetSettings {
        if (columns.isEmpty()) {
            columns = new LinkedHashMap<>();
            for (String column : List.of("city", "name", "tel", "age")) {
                columns.put(column, "/" + column);
            }
        }
        for (Map.Entry<String, String> column : columns.entrySet()) {
            String setting = "target.columns." + column.getKey();
            Checks.pointer(setting, column.getValue());
            Checks.that(
                    !column.getKey().equalsIgnoreCase(id) && !column.getKey().equalsIgnoreCase(REQUESTED_AT),
                    setting,
                    "names a column that custsync fills by itself. Remove it from the map.");
        }
    }
}
