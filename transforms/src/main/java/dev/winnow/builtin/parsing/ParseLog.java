package dev.winnow.builtin.parsing;

import com.google.common.base.Ascii;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.directive.DiscoveryBuilder;
import dev.winnow.directive.Frame;
import dev.winnow.directive.NamePattern;
import dev.winnow.directive.Regex;
import dev.winnow.directive.Step;
import dev.winnow.directive.Steps;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import nl.basjes.parse.core.Parser;
import nl.basjes.parse.core.exceptions.DissectionFailure;
import nl.basjes.parse.core.exceptions.InvalidDissectorException;
import nl.basjes.parse.core.exceptions.MissingDissectorsException;
import nl.basjes.parse.httpdlog.ApacheHttpdLogFormatDissector;
import nl.basjes.parse.httpdlog.HttpdLoglineParser;
import nl.basjes.parse.httpdlog.NginxHttpdLogFormatDissector;
import nl.basjes.parse.httpdlog.dissectors.tokenformat.TokenFormatDissector;
import org.jspecify.annotations.Nullable;

/** The step of {@code parse-as-log}. It is public for the parser, which calls {@link #set}. */
public final class ParseLog implements Step {
  private static final String FLAG = "log.parse.error";

  /** The fields that Wrangler leaves out, and those that its older parser does not have. */
  private static final Pattern LEFT_OUT =
      Pattern.compile("(?i)original|bytesclf|cookie|^TIME\\.(?:MICROSECOND|NANOSECOND|ZONE):");

  private static final Pattern HEADER_NAME = Pattern.compile("%\\{[\\w-]+}(?!t)");
  private static final Pattern NOT_IN_NAMES = Pattern.compile("[^a-z0-9_]");
  private static final Pattern LATE_DAY = Pattern.compile("(29|30|31)/\\p{Alpha}{3}/\\d{4}");
  private static final Pattern PATH_OR_QUERY =
      Pattern.compile("http_(?:path|querystring)_(.*)_(?:path|query)");
  private static final DateTimeFormatter DAY =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("dd/MMM/yyyy")
          .toFormatter(Locale.US);

  private final String column;
  private final Parser<ParseLog> parser;
  private final List<Regex> lineForms;
  private final NamePattern[] patterns;
  private final Map<String, Integer> places = new HashMap<>();
  private final List<String> names;
  private final int[] uriOfPart;

  /** The current line's fields. The parser gives them in no fixed order. */
  private final @Nullable String[] values;

  private final boolean[] given;
  private final Map<String, String> parameters = new TreeMap<>();
  private boolean masked;

  ParseLog(String column, String written) {
    this.column = column;
    // The parser would lower these in the default locale.
    String format =
        HEADER_NAME
            .matcher(written)
            .replaceAll(name -> Matcher.quoteReplacement(Ascii.toLowerCase(name.group())));
    List<String> paths =
        new HttpdLoglineParser<>(ParseLog.class, format)
            .getPossiblePaths().stream().filter(path -> !LEFT_OUT.matcher(path).find()).toList();
    if (paths.isEmpty()) {
      throw new InvalidInputException(
          "INVALID_FORMAT",
          "The log format " + Hints.quote(written) + " has no field",
          "Use common, combined or a LogFormat string such as '%h %t %>s'.");
    }
    names =
        paths.stream()
            .filter(path -> !path.endsWith("*"))
            .map(ParseLog::name)
            .distinct()
            .sorted()
            .toList();
    List<NamePattern> all = new ArrayList<>();
    for (String path : paths) {
      if (path.endsWith("*")) {
        all.add(NamePattern.prefixed(name(path.substring(0, path.length() - 1)), Type.STRING));
      } else {
        all.add(NamePattern.exactly(name(path), Type.STRING));
        places.put(path, names.indexOf(name(path)));
      }
    }
    all.add(NamePattern.exactly(FLAG, Type.INT));
    patterns = all.toArray(NamePattern[]::new);
    uriOfPart = names.stream().mapToInt(this::uriOf).toArray();
    lineForms = format.lines().flatMap(ParseLog::lineForm).toList();
    values = new String[names.size()];
    given = new boolean[names.size()];
    parser = new HttpdLoglineParser<>(ParseLog.class, format);
    try {
      parser.addParseTarget(ParseLog.class.getMethod("set", String.class, String.class), paths);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Takes one field of the line that is being parsed. */
  public void set(String path, @Nullable String value) {
    String written = value != null && masked ? Masks.reveal(value) : value;
    Integer place = places.get(path);
    if (place != null) {
      values[place] = written;
      given[place] = true;
    } else if (written != null && !LEFT_OUT.matcher(path).find()) {
      parameters.put(name(masked ? Masks.reveal(dotted(path)) : dotted(path)), written);
    }
  }

  @Override
  public void apply(Frame frame) {
    Column lines = frame.column(column);
    if (lines == null) {
      return;
    }
    DiscoveryBuilder found = new DiscoveryBuilder(frame, patterns);
    Steps.forEachRow(
        frame,
        row -> {
          Object line = lines.get(row);
          if (line == null) {
            return;
          }
          if (parse(line instanceof byte[] ? Values.exactText(line) : Steps.requireText(line))) {
            addFields(found, row);
          } else {
            found.set(row, FLAG, 1);
          }
        });
    frame.discover(found.build(frame.size()));
  }

  /** The regex that the parser makes of one line of the format, if it knows its kind. */
  private static Stream<Regex> lineForm(String format) {
    boolean apache = ApacheHttpdLogFormatDissector.looksLikeApacheFormat(format);
    if (!apache && !NginxHttpdLogFormatDissector.looksLikeNginxFormat(format)) {
      return Stream.empty();
    }
    TokenFormatDissector dissector =
        apache
            ? new ApacheHttpdLogFormatDissector(format)
            : new NginxHttpdLogFormatDissector(format);
    dissector.prepareForRun();
    return Stream.of(Regex.compile(dissector.getLogFormatRegEx()));
  }

  /** Whether the line fits the format. */
  private boolean parse(String line) {
    Arrays.fill(given, false);
    Arrays.fill(values, null);
    parameters.clear();
    String plain = Masks.hide(line);
    masked = !plain.equals(line);
    // The parser's own search has no limit, so the same is first made here, where it has one.
    lineForms.forEach(form -> form.matcher(plain).find());
    try {
      parser.parse(this, plain);
    } catch (DissectionFailure e) {
      return false;
    } catch (InvalidDissectorException | MissingDissectorsException e) {
      throw new IllegalStateException("The log format cannot be used: " + e.getMessage(), e);
    }
    String stamp = value("TIME.STAMP:request.receive.time");
    return (stamp == null || isRealDay(stamp))
        && (value("HTTP.FIRSTLINE:request.firstline") == null
            || value("HTTP.METHOD:request.firstline.method") != null);
  }

  private void addFields(DiscoveryBuilder found, int row) {
    for (int i = 0; i < values.length; i++) {
      // A URI without a path or a query has an empty one.
      if (values[i] == null && uriOfPart[i] >= 0 && values[uriOfPart[i]] != null) {
        found.set(row, names.get(i), "");
      } else if (given[i]) {
        found.set(row, names.get(i), values[i]);
      }
    }
    parameters.forEach((name, value) -> found.set(row, name, value));
  }

  private @Nullable String value(String path) {
    Integer place = places.get(path);
    return place == null ? null : values[place];
  }

  /** The place of the URI whose path or query the column holds, or -1. */
  private int uriOf(String name) {
    Matcher part = PATH_OR_QUERY.matcher(name);
    return part.matches() ? names.indexOf("http_uri_" + part.group(1)) : -1;
  }

  /** The parser reads 31 February as the month's last day. */
  private static boolean isRealDay(String stamp) {
    Matcher late = LATE_DAY.matcher(stamp);
    return !late.lookingAt()
        || LocalDate.parse(late.group(), DAY).getDayOfMonth() == Integer.parseInt(late.group(1));
  }

  /**
   * The parser lowers the names of query parameters in the default locale, where Turkish makes I a
   * dotless i.
   */
  private static String dotted(String path) {
    return path.replace('ı', 'i');
  }

  private static String name(String path) {
    return NOT_IN_NAMES.matcher(Field.key(path)).replaceAll("_");
  }
}
