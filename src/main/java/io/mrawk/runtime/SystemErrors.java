package io.mrawk.runtime;

import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** The operating system's words and numbers for what went wrong with a file. */
public final class SystemErrors {
  public static final String IS_DIRECTORY = "Is a directory";

  public static final String NO_SUCH_FILE = "No such file or directory";
  public static final String BROKEN_PIPE = "Broken pipe";
  public static final String BAD_DESCRIPTOR = "Bad file descriptor";
  public static final String TOO_MANY_FILES = "Too many open files";
  public static final String NOT_DIRECTORY = "Not a directory";
  public static final String PERMISSION_DENIED = "Permission denied";
  public static final String INVALID_ARGUMENT = "Invalid argument";
  public static final String TIMED_OUT = "Connection timed out";

  private SystemErrors() {}

  /**
   * The reason alone, such as "No such file or directory". Java replaces some with a class, and
   * adds a path to others.
   */
  public static String reason(Exception failure) {
    if (failure instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    if (failure instanceof NoSuchFileException) {
      return NO_SUCH_FILE;
    }
    if (failure instanceof AccessDeniedException) {
      return PERMISSION_DENIED;
    }
    String message = Objects.toString(failure.getMessage(), failure.getClass().getSimpleName());
    // java.io writes "path (reason)".
    int open = message.lastIndexOf(" (");
    return failure instanceof FileNotFoundException && open >= 0 && message.endsWith(")")
        ? message.substring(open + 2, message.length() - 1)
        : message;
  }

  /** The errno value for a reason, or 0 if it is none of the common ones. */
  public static int number(String reason) {
    return switch (reason) {
      case NO_SUCH_FILE -> 2;
      case "Input/output error" -> 5;
      case BAD_DESCRIPTOR -> 9;
      case PERMISSION_DENIED -> 13;
      case NOT_DIRECTORY -> 20;
      case IS_DIRECTORY -> 21;
      case INVALID_ARGUMENT -> 22;
      case TOO_MANY_FILES -> 24;
      case "No space left on device" -> 28;
      case BROKEN_PIPE -> 32;
      case TIMED_OUT -> 110;
      default -> 0;
    };
  }
}
