package dev.custsync.model;

import java.util.Base64;
import java.util.BitSet;

/**
 * The offsets above a committed one that are finished already, kept in the commit's metadata as a Base64 bit set. Bit
 * {@code i} stands for the committed offset plus {@code i}.
 */
public final class FinishedOffsets {

    /** The most offsets that fit the 4,096 bytes that a broker accepts by default. */
    public static final int MAX_SPAN = 24_000;

    private static final String PREFIX = "1:";

    private FinishedOffsets() {}

    public static String write(BitSet finished) {
        return finished.isEmpty() ? "" : PREFIX + Base64.getEncoder().encodeToString(finished.toByteArray());
    }

    /** Metadata that another tool wrote says that nothing is finished. */
    public static BitSet read(String metadata) {
        try {
            return metadata.startsWith(PREFIX)
                    ? BitSet.valueOf(Base64.getDecoder().decode(metadata.substring(PREFIX.length())))
                    : new BitSet();
        } catch (IllegalArgumentException e) {
            return new BitSet();
        }
    }
}
