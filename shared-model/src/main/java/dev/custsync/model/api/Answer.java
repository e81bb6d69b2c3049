package dev.custsync.model.api;

import dev.custsync.model.Messages;
import tools.jackson.databind.JsonNode;

/** What a call said about one customer. */
public sealed interface Answer {

    /** The item that {@code target.columns} points into. */
    record Found(JsonNode item) implements Answer {}

    /** The API says that there is no such customer. */
    record Missing() implements Answer {}

    /** This customer's part of the call failed, and is tried again. */
    record Failed(CallFailedException.Kind kind, String reason) implements Answer {}

    /** An item made from a map, a record or anything else that Jackson can write. */
    static Answer found(Object item) {
        return new Found(Messages.JSON.valueToTree(item));
    }
}
