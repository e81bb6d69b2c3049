package dev.custsync.enrichment.inquiry;

import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.Customer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Draws verdicts from a call's answers, and queues whoever needs another call. Blame needs evidence:
 *
 * <ul>
 *   <li>Someone is not found only by a reply that has found someone else.
 *   <li>A failed call is repeated once, and then halved until one customer fails alone.
 *   <li>That customer is failed only after so many failures, each followed by a success, that chance is ruled out.
 * </ul>
 */
final class Judge {

    private static final String NOBODY = "the API has found nobody, not even customers that it had before."
            + " If that is not an outage, check the id parameter in custsync.api.url or custsync.api.body";
    private static final int MOST_EMPTY_REPLIES = 4;
    private static final int MOST_THROTTLES = 30;
    private static final int FREE_THROTTLES = 3;
    private static final int STRIKES_FOR_ABSENCE = 2;
    private static final int CALLS_THAT_MAKE_A_STRETCH = 3;
    private static final long FIRST_DELAY = Duration.ofMillis(50).toNanos();
    private static final long LONGEST_DELAY = Duration.ofSeconds(1).toNanos();

    private final int batchSize;
    private final Breaker breaker;
    private final WitnessPool witnesses;
    private final Odds odds;
    private int callsWithOnlyUnknownIds;

    Judge(int batchSize, Breaker breaker, WitnessPool witnesses, Odds odds) {
        this.batchSize = batchSize;
        this.breaker = breaker;
        this.witnesses = witnesses;
        this.odds = odds;
    }

    /** In a stretch of unknown ids, a first call without a witness would be wasted. */
    boolean isInUnknownStretch() {
        return batchSize > 1 && callsWithOnlyUnknownIds >= CALLS_THAT_MAKE_A_STRETCH;
    }

    /**
     * Returns the verdicts that the call allows, on its own subjects and on earlier suspects.
     *
     * @param lastCall the number of the last call that has started
     * @param othersServed whether the API is at work on other calls
     */
    List<Verdict> judge(
            Call call, Map<String, Answer> answers, List<Lane> lanes, long lastCall, boolean othersServed, long now) {
        List<Verdict> verdicts = new ArrayList<>();
        List<Subject> absent = new ArrayList<>();
        List<Subject> failed = new ArrayList<>();
        Answer.Failed failure = null;
        Customer found = null;
        if (call.witness != null) {
            Answer answer = answers.get(call.witness.id());
            found = answer instanceof Answer.Found ? call.witness : null;
            failure = answer instanceof Answer.Failed failedToo ? failedToo : null;
            if (found == null) {
                witnesses.disappointed(call.witness);
            }
        }
        for (Subject subject : call.question.subjects) {
            Answer answer = answers.get(subject.row.id());
            if (answer instanceof Answer.Found item) {
                found = verdicts.isEmpty() ? subject.row.customer() : found;
                verdicts.add(subject.found(item.item()));
            } else if (answer instanceof Answer.Failed itsFailure) {
                failed.add(subject);
                failure = itsFailure;
            } else {
                absent.add(subject);
            }
        }
        if (!verdicts.isEmpty() || !absent.isEmpty()) {
            callsWithOnlyUnknownIds =
                    verdicts.isEmpty() ? Math.min(CALLS_THAT_MAKE_A_STRETCH, callsWithOnlyUnknownIds + 1) : 0;
        }

        boolean throttled = failure != null && failure.kind() == CallFailedException.Kind.THROTTLED;
        if (!throttled) {
            odds.add(call, found == null && (failure != null || call.isWitnessOnly()), now);
        }
        if (found != null) {
            breaker.fruitful(call.number);
            witnesses.found(found);
            absent.forEach(subject -> verdicts.add(subject.notFound()));
            lanes.forEach(lane -> strike(lane, call.number, verdicts, now));
        } else {
            // Throttling beside calls that are being served is the limit's business.
            if (!throttled || !othersServed || breaker.isOpen()) {
                breaker.fruitless(call.number, failure == null ? NOBODY : failure.reason(), now);
            }
            absent.forEach(subject -> doubt(call, subject, lastCall, now));
        }
        if (failure != null && !failed.isEmpty()) {
            Question question = call.question;
            question.subjects.clear();
            question.subjects.addAll(failed);
            question.doubted = call.witness != null;
            retry(call.lane, question, failure, lastCall, now);
        }
        return verdicts;
    }

    private void doubt(Call call, Subject subject, long lastCall, long now) {
        if (batchSize == 1) {
            call.lane.suspicions.add(new Suspicion(call.question, Suspicion.Charge.ABSENT, NOBODY, lastCall, now));
        } else if (!breaker.isOpen() && ++subject.emptyReplies >= MOST_EMPTY_REPLIES) {
            subject.giveUp();
        } else {
            subject.doubtedAt = now;
            call.lane.doubted.add(subject);
        }
    }

    private void retry(Lane lane, Question question, Answer.Failed failure, long lastCall, long now) {
        List<Subject> subjects = question.subjects;
        if (failure.kind() == CallFailedException.Kind.THROTTLED) {
            if (!breaker.isOpen() && ++question.throttles > MOST_THROTTLES) {
                subjects.forEach(Subject::giveUp);
            } else {
                askAgain(
                        lane,
                        question,
                        now + (question.throttles > FREE_THROTTLES ? delay(question.throttles - FREE_THROTTLES) : 0));
            }
        } else if (question.failures++ == 0) {
            askAgain(lane, question, now + FIRST_DELAY);
        } else if (subjects.size() == 1) {
            Suspicion.Charge charge = failure.kind() == CallFailedException.Kind.SUSPECT
                    ? Suspicion.Charge.FAILS
                    : Suspicion.Charge.UNREACHABLE;
            lane.suspicions.add(new Suspicion(question, charge, failure.reason(), lastCall, now));
        } else {
            int half = subjects.size() / 2;
            for (List<Subject> part : List.of(subjects.subList(0, half), subjects.subList(half, subjects.size()))) {
                Question smaller = new Question(new ArrayList<>(part), question.failures, now + FIRST_DELAY);
                smaller.doubted = question.doubted;
                lane.again.add(smaller);
            }
        }
    }

    /** A call has succeeded, which confirms every suspicion from before its start. */
    private void strike(Lane lane, long successfulCall, List<Verdict> verdicts, long now) {
        while (!lane.suspicions.isEmpty() && lane.suspicions.element().lastCall() < successfulCall) {
            Suspicion suspicion = lane.suspicions.remove();
            Question question = suspicion.question();
            // Failures of different kinds do not add up to a case.
            question.strikes = question.charge == suspicion.charge() ? question.strikes + 1 : 1;
            question.charge = suspicion.charge();
            int needed = suspicion.charge() == Suspicion.Charge.ABSENT ? STRIKES_FOR_ABSENCE : odds.strikesNeeded(now);
            if (question.strikes < needed && ++question.confirmations < Question.MOST_CONFIRMATIONS) {
                askAgain(lane, question, suspicion.since() + delay(question.strikes));
            } else if (question.strikes < needed || suspicion.charge() == Suspicion.Charge.UNREACHABLE) {
                suspicion.subject().giveUp();
            } else if (suspicion.charge() == Suspicion.Charge.ABSENT) {
                verdicts.add(suspicion.subject().notFound());
            } else {
                verdicts.add(suspicion.subject().failed(suspicion.reason()));
            }
        }
    }

    private static void askAgain(Lane lane, Question question, long notBefore) {
        question.notBefore = notBefore;
        lane.again.add(question);
    }

    private static long delay(int attempt) {
        return Math.min(LONGEST_DELAY, FIRST_DELAY << Math.min(attempt, 10));
    }
}
