/** The two kinds of {@code CustomerApi}: HTTP as the settings describe it, and a user's jar. */
@NullMarked
package dev.custsync.enrichment.api;

import org.jspecify.annotations.NullMarked;
