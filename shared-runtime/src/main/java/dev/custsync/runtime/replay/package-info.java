/** Replays, as the admin API and the writer both see them. */
@NullMarked
package dev.custsync.runtime.replay;

import org.jspecify.annotations.NullMarked;
