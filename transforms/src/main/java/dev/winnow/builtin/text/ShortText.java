package dev.winnow.builtin.text;

import org.jspecify.annotations.Nullable;

/**
 * A text with a bit for each of its UTF-16 units. Comparing it with another takes a few operations
 * on words for each unit of that, in place of a column of the usual table.
 */
final class ShortText {
  private final String text;

  /** An ASCII character is where both of its hex digits are, which takes two small tables. */
  private final long[] places = new long[16 + 8];

  private ShortText(String text) {
    this.text = text;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x80) {
        places[c & 15] |= 1L << i;
        places[16 + (c >> 4)] |= 1L << i;
      }
    }
  }

  /** Null if the text is empty or too long. */
  static @Nullable ShortText of(String text) {
    return text.isEmpty() || text.length() > Long.SIZE ? null : new ShortText(text);
  }

  /** Levenshtein's distance, by Myers's method. */
  int edits(String other) {
    return edits(other, 0);
  }

  /** The distance where exchanging two neighbours is one edit too, by Hyyrö's addition. */
  int editsAndSwaps(String other) {
    return edits(other, -1);
  }

  private int edits(String other, long swappable) {
    long rising = -1;
    long falling = 0;
    long unchanged = 0;
    long equalBefore = 0;
    int last = text.length() - 1;
    int distance = text.length();
    for (int i = 0; i < other.length(); i++) {
      long equal = placesOf(other.charAt(i));
      long swapped = (~unchanged & equal) << 1 & equalBefore;
      unchanged = (((equal & rising) + rising) ^ rising) | equal | falling | swapped;
      long grown = falling | ~(unchanged | rising);
      long shrunk = rising & unchanged;
      distance += (int) ((grown >>> last) & 1) - (int) ((shrunk >>> last) & 1);
      grown = grown << 1 | 1;
      rising = shrunk << 1 | ~(unchanged | grown);
      falling = grown & unchanged;
      equalBefore = equal & swappable;
    }
    return distance;
  }

  /** The length of the longest common subsequence. */
  int subsequence(String other) {
    long unused = -1;
    for (int i = 0; i < other.length(); i++) {
      long taken = unused & placesOf(other.charAt(i));
      unused = (unused + taken) | (unused - taken);
    }
    return Long.bitCount(~unused);
  }

  /** The length of the longest common substring. */
  int substring(String other) {
    int longest = 0;
    for (int end = 0; end < other.length(); end++) {
      // The starts of those in this text that equal the other's one longer than any so far.
      long starts = -1;
      for (int i = 0; i <= longest && starts != 0; i++) {
        starts &= placesOf(other.charAt(end - longest + i)) >>> i;
      }
      longest += starts != 0 && longest < text.length() ? 1 : 0;
    }
    return longest;
  }

  /** Jaro's similarity. */
  float jaro(ShortText other) {
    int reach = Math.max(0, Math.max(text.length(), other.text.length()) / 2 - 1);
    long mine = withPartners(other, reach);
    long theirs = other.withPartners(this, reach);
    int common = Long.bitCount(mine);
    int unlike = 0;
    for (; mine != 0; mine &= mine - 1, theirs &= theirs - 1) {
      unlike += firstOf(mine) == other.firstOf(theirs) ? 0 : 1;
    }
    return common == 0
        ? 0
        : (common / (float) text.length()
                + common / (float) other.text.length()
                + (common - unlike / 2f) / common)
            / 3;
  }

  /** The places of the units that each find an equal one of the other text's within reach. */
  private long withPartners(ShortText other, int reach) {
    long found = 0;
    long free = -1;
    long near = (2L << reach) - 1;
    for (int i = 0; i < text.length(); i++) {
      long partner = Long.lowestOneBit(other.placesOf(text.charAt(i)) & free & near);
      free ^= partner;
      found |= (long) Long.bitCount(partner) << i;
      near = near << 1 | (i < reach ? 1 : 0);
    }
    return found;
  }

  private char firstOf(long some) {
    return text.charAt(Long.numberOfTrailingZeros(some));
  }

  private long placesOf(char unit) {
    if (unit < 0x80) {
      return places[unit & 15] & places[16 + (unit >> 4)];
    }
    long found = 0;
    for (int at = text.indexOf(unit); at >= 0; at = text.indexOf(unit, at + 1)) {
      found |= 1L << at;
    }
    return found;
  }
}
