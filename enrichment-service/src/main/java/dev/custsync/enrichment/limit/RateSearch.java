package dev.custsync.enrichment.limit;

/**
 * Finds the calls per second above which the API refuses. It holds nothing back until it is told of a refusal.
 *
 * <p>After a refusal the rate drops by a margin and creeps back up, then past the refused rate ever faster, until it is
 * no limit at all. The margin narrows as the refused rate and the rate that the API has granted close in. The creep is
 * the slower the more a refusal costs, since one Retry-After can waste a whole second.
 */
final class RateSearch {

    // Margins are logarithms of a ratio of rates.
    private static final double FIRST_MARGIN = 0.24;
    private static final double WIDEST_MARGIN = 0.5;
    private static final double NARROWEST_MARGIN = 0.03;
    private static final double SHARE_OF_DOUBT = 0.29;

    /** The creep back takes this many times cost / margin calls. The first guess is crude, so it is soon left. */
    private static final double PATIENCE = 3;

    private static final double FIRST_PATIENCE = 0.21;

    private static final double CALLS_PER_REFUSAL = 10;
    private static final int USELESS_SLOWDOWNS = 8;
    private static final double LONGEST_BACK_OFF_SECONDS = 2;
    private static final double LONGEST_GAP_SECONDS = 10;
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    private final Pacer pacer = new Pacer(0.005);
    private final RecentRate recent = new RecentRate();
    private double rate = UNLIMITED;

    private double refusedRate;
    private double margin;
    private double patience;
    /** What the last run of refusals cost, in calls. */
    private double cost;

    private int uselessSlowdowns;

    // Since the last run of refusals began:
    private long answers;
    private long accepted;

    private double firstRefusalAt = Double.NEGATIVE_INFINITY;
    private double lastRefusalAt = Double.NEGATIVE_INFINITY;
    private double lastStartAt;
    private boolean refusing;
    private double backOff;

    boolean isPacing() {
        return rate != UNLIMITED;
    }

    double nextStart() {
        double paced = pacer.nextStart(rate);
        return refusing ? Math.max(paced, Math.max(lastRefusalAt, lastStartAt) + backOff) : paced;
    }

    void started(Ticket ticket) {
        pacer.started(ticket.startedAt(), rate);
        recent.add(ticket.startedAt());
        lastStartAt = ticket.startedAt();
        accepted++;
    }

    /** Comes before {@link #refused}, and also for a refusal that has another reason. */
    void notAccepted() {
        recent.takeBack();
        accepted--;
    }

    void answered(Ticket ticket) {
        if (ticket.startedAt() < firstRefusalAt) {
            return;
        }
        refusing = false;
        if (isPacing()) {
            double progress = ++answers * margin / cost / patience;
            double beyond = Math.max(0, progress - 1);
            rate = refusedRate * Math.exp(margin * (progress - 1 + beyond * beyond / 4));
            if (rate > 100 * refusedRate || uselessSlowdowns >= USELESS_SLOWDOWNS) {
                rate = UNLIMITED;
                uselessSlowdowns = 0;
            }
        }
    }

    void refused(Ticket ticket, double now, double pause) {
        if (ticket.startedAt() >= lastRefusalAt) {
            if (!refusing) {
                slowDown(now, pause);
            }
            backOff = Math.min(LONGEST_BACK_OFF_SECONDS, refusing ? 2 * backOff : 1 / rate);
            refusing = true;
            lastRefusalAt = now;
        }
        if (isPacing()) {
            cost = Math.max(cost + CALLS_PER_REFUSAL, pause * rate);
        }
    }

    private void slowDown(double now, double pause) {
        // An average lags behind a rate that was rising.
        double tooFast = Math.min(rate, (isPacing() ? 1.2 : 1.1) * recent.perSecond());
        if (isPacing()) {
            // The API's allowance was spent at both refusals, so it grants at least what it accepted in between.
            double granted = Math.max(1, accepted) / (now - firstRefusalAt);
            // A refusal or two that cost no pause are no sign of being far too fast.
            boolean mild = pause == 0 && cost <= 2 * CALLS_PER_REFUSAL;
            double doubt = mild ? 0 : Math.log(tooFast / granted);
            margin = Math.max(NARROWEST_MARGIN, Math.min(Math.min(WIDEST_MARGIN, 3 * margin), SHARE_OF_DOUBT * doubt));
            patience = PATIENCE;
            // Refusals that come at any rate would otherwise drive it to zero.
            uselessSlowdowns = margin == NARROWEST_MARGIN && tooFast < refusedRate ? uselessSlowdowns + 1 : 0;
        } else {
            margin = FIRST_MARGIN;
            patience = FIRST_PATIENCE;
        }
        // The rate rises only with answers, so it must never be too low to get any.
        rate = Math.max(tooFast * Math.exp(-margin), 1 / Math.max(LONGEST_GAP_SECONDS, pause));
        refusedRate = rate * Math.exp(margin);
        firstRefusalAt = now;
        accepted = 0;
        answers = 0;
        cost = 0;
    }
}
