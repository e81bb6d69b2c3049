/** The commands that only talk to the admin API. */
@NullMarked
package dev.custsync.cli.client;

import org.jspecify.annotations.NullMarked;
