package dev.winnow.directive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.TextColumn;
import dev.winnow.text.Hints;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's Java regex. Matching gives up after a bounded number of steps, so that one that
 * backtracks without end fails its row and not the job. Plain regexes are matched on bytes.
 */
public final class Regex {
  /** The characters that a search may read: this many, and {@link #READS_PER_CHARACTER} more. */
  public static final long BASE_READS = 10_000_000;

  public static final long READS_PER_CHARACTER = 100;

  private static final String METACHARACTERS = ".$|()[]{}^?*+\\";

  private final Pattern pattern;
  private final byte @Nullable [] literal;
  private final Supplier<Optional<ByteAutomaton>> automaton;

  private Regex(Pattern pattern) {
    this.pattern = pattern;
    boolean plain = pattern.flags() == 0;
    byte[] whole = plain ? literalOf(pattern.pattern()) : null;
    literal = whole == null || whole.length == 0 ? null : whole;
    automaton =
        Suppliers.memoize(
            () -> Optional.ofNullable(plain ? ByteAutomaton.of(pattern.pattern()) : null));
  }

  public static Regex compile(String regex) {
    return compile(regex, 0);
  }

  public static Regex compile(String regex, int flags) {
    return new Regex(Pattern.compile(regex, flags));
  }

  /** The UTF-8 of the one non-empty text that this matches, or null if it is a true regex. */
  public byte @Nullable [] literal() {
    return literal;
  }

  /** A matcher that throws {@link RowException} when it has read too much. */
  public Matcher matcher(String text) {
    return matcher(text, null);
  }

  /** A matcher that also reports each character that it reads, for a limit over many searches. */
  public Matcher matcher(String text, @Nullable Runnable onRead) {
    return pattern.matcher(new Metered(text, onRead));
  }

  /** As {@link String#split(String, int)}. */
  public String[] split(String text, int limit) {
    return split(text, limit, null);
  }

  public String[] split(String text, int limit, @Nullable Runnable onRead) {
    return pattern.split(new Metered(text, onRead), limit);
  }

  /** Whether it matches all of the text. */
  public boolean matches(String text) {
    return matcher(text).matches();
  }

  /** Whether it matches all of a value that is not null. */
  public boolean matches(TextColumn text, int row) {
    ByteAutomaton quick = automaton.get().orElse(null);
    ByteAutomaton.Verdict verdict =
        quick == null
            ? ByteAutomaton.Verdict.UNDECIDED
            : quick.run(text.bytes(), text.start(row), text.end(row));
    return verdict == ByteAutomaton.Verdict.UNDECIDED
        ? matches(requireNonNull(text.get(row)))
        : verdict == ByteAutomaton.Verdict.YES;
  }

  /**
   * Filters the rows whose value it matches whole or, with false, the others. Null matches nothing.
   */
  public void filter(Frame frame, TextColumn text, boolean matched) {
    ByteAutomaton quick = frame.rows().length == 0 ? null : automaton.get().orElse(null);
    int[] rows = frame.rows();
    long[] kept = new long[(rows.length + Long.SIZE - 1) / Long.SIZE];
    IntStream.Builder undecided = IntStream.builder();
    // An undecided row stays for now.
    IntConsumer defer =
        place -> {
          if (!text.isNull(rows[place])) {
            undecided.add(rows[place]);
            kept[place / Long.SIZE] |= 1L << place;
          }
        };
    for (int word = 0; word < kept.length; word++) {
      int first = word * Long.SIZE;
      int count = Math.min(Long.SIZE, rows.length - first);
      long hits = 0;
      if (quick == null) {
        IntStream.range(first, first + count).forEach(defer);
      } else {
        hits = quick.hits(text, rows, first, count, defer);
      }
      kept[word] |= matched ? ~hits & (-1L >>> -count) : hits;
    }
    frame.filterAllBut(RowNumbers.pick(rows, kept));
    Steps.forEach(
        frame,
        undecided.build().toArray(),
        row -> {
          if (matches(requireNonNull(text.get(row))) == matched) {
            frame.filter(row);
          }
        });
  }

  static byte @Nullable [] literalOf(String regex) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < regex.length()) {
      char c = regex.charAt(at++);
      if (c == '\\' && at < regex.length()) {
        char escaped = regex.charAt(at++);
        int control = "tnr".indexOf(escaped);
        if (control < 0 && Character.isLetterOrDigit(escaped)) {
          return null;
        }
        text.append(control < 0 ? escaped : "\t\n\r".charAt(control));
      } else if (METACHARACTERS.indexOf(c) >= 0) {
        return null;
      } else {
        text.append(c);
      }
    }
    return text.toString().getBytes(UTF_8);
  }

  /** Text that counts the characters read from it. */
  private static final class Metered implements CharSequence {
    private final String text;
    private final @Nullable Runnable onRead;
    private long readsLeft;

    Metered(String text, @Nullable Runnable onRead) {
      this.onRead = onRead;
      this.text = text;
      this.readsLeft = BASE_READS + READS_PER_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw new RowException(
            ErrorCode.LIMIT_EXCEEDED, "The regex backtracks too much on " + Hints.quote(text));
      }
      if (onRead != null) {
        onRead.run();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
