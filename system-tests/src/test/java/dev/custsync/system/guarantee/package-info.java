/** One small checker for each guarantee, judging from the tables and the API's own record. */
@NullMarked
package dev.custsync.system.guarantee;

import org.jspecify.annotations.NullMarked;
