package dev.custsync.enrichment.gate;

import dev.custsync.enrichment.limit.AdaptiveLimit;
import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.Customer;
import dev.custsync.model.api.CustomerApi;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** How one call to the API ended. A failure of the whole call is a failure for each of its customers. */
record Attempt(Map<String, Answer> answers, AdaptiveLimit.Result result, Duration retryAfter) {

    /** A plugin that throws here has not objected: the call then shows whose fault it is. */
    static Optional<String> objection(CustomerApi api, Customer customer) {
        try {
            return api.objectionTo(customer);
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    static Attempt make(CustomerApi api, List<Customer> customers) {
        CallFailedException failure;
        try {
            Map<String, Answer> answers = Map.copyOf(api.ask(customers));
            boolean throttled = answers.values().stream()
                    .anyMatch(answer -> answer instanceof Answer.Failed failed
                            && failed.kind() == CallFailedException.Kind.THROTTLED);
            return new Attempt(
                    answers, throttled ? AdaptiveLimit.Result.THROTTLED : AdaptiveLimit.Result.ANSWERED, Duration.ZERO);
        } catch (CallFailedException e) {
            failure = e;
        } catch (InterruptedException e) {
            failure = new CallFailedException(
                    CallFailedException.Kind.SUSPECT, "the call has outlasted custsync.api.timeout");
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            // The message is the plugin's, and may hold anything.
            LoggerFactory.getLogger(Attempt.class).debug("A call has failed", e);
            failure = new CallFailedException(
                    CallFailedException.Kind.SUSPECT,
                    "the call has thrown " + e.getClass().getName());
        }
        Answer forAll = new Answer.Failed(failure.kind(), failure.reason());
        return new Attempt(
                customers.stream().collect(Collectors.toMap(Customer::id, customer -> forAll)),
                failure.kind() == CallFailedException.Kind.THROTTLED
                        ? AdaptiveLimit.Result.THROTTLED
                        : AdaptiveLimit.Result.FAILED,
                failure.retryAfter());
    }
}
