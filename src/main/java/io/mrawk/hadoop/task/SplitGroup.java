package io.mrawk.hadoop.task;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;

/** Splits that share a task. Each still has a run of the script to itself. */
public final class SplitGroup implements InputSplit {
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
  public long getLength() {
    return members.stream().mapToLong(member -> member.split().getLength()).sum();
  }

  @Override
  public String[] getLocations() {
    return hosts.toArray(new String[0]);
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
