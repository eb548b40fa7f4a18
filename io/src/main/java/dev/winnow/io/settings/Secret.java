package dev.winnow.io.settings;

import com.google.common.collect.ImmutableList;
import dev.winnow.location.Fence;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Text whose references stay unresolved until it is used, so that a job graph holds none of their
 * values.
 *
 * @param parts plain text and references in turn, starting and ending with text
 */
public record Secret(List<String> parts) implements Serializable {
  public Secret {
    parts = ImmutableList.copyOf(parts);
  }

  /** Whether it holds text of its own, which would travel with a job graph. */
  public boolean hasLiteralText() {
    return IntStream.range(0, parts.size()).anyMatch(i -> i % 2 == 0 && !parts.get(i).isEmpty());
  }

  /** The references, as {@code env:NAME}. */
  List<String> references() {
    return IntStream.range(0, parts.size()).filter(i -> i % 2 == 1).mapToObj(parts::get).toList();
  }

  /** The values of its references, resolved in this process. */
  public List<String> referredValues() {
    return references().stream().map(Secret::resolve).toList();
  }

  /**
   * The text, resolved in this process.
   *
   * @throws InvalidInputException if a reference has no value
   */
  public String reveal() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      text.append(i % 2 == 0 ? parts.get(i) : resolve(parts.get(i)));
    }
    return text.toString();
  }

  private static String resolve(String reference) {
    String name = reference.substring(reference.indexOf(':') + 1);
    if (reference.startsWith("secret:")) {
      Fence.current().admitSecret(name);
    }
    if (!reference.startsWith("env:")) {
      String text =
          reference.startsWith("file:")
              ? Fence.current().text(new Location(name))
              : SecretManager.access(name);
      return text.replaceFirst("\r?\n\\z", "");
    }
    String value = Fence.current().variable(name);
    if (value == null) {
      throw new InvalidInputException(
          "UNKNOWN_PARAMETER", "The environment variable " + name + " is not set", "");
    }
    return value;
  }

  @Override
  public String toString() {
    return "***";
  }
}
