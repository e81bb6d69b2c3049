/** Finds new rows. */
@NullMarked
package dev.custsync.producer.capture;

import org.jspecify.annotations.NullMarked;
