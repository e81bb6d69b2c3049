/** The messages that the services exchange through Kafka, as JSON with a version field. */
@NullMarked
package dev.custsync.model;

import org.jspecify.annotations.NullMarked;
