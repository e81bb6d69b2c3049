package dev.custsync.benchmarks.report;

/** One measured number. */
public record Figure(String what, double value, String unit) {}
