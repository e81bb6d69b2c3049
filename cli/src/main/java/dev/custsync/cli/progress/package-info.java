/** The one line that says how far along it is. */
@NullMarked
package dev.custsync.cli.progress;

import org.jspecify.annotations.NullMarked;
