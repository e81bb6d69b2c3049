/** Sends a request and receives its reply, within limits of time and memory. */
@NullMarked
package dev.custsync.enrichment.api.http;

import org.jspecify.annotations.NullMarked;
