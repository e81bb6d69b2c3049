/** What every service starts with. */
@NullMarked
package dev.custsync.runtime;

import org.jspecify.annotations.NullMarked;
