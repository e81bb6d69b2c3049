package dev.custsync.sandbox.api;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** How often each id was seen. A sample id with seven digits takes two bytes, and its count stops at 65,535. */
final class IdCounts {
    private char[] byRow = new char[0];
    private final Map<String, Integer> others = new HashMap<>();
    private long distinct;

    /** Returns whether the id had been seen before. */
    boolean add(String id) {
        int row = row(id);
        boolean seen;
        if (row < 0) {
            seen = others.merge(id, 1, Integer::sum) > 1;
        } else {
            if (row >= byRow.length) {
                byRow = Arrays.copyOf(byRow, row + row / 2 + 1024);
            }
            seen = byRow[row] > 0;
            byRow[row] = (char) Math.min(byRow[row] + 1, Character.MAX_VALUE);
        }
        if (!seen) {
            distinct++;
        }
        return seen;
    }

    int count(String id) {
        int row = row(id);
        if (row < 0) {
            return others.getOrDefault(id, 0);
        }
        return row < byRow.length ? byRow[row] : 0;
    }

    long distinct() {
        return distinct;
    }

    /** The number in an id such as C0000001, or -1 for any other id. */
    private static int row(String id) {
        if (id.length() != 8 || id.charAt(0) != 'C') {
            return -1;
        }
        int row = 0;
        for (int i = 1; i < id.length(); i++) {
            char digit = id.charAt(i);
            if (digit < '0' || digit > '9') {
                return -1;
            }
            row = row * 10 + (digit - '0');
        }
        return row;
    }
}
