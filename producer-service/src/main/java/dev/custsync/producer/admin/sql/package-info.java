/** An operator's own SQL, and short statements over large tables. */
@NullMarked
package dev.custsync.producer.admin.sql;

import org.jspecify.annotations.NullMarked;
