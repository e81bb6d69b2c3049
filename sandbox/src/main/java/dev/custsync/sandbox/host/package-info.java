/** What the sandbox takes from the machine, and gives back at exit. */
@NullMarked
package dev.custsync.sandbox.host;

import org.jspecify.annotations.NullMarked;
