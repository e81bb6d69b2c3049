package dev.custsync.model;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** What became of one source row. */
public sealed interface Outcome extends Message permits Detail, Miss {

    BigInteger key();

    /** The customer id that the row had when it was requested. */
    @Nullable
    String id();

    /** The stamp of the request. */
    long at();
}
