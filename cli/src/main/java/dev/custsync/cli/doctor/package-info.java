/** Tries out an installation with one API call, and writes nothing. */
@NullMarked
package dev.custsync.cli.doctor;

import org.jspecify.annotations.NullMarked;
