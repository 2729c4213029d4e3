package org.loombench.target;

/** A setting as a config asked for it, and as it was read back. */
public record Setting(String name, String asked, String actual) {}
