package org.loombench.support;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Results go to standard output; progress and warnings to standard error. Thread safe. */
public final class Console {
    private final PrintStream out;
    private final PrintStream err;
    private final boolean quiet;
    private final boolean interactive;

    public Console(PrintStream out, PrintStream err, boolean quiet, boolean interactive) {
        this.out = out;
        this.err = err;
        this.quiet = quiet;
        this.interactive = interactive;
    }

    /** Returns a console that shows nothing. */
    public static Console silent() {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        return new Console(nowhere, nowhere, true, false);
    }

    /** Returns this console without its progress lines. */
    public Console quiet() {
        return new Console(out, err, true, interactive);
    }

    /** Returns whether a person is watching, so that a line may be redrawn. */
    public boolean interactive() {
        return interactive && !quiet;
    }

    /** Prints a result as it is: masking a number that equals a password would falsify it. */
    public void result(String text) {
        out.println(text);
        out.flush();
    }

    public void progress(String line) {
        if (!quiet) {
            err.println(clearLine() + Secrets.mask(line));
        }
    }

    /** Shows a line that the next one replaces. Does nothing unless {@link #interactive}. */
    public void redraw(String line) {
        if (interactive()) {
            err.print(clearLine() + Secrets.mask(line));
            err.flush();
        }
    }

    public void warning(String message) {
        err.println(clearLine() + "Warning: " + Secrets.mask(message));
    }

    public void error(String message) {
        err.println(clearLine() + "Error: " + Secrets.mask(message));
    }

    private String clearLine() {
        return interactive() ? "\r\033[K" : "";
    }
}
