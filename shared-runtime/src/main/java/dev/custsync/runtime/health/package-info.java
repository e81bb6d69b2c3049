/** Liveness, judged by progress. */
@NullMarked
package dev.custsync.runtime.health;

import org.jspecify.annotations.NullMarked;
