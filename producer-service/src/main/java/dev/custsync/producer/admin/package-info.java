/** The admin API, by which an operator watches and steers the whole installation. */
@NullMarked
package dev.custsync.producer.admin;

import org.jspecify.annotations.NullMarked;
