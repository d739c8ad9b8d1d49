package io.mrawk.hadoop.local;

/**
 * How far a local job is. Whenever a task ends, Hadoop's local runner reports its whole phase as
 * done, until the next task sends a status. So a report of 100% says nothing, and is passed over.
 */
public final class LocalProgress {
  private float map;
  private float reduce;

  /** Takes what the runner reports. Call this often, since a true figure may not last long. */
  public void update(float reportedMap, float reportedReduce) {
    // The local runner starts no reducer until all maps have ended.
    map = reportedReduce > 0 ? 1 : advanced(map, reportedMap);
    reduce = advanced(reduce, reportedReduce);
  }

  private static float advanced(float known, float reported) {
    return reported < 1 ? Math.max(known, reported) : known;
  }

  public float map() {
    return map;
  }

  public float reduce() {
    return reduce;
  }
}
