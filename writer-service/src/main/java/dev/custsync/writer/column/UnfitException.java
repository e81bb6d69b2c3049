package dev.custsync.writer.column;

/** A value does not fit its column. The message follows the column's name in a reason, and never quotes the value. */
final class UnfitException extends Exception {

    UnfitException(String problem) {
        super(problem, null, false, false);
    }
}
