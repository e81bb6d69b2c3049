/** Lets one replica at a time do the producer's work. */
@NullMarked
package dev.custsync.producer.lead;

import org.jspecify.annotations.NullMarked;
