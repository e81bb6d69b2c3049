/** The database, the user's tables and our own. */
@NullMarked
package dev.custsync.runtime.table;

import org.jspecify.annotations.NullMarked;
