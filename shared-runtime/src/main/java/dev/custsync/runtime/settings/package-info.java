/** The {@code custsync.*} settings, their defaults and their checks. */
@NullMarked
package dev.custsync.runtime.settings;

import org.jspecify.annotations.NullMarked;
