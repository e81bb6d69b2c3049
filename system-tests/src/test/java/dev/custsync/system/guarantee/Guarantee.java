package dev.custsync.system.guarantee;

import java.util.List;
import java.util.function.Function;

/** The guarantees of {@code docs/guarantees.md}, in its order, each with its checker. */
public enum Guarantee {
    COMPLETE(Statuses::pendingRows),
    DONE_MEANS_STORED(Details::missing),
    IDEMPOTENT(Details::doubledOrStale),
    RIGHT_VALUE(Details::wrong),
    NO_ONE_BLAMED(Statuses::blamedInnocents),
    ONE_BAD_CUSTOMER(Statuses::unrecordedMisses),
    WITHIN_LIMITS(Calls::overLimits),
    BOUGHT_ONCE(Calls::repeated),
    NEW_CUSTOMERS_FIRST(Newcomers::overtaken),
    GENTLE(Gentleness::offences);

    private final Function<Evidence, List<String>> checker;

    Guarantee(Function<Evidence, List<String>> checker) {
        this.checker = checker;
    }

    /** Empty if it holds. */
    public List<String> violations(Evidence evidence) {
        return checker.apply(evidence).stream().limit(10).toList();
    }
}
