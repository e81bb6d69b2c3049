/** Watching and steering an installation, as an operator does. */
@NullMarked
package dev.custsync.system.operate;

import org.jspecify.annotations.NullMarked;
