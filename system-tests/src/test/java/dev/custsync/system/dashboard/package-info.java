/** What an operator watches: the dashboard in a real browser, the metrics and the logs. */
@NullMarked
package dev.custsync.system.dashboard;

import org.jspecify.annotations.NullMarked;
