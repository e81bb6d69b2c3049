/** Decides what to ask next and what an answer proves. No threads, no clock, no I/O. */
@NullMarked
package dev.custsync.enrichment.inquiry;

import org.jspecify.annotations.NullMarked;
