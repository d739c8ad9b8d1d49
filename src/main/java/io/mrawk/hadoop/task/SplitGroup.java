package io.mrawk.hadoop.task;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.SplitLocationInfo;
import org.jspecify.annotations.Nullable;

/**
 * Splits that share a task. Each still has a run of the script to itself. Hadoop counts the bytes
 * that its own reader reads only for a FileSplit, so this passes for its first member.
 */
public final class SplitGroup extends FileSplit {
  /** A split, and the number that its own task would have had. */
  public record Member(FileSplit split, int number) {}

  private final List<Member> members = new ArrayList<>();

  /** The nodes that hold every member. Hadoop does not send these to the task. */
  private final List<String> hosts = new ArrayList<>();

  public List<Member> members() {
    return members;
  }

  void add(Member member) throws IOException {
    List<String> holders = List.of(member.split().getLocations());
    if (members.isEmpty()) {
      hosts.addAll(holders);
    } else {
      hosts.retainAll(holders);
    }
    members.add(member);
  }

  @Override
  public Path getPath() {
    return members.get(0).split().getPath();
  }

  @Override
  public long getStart() {
    return members.get(0).split().getStart();
  }

  @Override
  public long getLength() {
    return members.stream().mapToLong(member -> member.split().getLength()).sum();
  }

  @Override
  public String[] getLocations() {
    return hosts.toArray(new String[0]);
  }

  /** Null says that no node is known to hold the splits in memory. */
  @Override
  public SplitLocationInfo @Nullable [] getLocationInfo() {
    return null;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(members.size());
    for (Member member : members) {
      member.split().write(out);
      out.writeInt(member.number());
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      FileSplit split = new FileSplit((Path) null, 0, 0, (String[]) null);
      split.readFields(in);
      members.add(new Member(split, in.readInt()));
    }
  }

  /** For the task's log. */
  @Override
  public String toString() {
    return members.stream()
        .map(member -> member.split().toString())
        .collect(Collectors.joining(", "));
  }
}
