/** Fetches the API's token, and decides when to fetch the next. */
@NullMarked
package dev.custsync.enrichment.api.token;

import org.jspecify.annotations.NullMarked;
