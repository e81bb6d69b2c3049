package dev.custsync.system.guarantee;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Judges the status column: guarantees 1, 5 and 6. */
final class Statuses {

    private static final int NOT_FOUND = 2;
    private static final int FAILED = 3;

    private Statuses() {}

    static List<String> pendingRows(Evidence evidence) {
        return evidence.schema()
                .column("SELECT CONCAT('row ', id, ' is pending') FROM cust_info WHERE COALESCE(status, 0) = 0"
                        + " AND (" + evidence.expected().mayBePending + ") IS NOT TRUE LIMIT 10");
    }

    static List<String> blamedInnocents(Evidence evidence) {
        return Stream.of(NOT_FOUND, FAILED)
                .flatMap(status ->
                        evidence.schema().column("SELECT cust_id FROM cust_info WHERE status = ?", status).stream()
                                .filter(id -> !expected(evidence, status).contains(id))
                                .map(id -> id + " has status " + status + ": "
                                        + evidence.schema()
                                                .column("SELECT reason FROM custsync_misses WHERE cust_id <=> ?", id))
                                .limit(10))
                .toList();
    }

    /** That the others in a bad customer's call go through is {@link #pendingRows} and {@link #blamedInnocents}. */
    static List<String> unrecordedMisses(Evidence evidence) {
        List<String> violations = new ArrayList<>();
        for (int status : List.of(NOT_FOUND, FAILED)) {
            Set<String> unrecorded = new HashSet<>(expected(evidence, status));
            evidence.schema()
                    .column(
                            "SELECT i.cust_id FROM custsync_misses m JOIN cust_info i ON i.id = m.row_key"
                                    + " WHERE i.status = ? AND m.reason <> ''",
                            status)
                    .forEach(unrecorded::remove);
            unrecorded.forEach(id -> violations.add(id + " lacks status " + status + " or its reason"));
        }
        return violations;
    }

    private static Set<String> expected(Evidence evidence, int status) {
        return status == FAILED ? evidence.expected().failed : evidence.expected().notFound;
    }
}
