package io.mrawk.hadoop.jobtest;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The results in the XML that build servers read. */
final class JunitReport {
  private static final String SUITE = "mrawk";

  private JunitReport() {}

  static void write(List<TestResult> results, Path file) throws IOException {
    Path directory = file.toAbsolutePath().getParent();
    if (directory != null && !Files.exists(directory)) {
      Files.createDirectories(directory);
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
      document.appendChild(suite(document, results));
      Transformer writer = TransformerFactory.newInstance().newTransformer();
      writer.setOutputProperty(OutputKeys.INDENT, "yes");
      writer.transform(new DOMSource(document), new StreamResult(out));
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static Element suite(Document document, List<TestResult> results) {
    Element suite = document.createElement("testsuite");
    suite.setAttribute("name", SUITE);
    suite.setAttribute("tests", Integer.toString(results.size()));
    suite.setAttribute(
        "failures", Long.toString(results.stream().filter(r -> !r.passed()).count()));
    suite.setAttribute("errors", "0");
    suite.setAttribute("skipped", "0");
    suite.setAttribute("time", time(results.stream().mapToDouble(TestResult::seconds).sum()));
    for (TestResult result : results) {
      Element test = child(suite, "testcase", "");
      test.setAttribute("classname", SUITE);
      test.setAttribute("name", legal(result.name()));
      test.setAttribute("time", time(result.seconds()));
      if (!result.passed()) {
        child(test, "failure", String.join("\n", result.faults()))
            .setAttribute("message", legal(result.faults().get(0)));
        child(test, "system-err", result.log());
      }
    }
    return suite;
  }

  private static Element child(Element parent, String name, String text) {
    Element child = parent.getOwnerDocument().createElement(name);
    child.setTextContent(legal(text));
    parent.appendChild(child);
    return child;
  }

  private static String time(double seconds) {
    return String.format(Locale.ROOT, "%.3f", seconds);
  }

  /**
   * The writer would emit references to the characters that XML forbids, and no parser takes them.
   */
  private static String legal(String text) {
    StringBuilder legal = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (c < ' ' && "\t\n\r".indexOf(c) < 0) {
        legal.append("\\%03o".formatted(c));
      } else if (c == 0xFFFE || c == 0xFFFF || Character.getType(c) == Character.SURROGATE) {
        legal.append('\uFFFD');
      } else {
        legal.appendCodePoint(c);
      }
    }
    return legal.toString();
  }
}
