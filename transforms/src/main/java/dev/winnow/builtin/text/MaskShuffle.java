package dev.winnow.builtin.text;

import static dev.winnow.directive.Directive.directive;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import dev.winnow.directive.ByteEdit;
import dev.winnow.directive.Category;
import dev.winnow.directive.Directive;
import dev.winnow.directive.Mapping;
import dev.winnow.directive.Parameter;
import dev.winnow.text.ByteScan;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The directive {@code mask-shuffle}. */
final class MaskShuffle {
  private static final ImmutableList<String> ALPHABETS =
      ImmutableList.of("bcdfghjklmnpqrstvwxz", "aeiouy", "0123456789");

  /** The short cut takes values a little shorter than this. */
  private static final int KNOWN_DRAWS = 256;

  // The two characters beyond ASCII whose lower case is within it.
  private static final byte[] DOTTED_I = "\u0130".getBytes(UTF_8);
  private static final byte[] KELVIN = "\u212A".getBytes(UTF_8);

  private static final Supplier<ByteEdit> SHORT_CUT = Suppliers.memoize(MaskShuffle::shortCut);
  private static final Parameter<String> COLUMN = Parameter.column("column");

  static final Directive DIRECTIVE =
      directive("mask-shuffle", Category.TEXT)
          .summary("Replaces ASCII consonants, vowels and digits with others of their kind.")
          .note(
              "Case and all other characters stay, so text in other scripts is not hidden. The"
                  + " result depends only on a value's shape: `Bob` and `Tim` both give `Bum`.")
          .note("It works on the text form. Null stays null. A missing column is an error.")
          .example("mask-shuffle :street", "{street: 'Maple Road 42'}", "{street: 'Bumky Ryoz 47'}")
          .parameters(COLUMN)
          .bind(
              arguments -> {
                ByteEdit shortCut = SHORT_CUT.get();
                return Mapping.of(arguments.value(COLUMN))
                    .whenMissing(Mapping.Missing.FAIL)
                    .textForms((frame, text) -> shortCut.map(frame, text, MaskShuffle::shuffle));
              });

  private MaskShuffle() {}

  static String shuffle(String text) {
    Random random = new Random(0);
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      char original = characters[i];
      String alphabet = alphabetOf(original);
      if (alphabet != null) {
        char drawn = alphabet.charAt(random.nextInt(alphabet.length()));
        characters[i] = Character.isUpperCase(original) ? Character.toUpperCase(drawn) : drawn;
      }
    }
    return new String(characters);
  }

  private static @Nullable String alphabetOf(char character) {
    char lower = Character.toLowerCase(character);
    for (String alphabet : ALPHABETS) {
      if (alphabet.indexOf(lower) >= 0) {
        return alphabet;
      }
    }
    return null;
  }

  /** Every value starts from the same seed, so what each character draws at each turn is known. */
  private static ByteEdit shortCut() {
    byte[] drawn = new byte[KNOWN_DRAWS << 8];
    int[] steps = new int[256];
    for (char c = 0; c < steps.length; c++) {
      boolean draws = c < 0x80 && alphabetOf(c) != null;
      String turns = String.valueOf(c).repeat(KNOWN_DRAWS);
      turns = draws ? shuffle(turns) : turns;
      for (int turn = 0; turn < KNOWN_DRAWS; turn++) {
        drawn[turn << 8 | c] = (byte) turns.charAt(turn);
      }
      steps[c] = draws ? 1 << 8 : 0;
    }
    return (bytes, start, end, out) -> {
      if (end - start > KNOWN_DRAWS - Long.BYTES) {
        return false;
      }
      byte[] target = out.reserve(end - start + Long.BYTES);
      long all = 0;
      int turn = 0;
      int at = start;
      while (at < end) {
        long word = ByteScan.word(bytes, at, end);
        all |= word;
        long masked = 0;
        for (int bit = 0; bit < Long.SIZE; bit += Byte.SIZE) {
          int next = (int) (word >>> bit) & (steps.length - 1);
          masked |= (drawn[(turn | next) & (drawn.length - 1)] & 0xFFL) << bit;
          turn += steps[next];
        }
        ByteScan.putWord(target, out.size() + at - start, masked);
        at += Long.BYTES;
      }
      if ((all & ByteScan.HIGH_BITS) != 0 && hasLookAlike(bytes, start, end)) {
        return false;
      }
      out.setSize(out.size() + end - start);
      return true;
    };
  }

  private static boolean hasLookAlike(byte[] bytes, int start, int end) {
    return ByteScan.indexOf(bytes, start, end, DOTTED_I) >= 0
        || ByteScan.indexOf(bytes, start, end, KELVIN) >= 0;
  }
}
