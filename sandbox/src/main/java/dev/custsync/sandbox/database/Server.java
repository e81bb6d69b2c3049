package dev.custsync.sandbox.database;

/** A running database server on loopback, wherever it runs. */
interface Server extends AutoCloseable {
    /** The account with every privilege. */
    String USERNAME = "root";

    int port();

    /** The command-line client that suits this server. */
    String client();

    /** Throws, with the server's own words, if it has stopped. */
    void requireRunning();

    void kill();

    /** Starts a killed server on the same port and data, without waiting for it to answer. */
    void relaunch();

    @Override
    void close();
}
