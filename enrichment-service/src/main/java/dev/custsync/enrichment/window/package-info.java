/** Consumes requests through a sliding window, with Kafka's offsets as the checkpoint. */
@NullMarked
package dev.custsync.enrichment.window;

import org.jspecify.annotations.NullMarked;
