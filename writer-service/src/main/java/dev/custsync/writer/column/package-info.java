/** Turns an API's items into column values, exactly or not at all. */
@NullMarked
package dev.custsync.writer.column;

import org.jspecify.annotations.NullMarked;
