/** Publishes requests, and knows which rows are on their way. */
@NullMarked
package dev.custsync.producer.dispatch;

import org.jspecify.annotations.NullMarked;
