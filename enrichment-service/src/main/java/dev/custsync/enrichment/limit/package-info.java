/** Decides how many calls may be in flight, and how fast they may start. */
@NullMarked
package dev.custsync.enrichment.limit;

import org.jspecify.annotations.NullMarked;
