/** The interface to the API that knows the customers. */
@NullMarked
package dev.custsync.model.api;

import org.jspecify.annotations.NullMarked;
