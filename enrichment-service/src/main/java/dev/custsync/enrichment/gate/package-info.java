/** Admits calls within the limits, makes them, and publishes what they yield. */
@NullMarked
package dev.custsync.enrichment.gate;

import org.jspecify.annotations.NullMarked;
