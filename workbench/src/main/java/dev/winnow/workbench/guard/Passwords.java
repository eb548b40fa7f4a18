package dev.winnow.workbench.guard;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.winnow.text.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The passwords that the workbench has met, held in memory as environment variables. Drafts, job
 * files and replies have only references to them.
 */
public final class Passwords {
  /** No such variable changes how a run's JVM starts. */
  private static final Pattern VARIABLE = Pattern.compile("(?i)\\w*(PASS|PWD|SECRET|TOKEN)\\w*");

  private static final Pattern IN_URL =
      Pattern.compile(
          "(?<=[?&;])(?<property>[\\w.]+)=(?<value>[^&;]+)"
              + "|(?<=(?i:password|pwd)=)[^&;)]+"
              + "|(?<=//[^/:@?;]{0,200}:)[^?;]+(?=@)"
              + "|(?<=^jdbc:oracle:\\w{1,9}:[^/@]{0,200}/).+(?=@)");
  private static final Pattern ENVIRONMENT = Pattern.compile("\\$\\{env:(\\w+)}");

  /** A macro, or else the plain text up to the next. */
  private static final Pattern PIECE =
      Pattern.compile("(?s)(\\$\\{(?:[^{}]|\\{[^{}]*})*+})|(?:\\\\\\$\\{|(?!\\$\\{).)++");

  private final Map<String, String> values = new ConcurrentHashMap<>();

  /** Variables that a job names. One that has no value yet is meant for another password. */
  private final Set<String> named = ConcurrentHashMap.newKeySet();

  /** Gives a value to a variable that a job refers to. */
  public void put(String variable, String password) {
    if (!VARIABLE.matcher(variable).matches() || password.contains("\0")) {
      throw new InvalidInputException(
          "INVALID_REQUEST",
          "The workbench sets only variables whose names hold PASS, PWD, SECRET or TOKEN",
          "Set " + variable + " before you start it.");
    }
    values.put(variable, password);
  }

  /** What a run needs in its environment. */
  public Map<String, String> environment() {
    return Map.copyOf(values);
  }

  String value(String variable) {
    String value = values.getOrDefault(variable, System.getenv(variable));
    if (value == null) {
      throw new InvalidInputException(
          "PASSWORD_NEEDED", "The variable " + variable + " is not set", "");
    }
    return value;
  }

  /** Keeps a password, and gives a reference to it that is named after its owner. */
  private synchronized String refer(String owner, String password) {
    String stem = owner.toUpperCase(Locale.ROOT).replaceAll("\\W", "_").replaceFirst("^\\d", "_$0");
    for (int number = 1; ; number++) {
      String variable = stem + (number == 1 ? "" : "_" + number) + "_PASSWORD";
      String taken = values.getOrDefault(variable, System.getenv(variable));
      if (taken == null ? !named.contains(variable) : taken.equals(password)) {
        put(variable, password);
        return "${env:" + variable + "}";
      }
    }
  }

  /** A copy of a job in which each password that is written out is a reference. */
  public JsonObject hide(JsonObject job) {
    return hide("job", job);
  }

  /** The same for any part of a job, whose name the variables get. */
  public JsonObject hide(String owner, JsonObject job) {
    ENVIRONMENT.matcher(job.toString()).results().forEach(variable -> named.add(variable.group(1)));
    JsonObject copy = job.deepCopy();
    List<String> urls = new ArrayList<>();
    List<String> passwords = new ArrayList<>();
    hideBelow(owner, copy, urls, passwords);
    if (copy.get("parameters") instanceof JsonObject parameters) {
      // The job may not use them yet.
      parameters
          .asMap()
          .forEach(
              (name, value) -> {
                if (name.matches("(?i).*(password|pwd).*")) {
                  passwords.add("${" + name + "}");
                } else if (value instanceof JsonPrimitive text
                    && text.getAsString().startsWith("jdbc:")) {
                  urls.add("${" + name + "}");
                }
              });
    }
    ParameterFlow.change(copy, urls, (name, text) -> hideInUrl(name, text, passwords));
    ParameterFlow.change(copy, passwords, this::hideText);
    return copy;
  }

  /** Adds the texts that it finds to the lists, as their parameters must be hidden too. */
  private void hideBelow(
      String owner, JsonElement value, List<String> urls, List<String> passwords) {
    if (value instanceof JsonArray list) {
      list.forEach(item -> hideBelow(owner, item, urls, passwords));
    } else if (value instanceof JsonObject keys) {
      if (keys.get("uri") instanceof JsonPrimitive uri) {
        if (uri.getAsString().matches("(?s)(jdbc:|\\$\\{).*")) {
          urls.add(uri.getAsString());
          keys.addProperty("uri", hideInUrl(owner, uri.getAsString(), passwords));
        }
        if (keys.get("password") instanceof JsonPrimitive password) {
          passwords.add(password.getAsString());
          keys.addProperty("password", hideText(owner, password.getAsString()));
        }
      }
      keys.asMap().forEach((key, inner) -> hideBelow(key, inner, urls, passwords));
    }
  }

  /** Each property counts as a password unless it is known to be none. */
  private String hideInUrl(String owner, String text, List<String> passwords) {
    Matcher place = IN_URL.matcher(text);
    return place.replaceAll(
        unused -> {
          String property = place.group("property");
          if (property != null && DatabaseRules.isShown(property)) {
            return "$0";
          }
          String secret = property == null ? place.group() : place.group("value");
          passwords.add(secret);
          return Matcher.quoteReplacement(
              (property == null ? "" : property + "=") + hideText(owner, secret));
        });
  }

  private String hideText(String owner, String written) {
    return PIECE
        .matcher(written)
        .replaceAll(
            piece ->
                piece.group(1) != null
                    ? "$0"
                    : Matcher.quoteReplacement(refer(owner, piece.group().replace("\\${", "${"))));
  }
}
