package org.loombench.http;

/** A whole HTTP response. */
record Response(int status, byte[] body, boolean keepAlive) {}
