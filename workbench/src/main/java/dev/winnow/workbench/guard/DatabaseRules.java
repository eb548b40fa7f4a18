package dev.winnow.workbench.guard;

import com.google.common.base.Splitter;
import dev.winnow.io.settings.Secret;
import dev.winnow.location.Location;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which JDBC URLs and SQL the workbench lets through. Drivers open files that Winnow never sees.
 */
final class DatabaseRules {
  private static final Pattern EMBEDDED =
      Pattern.compile(
          "jdbc:(?:h2:(?:mem:[\\w-]*|(?:file:)?([^:;?~%\\\\]+))|sqlite:([^:;?~%\\\\]+))");
  private static final Pattern SERVER =
      Pattern.compile(
          "jdbc:(?:(?!duckdb|sqlite|h2)[\\w:]+:|h2:(?:tcp|ssl):)(?://|@)[\\w.,:/@\\[\\]$%-]*");
  private static final Pattern PLAIN_PROPERTY =
      Pattern.compile(
          "(?i)user|password|ssl|sslmode|useSSL|currentSchema|databaseName|encrypt|ApplicationName"
              + "|trustServerCertificate|allowPublicKeyRetrieval|(connect|socket|login|busy_)Timeout"
              + "|characterEncoding|serverTimezone|MODE|DATABASE_TO_(LOWER|UPPER)|DB_CLOSE_DELAY"
              + "|IFEXISTS|ACCESS_MODE_DATA|CASE_INSENSITIVE_IDENTIFIERS|NON_KEYWORDS|foreign_keys");
  private static final Pattern FILE_PROPERTY =
      Pattern.compile("(?i)ssl(root)?cert|sslkey|serverSslCert");
  private static final Pattern SCRIPT = Pattern.compile("(?i)RUNSCRIPT FROM '([^':~\\\\]+)'");

  /** Words that reach files or code. In H2, ALIAS and TRIGGER are Java; U& respells a name. */
  private static final Pattern H2_WORDS =
      Pattern.compile(
          "(?i)\\b(FILE_READ|FILE_WRITE|CSVREAD|CSVWRITE|LINK_SCHEMA|LINKED|RUNSCRIPT|SCRIPT|BACKUP"
              + "|ALIAS|TRIGGER|AGGREGATE|ENGINE|EXECUTE|JAVA_OBJECT\\w*|DATABASE_EVENT_LISTENER)\\b|U&\"");

  private static final Pattern SQLITE_WORDS =
      Pattern.compile("(?i)\\b(ATTACH|VACUUM|PRAGMA|load_extension)\\b|^\\s*(backup|restore)\\b");
  private static final Pattern SERVER_WORDS = Pattern.compile("(?i)\\bINFILE\\b");

  /** Comments and quoted names are matched too, so that a quote in one starts no string. */
  private static final Pattern H2_QUOTED =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|`[^`]*+`|(?:--|//)[^\\r\\n]*+");

  private final Folder folder;
  private final String url;

  DatabaseRules(Folder folder, String url) {
    this.folder = folder;
    this.url = url;
  }

  /**
   * Checks the URL, and gives its SQLite file if it has one.
   *
   * @param written as the job has it
   * @param base the folder to which its paths are relative
   */
  @Nullable Location checkUrl(Secret written, Location base) {
    try {
      return checkUrl(written.parts().get(0), base);
    } catch (InvalidInputException e) {
      if (written.parts().size() == 1) {
        throw e;
      }
      // The cause quotes a part of the URL.
      throw refusal(
          "this JDBC URL, which it does not quote as it has a reference",
          "Give user and password as keys of their own, and write out the rest.");
    }
  }

  /** Whether the value of a URL's property is known to be no secret. */
  static boolean isShown(String property) {
    return property.equalsIgnoreCase("INIT")
        || FILE_PROPERTY.matcher(property).matches()
        || (PLAIN_PROPERTY.matcher(property).matches() && !property.equalsIgnoreCase("password"));
  }

  private @Nullable Location checkUrl(String start, Location base) {
    List<String> parts =
        Splitter.onPattern(url.startsWith("jdbc:h2:") ? ";" : "[;?&]").splitToList(url);
    for (String property : parts.subList(1, parts.size())) {
      checkProperty(property, base);
    }
    Matcher embedded = EMBEDDED.matcher(parts.get(0));
    if (embedded.matches() && start.startsWith(parts.get(0))) {
      String path = embedded.group(1) != null ? embedded.group(1) : embedded.group(2);
      if (path != null) {
        folder.admitOutput(base.resolve(path));
      }
      return embedded.group(2) == null ? null : base.resolve(embedded.group(2));
    }
    if (!SERVER.matcher(parts.get(0)).matches()) {
      throw refusal(
          "a JDBC URL of this form",
          "Write jdbc:KIND://HOST/DATABASE, jdbc:sqlite:FILE or jdbc:h2:./FILE.");
    }
    return null;
  }

  void checkSql(String sql) {
    boolean h2 = url.startsWith("jdbc:h2:");
    Pattern words = h2 ? H2_WORDS : url.startsWith("jdbc:sqlite:") ? SQLITE_WORDS : SERVER_WORDS;
    // Block comments, $$ and brackets may hide a quote, so with them the strings are searched too.
    String code =
        h2 && !sql.contains("/*") && !sql.contains("$$") && !sql.contains("[")
            ? H2_QUOTED
                .matcher(sql)
                .replaceAll(part -> part.group().matches("(?s)[\"`].*") ? "$0" : " ")
            : sql;
    Matcher word = words.matcher(code.toUpperCase(Locale.ROOT));
    if (word.find()) {
      throw refusal("SQL with " + word.group().strip(), "It can reach files outside the folder.");
    }
  }

  private void checkProperty(String property, Location base) {
    String[] pair = property.split("=", 2);
    String value = pair.length == 2 ? pair[1] : "";
    Matcher script = SCRIPT.matcher(value);
    if (pair[0].equalsIgnoreCase("INIT") && script.matches()) {
      checkSql(base.resolve(script.group(1)).readText());
    } else if (FILE_PROPERTY.matcher(pair[0]).matches() && value.matches("/[^%]*")) {
      folder.admit(new Location(value));
    } else if (!property.isEmpty() && !PLAIN_PROPERTY.matcher(pair[0]).matches()) {
      throw refusal(
          pair.length == 2
              ? "this use of the property " + Hints.quote(pair[0])
              : "a property without a value",
          "It takes only properties that it knows to open no file outside the folder.");
    }
  }

  private static InvalidInputException refusal(String what, String remedy) {
    return new InvalidInputException(
        "OUTSIDE_FOLDER", "The workbench does not take " + what, remedy);
  }
}
