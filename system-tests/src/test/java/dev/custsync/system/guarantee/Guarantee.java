package dev.custsync.system.guarantee;

import java.util.List;

/** The guarantees of {@code docs/guarantees.md}, in its order. */
public enum Guarantee {
    COMPLETE,
    DONE_MEANS_STORED,
    IDEMPOTENT,
    RIGHT_VALUE,
    NO_ONE_BLAMED,
    ONE_BAD_CUSTOMER,
    WITHIN_LIMITS,
    BOUGHT_ONCE,
    NEW_CUSTOMERS_FIRST,
    GENTLE;

    /** The first few that its checker finds. Empty if it holds. */
    public List<String> violations(Evidence evidence) {
        List<String> all = switch (this) {
            case COMPLETE -> Statuses.pendingRows(evidence);
            case DONE_MEANS_STORED -> Details.missing(evidence);
            case IDEMPOTENT -> Details.doubledOrStale(evidence);
            case RIGHT_VALUE -> Details.wrong(evidence);
            case NO_ONE_BLAMED -> Statuses.blamedInnocents(evidence);
            case ONE_BAD_CUSTOMER -> Statuses.unrecordedMisses(evidence);
            case WITHIN_LIMITS -> Calls.overLimits(evidence);
            case BOUGHT_ONCE -> Calls.repeated(evidence);
            case NEW_CUSTOMERS_FIRST -> Newcomers.overtaken(evidence);
            case GENTLE -> Gentleness.offences(evidence);
        };
        return all.stream().limit(10).toList();
    }
}
