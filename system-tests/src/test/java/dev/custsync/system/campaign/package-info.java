/** Faults drawn at random against the packaged jars, two of each service. */
@NullMarked
package dev.custsync.system.campaign;

import org.jspecify.annotations.NullMarked;
