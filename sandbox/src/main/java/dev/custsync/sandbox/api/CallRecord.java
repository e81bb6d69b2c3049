package dev.custsync.sandbox.api;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the API has been asked since its record was last reset.
 *
 * @param calls every call that arrived
 * @param refused calls turned away with 429 by the capacity or the rate limit
 * @param oversized calls turned away with 400 for holding more than ten ids
 * @param failed calls that met an outage, a random failure or a failing id
 * @param answered calls that got a true reply, whether or not the caller was still there to read it
 * @param repeatedCalls answered calls that returned at least one customer who had been returned before
 * @param idsAsked ids in all calls, repeats included
 * @param distinctIdsAsked different ids in all calls
 * @param idsAnswered customers in all replies, repeats included; an unknown id is never answered
 * @param distinctIdsAnswered different customers in all replies
 * @param callsBySize at index n, the calls that held n ids; the last index counts the oversized
 * @param highestInFlight the most calls open at once, counting one that was refused on arrival
 * @param highestPerSecond the most calls that arrived within any one second
 * @param meanLatency from arrival to reply, over the answered calls, time in the queue included
 */
public record CallRecord(
        long calls,
        long refused,
        long oversized,
        long failed,
        long answered,
        long repeatedCalls,
        long idsAsked,
        long distinctIdsAsked,
        long idsAnswered,
        long distinctIdsAnswered,
        List<Long> callsBySize,
        int inFlight,
        int highestInFlight,
        int highestPerSecond,
        @JsonSetter(nulls = Nulls.SET) @Nullable Instant firstCallAt,
        Duration meanLatency) {

    public double meanIdsPerCall() {
        return calls == 0 ? 0 : (double) idsAsked / calls;
    }

    public double refusedShare() {
        return calls == 0 ? 0 : (double) refused / calls;
    }
}
