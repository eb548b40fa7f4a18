package dev.winnow.recipe;

import dev.winnow.data.Column;
import dev.winnow.data.ErrorCode;
import java.util.function.UnaryOperator;

/** Hears what a directive does on its planning frame. During a run nobody listens. */
interface Observer {
  Observer NONE = new Observer() {};

  default void read(Column column) {}

  /** The directive need not make this column unless it is read or kept. */
  default void offered(String name, Column column) {}

  default void readsLayout() {}

  default void usesLookup(String name) {}

  /** The names that the data could bring have changed. */
  default void reopen(UnaryOperator<OpenNames> change) {}

  default void missing(String column, String consequence) {}

  default void required(String column) {}

  default void warn(String code, String message) {}

  default void refuse(ErrorCode code, String message, String remedy) {}
}
