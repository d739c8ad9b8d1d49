package io.mrawk.run;

import io.mrawk.runtime.Control;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Stops a session's call when it is late or interrupted, and frees it from whatever it waits on.
 * The caller's own thread is busy with the script, so one shared thread looks at all sessions.
 */
final class SessionWatch {
  private static final int LOOK_MILLIS = 10;
  private static final int IDLE_LOOKS_BEFORE_ENDING = 100;
  private static final Set<SessionWatch> WATCHED = ConcurrentHashMap.newKeySet();
  private static final AtomicBoolean HAS_THREAD = new AtomicBoolean();

  private final Execution execution;
  private final @Nullable ScriptThread scriptThread;
  private final long runNanos;
  private final long callNanos;
  private final long runStart;

  private volatile @Nullable Thread caller;
  private volatile boolean watched;

  /** Written before {@link #caller}, and read after it. */
  private long callStart;

  private long millisSinceStop;
  private boolean interruptIsOurs;

  SessionWatch(
      Execution execution, @Nullable ScriptThread scriptThread, long runNanos, long callNanos) {
    this.execution = execution;
    this.scriptThread = scriptThread;
    this.runNanos = runNanos;
    this.callNanos = callNanos;
    runStart = hasDeadline() ? System.nanoTime() : 0;
  }

  private boolean hasDeadline() {
    return Math.min(runNanos, callNanos) < Long.MAX_VALUE;
  }

  /** Whether this thread is already within a call, as it is in a callback. */
  boolean isInCall() {
    return Thread.currentThread() == caller || (scriptThread != null && scriptThread.isCurrent());
  }

  void enter() {
    Thread current = Thread.currentThread();
    callStart = hasDeadline() ? System.nanoTime() : 0;
    stopIfDue(current, callStart);
    caller = current;
    if (!watched) {
      watch();
    }
  }

  void leave(boolean isLast) {
    caller = null;
    if (isLast) {
      WATCHED.remove(this);
    }
    if (execution.control.stopReason() != null) {
      takeBackInterrupt();
    }
  }

  private synchronized void takeBackInterrupt() {
    if (interruptIsOurs) {
      interruptIsOurs = false;
      Thread.interrupted();
    }
  }

  private void stopIfDue(@Nullable Thread calling, long now) {
    if (calling != null && calling.isInterrupted()) {
      execution.control.stop(Control.CANCELLED);
    } else if (now - runStart >= runNanos || (calling != null && now - callStart >= callNanos)) {
      execution.control.stop(Execution.TIMED_OUT);
    }
  }

  /** Has the session looked at soon. Any thread may call this. */
  void watch() {
    watched = true;
    WATCHED.add(this);
    requireThread();
  }

  private static void requireThread() {
    if (!HAS_THREAD.get() && HAS_THREAD.compareAndSet(false, true)) {
      Thread thread = new Thread(SessionWatch::lookAtAll, "awk session watch");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void lookAtAll() {
    try {
      for (int idle = 0; idle < IDLE_LOOKS_BEFORE_ENDING; idle = WATCHED.isEmpty() ? idle + 1 : 0) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS));
        WATCHED.forEach(SessionWatch::look);
      }
    } finally {
      // A session may have just arrived, or a full heap may have ended this thread.
      HAS_THREAD.set(false);
      if (!WATCHED.isEmpty()) {
        requireThread();
      }
    }
  }

  private synchronized void look() {
    Thread calling = caller;
    stopIfDue(calling, hasDeadline() ? System.nanoTime() : 0);
    boolean stopped = execution.control.stopReason() != null;
    if (stopped) {
      free();
    }
    if (calling == null && (stopped || runNanos == Long.MAX_VALUE)) {
      // An idle session is let go, so that one which is never closed can be collected.
      WATCHED.remove(this);
      watched = false;
      if (caller != null) {
        watch();
      }
    }
  }

  private void free() {
    // Read after the stop: a call that ends from now on waits to take the interrupt back.
    Thread calling = caller;
    if (execution.unblock(millisSinceStop) && calling != null) {
      if (scriptThread != null) {
        scriptThread.interrupt();
      }
      if (!calling.isInterrupted() && (scriptThread == null || scriptThread.isInCallback())) {
        interruptIsOurs = true;
        calling.interrupt();
      }
    }
    millisSinceStop += LOOK_MILLIS;
  }
}
