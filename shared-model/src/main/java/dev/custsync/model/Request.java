package dev.custsync.model;

import dev.custsync.model.api.Customer;
import java.util.List;

/**
 * The rows for one API call.
 *
 * @param at when it was requested, in microseconds since 1970 by the database's clock
 * @param run the run that asked, or {@link #LIVE}
 * @param witnesses customers that the API is known to have, to tell its failures from a customer's
 */
public record Request(int v, long at, long run, List<Row> rows, List<Customer> witnesses) implements Message {

    /** The run of a captured row. */
    public static final long LIVE = 0;

    public Request {
        rows = List.copyOf(rows);
        witnesses = List.copyOf(witnesses);
    }

    public Request(long at, long run, List<Row> rows, List<Customer> witnesses) {
        this(VERSION, at, run, rows, witnesses);
    }
}
