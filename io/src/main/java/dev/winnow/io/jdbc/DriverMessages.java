package dev.winnow.io.jdbc;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import dev.winnow.io.settings.Secret;
import java.io.Serializable;
import java.net.UnknownHostException;
import java.sql.BatchUpdateException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a driver's failures into one line that holds no secret of the connection. */
final class DriverMessages implements Serializable {
  private static final Splitter URL_SIGNS =
      Splitter.on(CharMatcher.anyOf(",:/?&;=@")).omitEmptyStrings();
  private static final Comparator<String> LONGEST_FIRST =
      Comparator.comparing(String::length).reversed();

  private final JdbcUrl url;
  private final @Nullable Secret user;
  private final @Nullable Secret password;

  /** Kept, as each refused row has a message and a secret may be far away. */
  private transient volatile @Nullable List<String> referredValues;

  DriverMessages(JdbcUrl url, @Nullable Secret user, @Nullable Secret password) {
    this.url = url;
    this.user = user;
    this.password = password;
  }

  /** The database's own words, without any value that the job gives by reference. */
  String of(Exception failure) {
    return withoutReferredValues(words(failure));
  }

  /** The same for a failure to connect, which may quote written passwords too. */
  String ofConnecting(Exception failure) {
    if (Throwables.getRootCause(failure) instanceof UnknownHostException) {
      return "The host is not known";
    }
    String reason = words(failure).replace(url.reveal(), url.toString());
    List<String> inUrl = url.secrets();
    List<String> secrets = new ArrayList<>(inUrl);
    secrets.add(password == null ? "" : password.reveal());
    secrets.sort(LONGEST_FIRST);
    for (String secret : secrets) {
      reason = secret.isEmpty() ? reason : reason.replace(secret, "***");
    }
    // A driver may cut a password at the signs of a URL, and quote one piece.
    return withoutReferredValues(
        inUrl.stream()
            .flatMap(URL_SIGNS::splitToStream)
            .reduce(reason, DriverMessages::withoutWord));
  }

  private String withoutReferredValues(String text) {
    List<String> values = referredValues;
    if (values == null) {
      values =
          Stream.of(url.secret(), user, password)
              .filter(Objects::nonNull)
              .flatMap(secret -> secret.referredValues().stream())
              .filter(value -> !value.isEmpty())
              .sorted(LONGEST_FIRST)
              .toList();
      referredValues = values;
    }
    return values.stream().reduce(text, DriverMessages::withoutWord);
  }

  private static String withoutWord(String text, String word) {
    return text.replaceAll("(?<!\\w)" + Pattern.quote(word) + "(?!\\w)", "***");
  }

  /** Without the statement that some drivers append. */
  private static String words(Exception failure) {
    Throwable cause =
        failure instanceof BatchUpdateException batch && batch.getNextException() != null
            ? batch.getNextException()
            : failure;
    return String.valueOf(cause.getMessage())
        .replaceFirst("(?s)(; SQL statement:|\\s+Position: \\d|\\s+Where: ).*", "")
        .replaceFirst("^(\\(conn=\\d+\\) |ERROR: |FATAL: )", "")
        .replaceAll("\\s*\\R\\s*", " ");
  }
}
