/** A throwaway MySQL or MariaDB server on loopback. */
@NullMarked
package dev.custsync.sandbox.database;

import org.jspecify.annotations.NullMarked;
