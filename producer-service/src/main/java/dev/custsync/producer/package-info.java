/** The producer service: it finds the rows that need an answer and publishes requests for them. */
@NullMarked
package dev.custsync.producer;

import org.jspecify.annotations.NullMarked;
