/** Failures, dead letters and single customers. */
@NullMarked
package dev.custsync.producer.admin.inspect;

import org.jspecify.annotations.NullMarked;
