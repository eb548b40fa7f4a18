package dev.winnow.builtin.text;

import static dev.winnow.directive.Directive.directive;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.winnow.data.Casts;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.Kind;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.RowException;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.directive.Category;
import dev.winnow.directive.Directive;
import dev.winnow.directive.Frame;
import dev.winnow.directive.Mapping;
import dev.winnow.directive.Parameter;
import org.jspecify.annotations.Nullable;

/** The directive {@code fill-null-or-empty}. */
final class Fill implements Mapping.Kernel {
  private static final Parameter<String> COLUMN = Parameter.column("column");
  private static final Parameter<String> FILLER = Parameter.restOfLine("filler");

  static final Directive DIRECTIVE =
      directive("fill-null-or-empty", Category.TEXT)
          .summary("Replaces null and empty text with a fixed value.")
          .note("Text of blanks stays. A missing column is added, and filled.")
          .note(
              "In a column of another type, a filler that reads as that type keeps it. Any other"
                  + " filler is text, which makes the column a string once a row takes it.")
          .note(
              "Where the data decides the column's type, as after `parse-as-json`, the filler is"
                  + " text. Put `set-type` before or after to get numbers.")
          .example("fill-null-or-empty :agent 'unknown'", "{agent: ''}", "{agent: 'unknown'}")
          .parameters(COLUMN, FILLER)
          .bind(
              arguments ->
                  Mapping.of(arguments.value(COLUMN))
                      .whenMissing(Mapping.Missing.NULL)
                      .kernel(new Fill(arguments.value(COLUMN), arguments.value(FILLER))));

  private final String column;
  private final String filler;
  private final byte[] utf8;

  private Fill(String column, String filler) {
    this.column = column;
    this.filler = filler;
    this.utf8 = filler.getBytes(UTF_8);
  }

  @Override
  public Column apply(Frame frame, Column values) {
    if (values instanceof TextColumn text) {
      return text.withEmptiesAs(utf8, frame.rows());
    }
    Type declared = frame.declaredType(column);
    Object typed = readAs(declared);
    Object value = typed == null ? filler : typed;
    ColumnBuilder results = ColumnBuilder.of(typed == null ? Type.ANY : declared, frame.size());
    for (int row : frame.rows()) {
      if (values.isNull(row) || (values instanceof ObjectColumn && "".equals(values.get(row)))) {
        results.set(row, value);
      } else {
        results.copy(row, values, row);
      }
    }
    return results.build(frame.size());
  }

  /** The filler in that type, or null if it does not read as one. */
  private @Nullable Object readAs(Type type) {
    try {
      if (type.kind() == Kind.JSON) {
        JsonElement json = JsonParser.parseString(filler);
        return json.isJsonObject() || json.isJsonArray() ? json : null;
      }
      return Casts.exact(filler, type);
    } catch (RowException | JsonParseException e) {
      return null;
    }
  }
}
