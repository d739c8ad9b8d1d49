package io.mrawk.bench;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Seconds by case and contender. Each figure is the best of its runs. */
public final class Results {
  private static final List<String> COLOURS = List.of("#999999", "#d08a2e", "#2f6db5");
  private static final int BAR = 9;
  private static final int LABEL_WIDTH = 120;
  private static final int PLOT_WIDTH = 480;

  /** The first is the peer that ratios refer to, and the last is mrawk. */
  private final List<String> contenders;

  private final Map<String, double[]> rows = new LinkedHashMap<>();

  public Results(List<String> contenders) {
    this.contenders = contenders;
  }

  public void record(String name, int contender, double seconds) {
    double[] row = rows.computeIfAbsent(name, unused -> new double[contenders.size()]);
    row[contender] = row[contender] == 0 ? seconds : Math.min(row[contender], seconds);
  }

  private double meanRatio(int contender) {
    return Math.exp(
        rows.values().stream()
            .mapToDouble(row -> Math.log(row[0] / row[contender]))
            .average()
            .orElseThrow());
  }

  public String markdown() {
    int last = contenders.size() - 1;
    StringBuilder table =
        new StringBuilder("| | " + String.join(" | ", contenders) + " | Ratio |\n");
    table.append("| --- |").append(" ---: |".repeat(contenders.size() + 1)).append('\n');
    rows.forEach(
        (name, row) -> {
          table.append("| ").append(name);
          Arrays.stream(row).forEach(seconds -> table.append(format(" | %.2f", seconds)));
          table.append(format(" | %.2fx |%n", row[0] / row[last]));
        });
    table.append("| Geometric mean of speed");
    for (int contender = 0; contender <= last; contender++) {
      table.append(format(" | %.2fx", meanRatio(contender)));
    }
    return table.append(" | |\n").toString();
  }

  /** A bar chart of each contender's speed relative to the first. */
  String svg() {
    int rowHeight = BAR * (contenders.size() + 1) + 2;
    int height = 36 + rows.size() * rowHeight;
    double fastest =
        rows.values().stream()
            .mapToDouble(row -> row[0] / Arrays.stream(row).min().orElseThrow())
            .max()
            .orElseThrow();
    StringBuilder svg = new StringBuilder();
    svg.append(
        format(
            "<svg xmlns='http://www.w3.org/2000/svg' width='660' height='%d' font-family='sans-serif' font-size='12'>%n",
            height));
    svg.append("<rect width='100%' height='100%' fill='white'/>\n");
    svg.append(format("<text x='8' y='18'>Speed relative to %s</text>%n", contenders.get(0)));
    for (int i = 0; i < contenders.size(); i++) {
      svg.append(
          format(
              "<text x='%d' y='18' fill='%s'>■ %s</text>%n",
              400 + 80 * i, colour(i), contenders.get(i)));
    }
    int top = 32;
    for (Map.Entry<String, double[]> row : rows.entrySet()) {
      svg.append(format("<text x='8' y='%d'>%s</text>%n", top + 2 * BAR, row.getKey()));
      for (int i = 0; i < contenders.size(); i++) {
        double ratio = row.getValue()[0] / row.getValue()[i];
        double width = PLOT_WIDTH * ratio / fastest;
        int y = top + i * BAR;
        svg.append(
            format(
                "<rect x='%d' y='%d' width='%.0f' height='%d' fill='%s'/>%n",
                LABEL_WIDTH, y, width, BAR - 1, colour(i)));
        if (i == contenders.size() - 1) {
          svg.append(
              format(
                  "<text x='%.0f' y='%d'>%.1fx</text>%n", LABEL_WIDTH + width + 4, y + BAR, ratio));
        }
      }
      top += rowHeight;
    }
    return svg.append("</svg>\n").toString();
  }

  private String colour(int contender) {
    return COLOURS.get(contender == contenders.size() - 1 ? COLOURS.size() - 1 : contender);
  }

  private static String format(String layout, Object... values) {
    return String.format(Locale.ROOT, layout, values);
  }
}
