/** Sample customers and the legacy tables that hold them. */
@NullMarked
package dev.custsync.sandbox.customers;

import org.jspecify.annotations.NullMarked;
