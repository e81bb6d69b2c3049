/** How far along it is, and why it is waiting. */
@NullMarked
package dev.custsync.producer.admin.status;

import org.jspecify.annotations.NullMarked;
