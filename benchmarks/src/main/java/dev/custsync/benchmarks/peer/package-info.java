/** The same job written with other tools, each run in a process of its own. */
@NullMarked
package dev.custsync.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
