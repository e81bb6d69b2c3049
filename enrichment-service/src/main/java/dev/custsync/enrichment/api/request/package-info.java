/** Turns the settings' templates and some customers into a request. */
@NullMarked
package dev.custsync.enrichment.api.request;

import org.jspecify.annotations.NullMarked;
