package dev.winnow.workbench.draft;

import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the places in a recipe's {@code invoke-http} that can hold a secret: all of its URL but the
 * scheme and host, and each header's value. The recipe need not be valid.
 */
final class HttpCall {
  /** The name of the place before the host. The others are a header's name, or {@link #PATH}. */
  static final String USER = "@";

  static final String PATH = "/";

  private static final String QUOTED =
      "'(?:[^'\\\\\\n]++|\\\\.)*+'?|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?";
  private static final Pattern CALL = Pattern.compile("(invoke-http\\s+)(" + QUOTED + "|\\S+)(.*)");
  private static final Pattern URL =
      Pattern.compile("(['\"]?(?:\\w+://)?)(?:([^/?#]*)@)?([^/?#'\"]*[/?#]?)(.*?)(['\"]?)");
  private static final Pattern HEADERS = Pattern.compile(QUOTED + "|[\\w-]+\\s*=.*");
  private static final Pattern HEADER =
      Pattern.compile("(([\\w-]+)\\s*=\\s*+)(.*?)(?=,\\s*[\\w-]+\\s*=|['\"]?$)");

  private HttpCall() {}

  /** The calls in a text, each to the end of its line. */
  static String in(String text) {
    return String.join("\n", CALL.matcher(text).results().map(MatchResult::group).toList());
  }

  /**
   * The text with each such place changed.
   *
   * @param change takes the place's name and its text
   */
  static String change(String text, BinaryOperator<String> change) {
    return replace(
        CALL,
        text,
        call ->
            call.group(1)
                + inUrl(call.group(2), change)
                + replace(HEADERS, call.group(3), headers -> inHeaders(headers.group(), change)));
  }

  private static String inUrl(String url, BinaryOperator<String> change) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      return change.apply(PATH, url);
    }
    return parts.group(1)
        + (parts.group(2) == null ? "" : change.apply(USER, parts.group(2)) + "@")
        + parts.group(3)
        + (parts.group(4).isEmpty() ? "" : change.apply(PATH, parts.group(4)))
        + parts.group(5);
  }

  private static String inHeaders(String headers, BinaryOperator<String> change) {
    return replace(
        HEADER,
        headers,
        header ->
            header.group(3).matches("(env:\\w+)?")
                ? header.group()
                : header.group(1) + change.apply(header.group(2), header.group(3)));
  }

  static String replace(Pattern pattern, String text, Function<MatchResult, String> by) {
    return pattern.matcher(text).replaceAll(found -> Matcher.quoteReplacement(by.apply(found)));
  }
}
