/** Runs the product as its users do, in a schema and under a name of its own. */
@NullMarked
package dev.custsync.system.harness;

import org.jspecify.annotations.NullMarked;
