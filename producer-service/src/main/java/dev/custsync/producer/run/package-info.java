/** Resumable passes over key ranges: backfills, retries, refreshes and sweeps. */
@NullMarked
package dev.custsync.producer.run;

import org.jspecify.annotations.NullMarked;
