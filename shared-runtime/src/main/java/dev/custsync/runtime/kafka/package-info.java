/** Topics, clients, consumer groups and their offsets. */
@NullMarked
package dev.custsync.runtime.kafka;

import org.jspecify.annotations.NullMarked;
