/** Counts of the source rows, kept by key segment so that nobody has to wait for a scan. */
@NullMarked
package dev.custsync.producer.admin.census;

import org.jspecify.annotations.NullMarked;
