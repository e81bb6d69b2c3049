package dev.custsync.producer.scan;

import java.math.BigInteger;

/** The keys above {@code after}, up to and including {@code last}. */
public record KeyRange(BigInteger after, BigInteger last) {

    /** Lower than any key of any integer type. */
    public static final BigInteger BELOW_ALL =
            BigInteger.valueOf(Long.MIN_VALUE).subtract(BigInteger.ONE);

    /** The highest key of any integer type. */
    public static final BigInteger HIGHEST = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);

    public static final KeyRange ALL = new KeyRange(BELOW_ALL, HIGHEST);

    public boolean isEmpty() {
        return after.compareTo(last) >= 0;
    }

    /** What is left of this range above a key. */
    public KeyRange above(BigInteger key) {
        return new KeyRange(after.max(key), last);
    }

    public KeyRange upTo(BigInteger key) {
        return new KeyRange(after, last.min(key));
    }

    public String sql(String column) {
        return column + " > " + after + " AND " + column + " <= " + last;
    }
}
