/** Prints or runs the SQL that makes the tables ready. */
@NullMarked
package dev.custsync.cli.init;

import org.jspecify.annotations.NullMarked;
