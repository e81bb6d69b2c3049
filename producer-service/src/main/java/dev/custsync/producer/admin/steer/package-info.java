/** Starting, limiting and ending work. All of it goes through the database, so any replica can do it. */
@NullMarked
package dev.custsync.producer.admin.steer;

import org.jspecify.annotations.NullMarked;
