/** A local database, a broker and a simulated API, for the demo and the tests. */
@NullMarked
package dev.custsync.sandbox;

import org.jspecify.annotations.NullMarked;
