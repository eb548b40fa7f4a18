package dev.winnow.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.util.Arrays;

/**
 * Reads strict JSON straight from a column's bytes, without an object for each value. It explains
 * nothing: at anything else, a repeated key included, it throws a {@link RowException}, and the
 * general reader decides what the text means.
 */
public final class JsonScanner extends JsonTokens {
  /** The most levels of objects and arrays in a document. */
  public static final int DEEPEST_NESTING = 200;

  private static final int DIGITS_IN_A_LONG = 18;

  /** So many digits and their power of ten are exact as doubles, so one division rounds right. */
  private static final int DIGITS_IN_A_DOUBLE = 15;

  /** Each key is compared with those before it, which pays only up to a point. */
  private static final int MOST_OPEN_KEYS = 1000;

  /** The first byte of U+2028 and U+2029, which Gson escapes. */
  private static final int SEPARATOR_LEAD = 0xE2;

  /** A key as it is usually written, for comparing a word at a time. */
  public static final class Key {
    private final byte[] padded;
    private final int length;

    public Key(String name) {
      byte[] written = JsonText.of(name).getBytes(UTF_8);
      length = written.length;
      padded = Arrays.copyOf(written, length + Long.BYTES);
    }
  }

  private final TextColumn texts;
  private final boolean lossless;
  private final ByteBuilder compact = new ByteBuilder(0);
  private final JsonLayout layout = new JsonLayout(this);
  private int[] keyHashes = {};

  public JsonScanner(TextColumn texts) {
    this(texts, false);
  }

  private JsonScanner(TextColumn texts, boolean lossless) {
    super(texts.bytes());
    this.texts = texts;
    this.lossless = lossless;
  }

  /** A scanner that rounds no number. */
  public static JsonScanner lossless(TextColumn texts) {
    return new JsonScanner(texts, true);
  }

  /** The tree of a text that {@link #readValue} has put in a column. */
  static JsonElement tree(TextColumn texts, int row) {
    JsonScanner scanner = new JsonScanner(texts);
    scanner.moveTo(row);
    return scanner.readTree();
  }

  /** Moves to the row's text, and tells whether that starts as an object. */
  public boolean startObject(int row) {
    moveTo(row);
    return peek() == '{';
  }

  /**
   * Reads the whole object into the row if only its values differ from an earlier one, and returns
   * that one's row. Otherwise returns -1: take its keys and {@link #readMember}s, and {@link
   * #endObject}.
   */
  public int readLikeEarlier(int row) {
    return layout.repeat(row);
  }

  /** {@link #readValue} for a value within the object. */
  public void readMember(AdaptiveBuilder column, int row, int level) {
    var unused = peek();
    int start = at;
    readValue(column, row, level);
    layout.add(column, level, start, at);
  }

  /** Tells whether the text ends after the object, which was read into that row. */
  public boolean endObject(int row) {
    boolean ends = atEnd();
    if (ends) {
      layout.complete(row);
    }
    return ends;
  }

  /** Tells whether the row's text is a sound array, and if so moves past its bracket. */
  public boolean enterArray(int row) {
    moveTo(row);
    if (peek() != '[') {
      return false;
    }
    int inside = at + 1;
    try {
      skipValue(0, 0);
    } catch (RowException e) {
      return false;
    }
    boolean whole = atEnd();
    at = inside;
    return whole;
  }

  /** Takes an opening bracket, which lies inside {@code level} others. */
  public boolean open(char bracket, int level) {
    boolean opens = take(bracket);
    require(!opens || level < DEEPEST_NESTING);
    return opens;
  }

  /** Takes the next key and its colon, if it is that one. */
  public boolean takeKey(Key key) {
    if (peek() != '"'
        || key.length > end - at
        || !ByteScan.same(key.padded, 0, key.length, bytes, at)) {
      return false;
    }
    at += key.length;
    require(take(':'));
    return true;
  }

  public String readKey() {
    String key = readString();
    require(take(':'));
    return key;
  }

  /** Sets the row to the next value, as {@link JsonValues#value} has it. */
  public void readValue(AdaptiveBuilder column, int row, int level) {
    int first = peek();
    if (first == '"') {
      readText(column, row);
    } else if (startsNumber(first)) {
      readNumber(column, row);
    } else if (first == '{' || first == '[') {
      readNested(column, row, level);
    } else if (takeWord() != 'n') {
      column.setBoolean(row, first == 't');
    } else {
      column.set(row, null);
    }
  }

  private void moveTo(int row) {
    at = texts.start(row);
    end = texts.end(row);
  }

  private void readText(AdaptiveBuilder column, int row) {
    int stop = specialFrom(at + 1);
    if (stop < end && bytes[stop] == '"') {
      column.shareText(row, bytes, at + 1, stop);
      at = stop + 1;
    } else {
      takeString();
      column.setText(row, text, textStart, textEnd);
    }
  }

  private void readNumber(AdaptiveBuilder column, int row) {
    int start = at;
    boolean negative = bytes[at] == '-';
    int scale = takeNumber();
    int count = at - start - (negative ? 1 : 0) - (scale > 0 ? 1 : 0);
    if (scale == 0 && count <= DIGITS_IN_A_LONG) {
      column.setLong(row, negative ? -digits : digits);
    } else if (scale > 0 && count <= DIGITS_IN_A_DOUBLE) {
      double size = (double) digits / LongMath.pow(10, scale);
      column.setDouble(row, negative ? -size : size);
    } else {
      String written = textFrom(start);
      column.set(row, lossless ? JsonValues.exactNumber(written) : JsonValues.number(written));
    }
  }

  /** An object or array stays text, spelled as its tree would print. */
  private void readNested(AdaptiveBuilder column, int row, int level) {
    int start = at;
    loose = false;
    skipValue(level, 0);
    int stop = at;
    if (!loose && ByteScan.indexOf(bytes, start, stop, SEPARATOR_LEAD) < 0) {
      column.setJson(row, bytes, start, stop);
      return;
    }
    compact.setSize(0);
    for (at = start; at < stop; ) {
      int from = at;
      if (bytes[at] == '"') {
        takeString();
        if (text == bytes && ByteScan.indexOf(bytes, from, at, SEPARATOR_LEAD) < 0) {
          compact.append(bytes, from, at);
        } else {
          at = from;
          compact.append(new JsonPrimitive(readString()).toString());
        }
      } else if (bytes[at++] > ' ') {
        compact.append(bytes[from]);
      }
    }
    column.setJson(row, compact.array(), 0, compact.size());
  }

  /** Checks a value. The objects around it have {@code openKeys} keys so far. */
  private void skipValue(int level, int openKeys) {
    int first = peek();
    if (first == '"') {
      takeString();
    } else if (startsNumber(first)) {
      takeNumber();
    } else if (open('{', level)) {
      int keys = openKeys;
      for (boolean more = !take('}'); more; more = continues('}')) {
        skipKey(openKeys, keys++);
        skipValue(level + 1, keys);
      }
    } else if (open('[', level)) {
      for (boolean more = !take(']'); more; more = continues(']')) {
        skipValue(level + 1, openKeys);
      }
    } else {
      takeWord();
    }
  }

  private void skipKey(int firstOfObject, int place) {
    takeString();
    int hash = ByteScan.hash(text, textStart, textEnd);
    for (int i = firstOfObject; i < place; i++) {
      require(keyHashes[i] != hash);
    }
    if (place == keyHashes.length) {
      require(place < MOST_OPEN_KEYS);
      keyHashes = Arrays.copyOf(keyHashes, place + 20);
    }
    keyHashes[place] = hash;
    require(take(':'));
  }

  private JsonElement readTree() {
    int first = peek();
    if (first == '"') {
      return new JsonPrimitive(readString());
    }
    if (startsNumber(first)) {
      int start = at;
      takeNumber();
      return JsonValues.digits(textFrom(start));
    }
    if (take('[')) {
      JsonArray array = new JsonArray();
      for (boolean more = !take(']'); more; more = continues(']')) {
        array.add(readTree());
      }
      return array;
    }
    if (take('{')) {
      JsonObject object = new JsonObject();
      for (boolean more = !take('}'); more; more = continues('}')) {
        object.add(readKey(), readTree());
      }
      return object;
    }
    return takeWord() == 'n' ? JsonNull.INSTANCE : new JsonPrimitive(first == 't');
  }
}
