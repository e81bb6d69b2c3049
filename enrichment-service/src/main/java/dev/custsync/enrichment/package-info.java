/** The enrichment service: it turns requests into API calls, and answers into outcomes. */
@NullMarked
package dev.custsync.enrichment;

import org.jspecify.annotations.NullMarked;
