/** A real single-node Kafka broker inside the calling process. */
@NullMarked
package dev.custsync.broker;

import org.jspecify.annotations.NullMarked;
