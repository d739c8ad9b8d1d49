/**
 * POSIX extended regular expressions on bytes: leftmost-longest and never exponential.
 *
 * <p>A pattern is parsed into {@code PatternNode}s. A {@link io.mrawk.regex.Matcher} first tries
 * plain searches for literals and byte classes, then compiles the nodes into an {@code Nfa} and
 * runs it as a lazily built {@code Dfa}. Only groups need the slower {@code GroupFinder}.
 *
 * <p>The automata step over characters, so a class of thousands of letters costs no more to compile
 * than one of two. In UTF-8 mode a byte that starts no valid sequence is a character of its own,
 * which as in gawk only the same byte in a pattern matches.
 */
@NullMarked
package io.mrawk.regex;

import org.jspecify.annotations.NullMarked;
