/** The service that stores outcomes and marks source rows. */
@NullMarked
package dev.custsync.writer;

import org.jspecify.annotations.NullMarked;
