/** Everything on one machine, with sample customers and a simulated API. */
@NullMarked
package dev.custsync.cli.demo;

import org.jspecify.annotations.NullMarked;
