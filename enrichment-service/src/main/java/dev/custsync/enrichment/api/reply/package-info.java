/** Finds in a reply what it says about each customer. */
@NullMarked
package dev.custsync.enrichment.api.reply;

import org.jspecify.annotations.NullMarked;
