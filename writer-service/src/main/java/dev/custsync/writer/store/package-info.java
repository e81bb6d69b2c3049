/** The transaction that stores outcomes. */
@NullMarked
package dev.custsync.writer.store;

import org.jspecify.annotations.NullMarked;
