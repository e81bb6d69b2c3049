/** What is measured, and the command that measures it. */
@NullMarked
package dev.custsync.benchmarks;

import org.jspecify.annotations.NullMarked;
