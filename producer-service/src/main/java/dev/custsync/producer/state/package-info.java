/** The installation's one row of state. */
@NullMarked
package dev.custsync.producer.state;

import org.jspecify.annotations.NullMarked;
