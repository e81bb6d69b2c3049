package dev.custsync.model;

/** Anything stored in a topic. */
public sealed interface Message permits Request, Outcome, Control, ReplicaState {

    /** The format that this release writes. */
    int VERSION = 1;

    /** The format that this message was written in. */
    int v();
}
