package io.mrawk;

/**
 * A run that reached its end.
 *
 * @param exitStatus what the script gave to {@code exit}, from 0 to 255
 */
public record RunResult(int exitStatus) {}
