package dev.custsync.enrichment.inquiry;

import dev.custsync.model.api.Customer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Customers that the API is known to have. The one found last is used first; one that lets us down goes to the back. */
final class WitnessPool {

    private static final int SIZE = 16;

    private final Deque<Customer> customers = new ArrayDeque<>();

    void found(Customer customer) {
        customers.remove(customer);
        makeRoom();
        customers.addFirst(customer);
    }

    /** The producer's word, which may be stale. */
    void suggested(Customer customer) {
        if (!customers.contains(customer)) {
            makeRoom();
            customers.addLast(customer);
        }
    }

    void disappointed(Customer customer) {
        if (customers.remove(customer)) {
            customers.addLast(customer);
        }
    }

    @Nullable
    Customer best() {
        return customers.peekFirst();
    }

    private void makeRoom() {
        if (customers.size() == SIZE) {
            customers.removeLast();
        }
    }
}
