/** The results as Markdown and as a chart. */
@NullMarked
package dev.custsync.benchmarks.report;

import org.jspecify.annotations.NullMarked;
