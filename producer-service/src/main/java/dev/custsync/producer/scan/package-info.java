/** Reads the source table in key ranges, a short statement at a time. */
@NullMarked
package dev.custsync.producer.scan;

import org.jspecify.annotations.NullMarked;
