/** Rewrites the target table from the details topic. */
@NullMarked
package dev.custsync.writer.replay;

import org.jspecify.annotations.NullMarked;
