/** All three services in one process. */
@NullMarked
package dev.custsync.cli.run;

import org.jspecify.annotations.NullMarked;
