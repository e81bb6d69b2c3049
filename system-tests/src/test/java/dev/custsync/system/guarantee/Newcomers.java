package dev.custsync.system.guarantee;

import java.util.ArrayList;
import java.util.List;

/** Judges guarantee 9 by the order in which details were stored, which needs no clock. */
final class Newcomers {

    private Newcomers() {}

    static List<String> overtaken(Evidence evidence) {
        long allowed = evidence.expected().overtakers;
        if (evidence.arrivals().isEmpty() || evidence.schema().count("SELECT COUNT(*) FROM cust_detail") <= allowed) {
            return List.of();
        }
        List<String> violations = new ArrayList<>();
        evidence.arrivals().forEach((id, storedBefore) -> {
            long overtakers = evidence.schema()
                    .count(
                            "SELECT COUNT(*) FROM cust_detail WHERE id > ?"
                                    + " AND id < (SELECT MIN(id) FROM cust_detail WHERE cust_id = ?)",
                            storedBefore,
                            id);
            if (overtakers > allowed) {
                violations.add(id + " waited for " + overtakers + " other rows");
            }
        });
        return violations;
    }
}
