package dev.custsync.producer.admin.web;

/** What was done, in words for the operator. */
public record Reply(String message) {}
