package dev.custsync.model.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Answers for a few customers at a time. Implement it for an interface that the HTTP settings cannot describe.
 *
 * <p>Limits, retries and the search for a bad id happen around it, so it makes one attempt and nothing more. Many
 * threads call it at once, and a call that outlasts {@code api.timeout} is interrupted.
 */
public interface CustomerApi {

    /** Receives {@code api.options} once, before any call. An exception stops the start, and its message is shown. */
    default void configure(Map<String, String> options) {}

    /**
     * Asks about at most {@code api.batch-size} customers, whose ids are distinct.
     *
     * @return an answer by customer id; whoever is left out was not found
     * @throws CallFailedException to say what kind of failure it was; any other exception counts as {@link
     *     CallFailedException.Kind#SUSPECT}
     */
    Map<String, Answer> ask(List<Customer> customers) throws Exception;

    /** Why this customer cannot be asked about at all, if so. The row then fails without a call. */
    default Optional<String> objectionTo(Customer customer) {
        return Optional.empty();
    }
}
