/** Where outcomes come from: the topics, and those held back earlier. */
@NullMarked
package dev.custsync.writer.consume;

import org.jspecify.annotations.NullMarked;
