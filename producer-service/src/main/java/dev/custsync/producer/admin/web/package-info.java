/** Who may use the admin API, and how its requests and replies travel. */
@NullMarked
package dev.custsync.producer.admin.web;

import org.jspecify.annotations.NullMarked;
