package dev.winnow.io.jdbc;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.winnow.io.settings.Secret;
import dev.winnow.location.Location;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL, which may hold a password.
 *
 * @param base the folder to which the paths of an embedded database are relative
 */
record JdbcUrl(Secret secret, Location base) implements Serializable {
  private static final String REFERENCE = "\uFDD2";
  private static final ImmutableList<Pattern> PASSWORDS =
      ImmutableList.of(
          Pattern.compile("(?i)(?:password|pwd|secret|token)\\w*=([^&;]*)"),
          Pattern.compile("//[^/:@?;]*:([^?;]*)@"),
          Pattern.compile("^jdbc:oracle:\\w+:[^/@]*/(.*)@"));
  private static final Pattern H2_FILE =
      Pattern.compile("(?s)(jdbc:h2:)(?!(?:mem|tcp|ssl|zip|memFS|memLZF):)(?:file:)?([^;]+)(.*)");
  private static final Pattern SQLITE_FILE =
      Pattern.compile("(?s)(jdbc:sqlite:(?:file:)?+)(?!:)([^?]+)(.*)");
  private static final Pattern H2_SCRIPT = Pattern.compile("(?i)(RUNSCRIPT\\s+FROM\\s+)'([^':]+)'");

  Dialect dialect() {
    return Dialect.of(secret.reveal());
  }

  /** The text for the driver. */
  String reveal() {
    String url = secret.reveal().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    Matcher embedded = embedded(url);
    if (embedded != null) {
      url = embedded.group(1) + path(embedded) + embedded.group(3);
    }
    if (dialect() != Dialect.H2) {
      return url;
    }
    // Without this, H2 logs each refused row to a file beside the database.
    String quiet =
        embedded == null || url.contains("TRACE_LEVEL_FILE") ? "" : ";TRACE_LEVEL_FILE=0";
    return H2_SCRIPT
            .matcher(url)
            .replaceAll(
                script -> {
                  String path = base.resolve(script.group(2)).path().replace("'", "''");
                  return Matcher.quoteReplacement(script.group(1) + "'" + path + "'");
                })
        + quiet;
  }

  /** The file of an embedded database. */
  @Nullable Location file() {
    Matcher embedded = embedded(secret.reveal());
    return embedded == null
        ? null
        : new Location(path(embedded) + (dialect() == Dialect.H2 ? ".mv.db" : ""));
  }

  boolean isInMemory() {
    return file() == null
        && (dialect() == Dialect.SQLITE || secret.reveal().startsWith("jdbc:h2:mem"));
  }

  /** Whether a password is written out in it, not referred to. */
  boolean hasLiteralPassword() {
    return passwords(written(reference -> REFERENCE)).stream()
        .anyMatch(password -> !password.replace(REFERENCE, "").isEmpty());
  }

  /** The values that no message may show. */
  List<String> secrets() {
    List<String> secrets = new ArrayList<>(passwords(secret.reveal()));
    secrets.addAll(secret.referredValues());
    return secrets;
  }

  /** The URL as it was written, without user, password and properties. */
  @Override
  public String toString() {
    return written(reference -> "${" + reference + "}")
        .replaceFirst("(?s)[?;][\\w.]+=.*", "")
        .replaceFirst("(?s)(//|^jdbc:oracle:\\w+:).*@", "$1")
        .replaceAll("(?i)((?:password|pwd|secret|token)\\w*=).*", "$1***");
  }

  private String written(UnaryOperator<String> reference) {
    List<String> parts = secret.parts();
    return IntStream.range(0, parts.size())
        .mapToObj(i -> i % 2 == 0 ? parts.get(i) : reference.apply(parts.get(i)))
        .collect(joining());
  }

  private static List<String> passwords(String url) {
    return PASSWORDS.stream()
        .flatMap(pattern -> pattern.matcher(url).results())
        .map(found -> found.group(1))
        .toList();
  }

  private static @Nullable Matcher embedded(String url) {
    Matcher matcher = (url.startsWith("jdbc:h2:") ? H2_FILE : SQLITE_FILE).matcher(url);
    return matcher.matches() && !matcher.group(3).contains("mode=memory") ? matcher : null;
  }

  private String path(Matcher embedded) {
    String path = embedded.group(2).replaceFirst("\\.mv\\.db$", "");
    return base.resolve(
            path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path)
        .path();
  }
}
