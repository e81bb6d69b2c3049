/** Runs one contender against one API, times it and checks what it stored. */
@NullMarked
package dev.custsync.benchmarks.trial;

import org.jspecify.annotations.NullMarked;
