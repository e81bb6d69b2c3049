/** The {@code custsync} command and its subcommands. */
@NullMarked
package dev.custsync.cli;

import org.jspecify.annotations.NullMarked;
