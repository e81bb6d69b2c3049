/** Grouped counts over large tables, computed range by range and summed. */
@NullMarked
package dev.custsync.producer.admin.report;

import org.jspecify.annotations.NullMarked;
