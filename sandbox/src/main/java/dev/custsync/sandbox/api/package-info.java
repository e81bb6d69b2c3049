/** A customer API that misbehaves on request and records what it was asked. */
@NullMarked
package dev.custsync.sandbox.api;

import org.jspecify.annotations.NullMarked;
