package dev.winnow.workbench.guard;

import dev.winnow.io.settings.AvroSchemaText;
import dev.winnow.location.Fence;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * Lets a job open only the folder's files, and take a value by reference only to connect to a
 * database. Anywhere else the value could show in a message, a name or a cell.
 */
final class FolderFence extends Fence {
  private final Folder folder;
  private final @Nullable Passwords passwords;

  /** Without passwords, the fence lets no reference through but one to a schema. */
  FolderFence(Folder folder, @Nullable Passwords passwords) {
    this.folder = folder;
    this.passwords = passwords;
  }

  @Override
  public void admit(Location file) {
    folder.admit(file);
  }

  @Override
  public void admitSecret(String name) {
    throw Folder.outside("${secret:" + name + "}");
  }

  @Override
  public String variable(String name) {
    if (passwords == null) {
      throw misplaced("${env:" + name + "} only in a database's uri, user and password");
    }
    return passwords.value(name);
  }

  @Override
  public String text(Location file) {
    String text = folder.readReferred(file);
    if (isSchema(text)) {
      return text;
    }
    if (passwords == null) {
      throw misplaced(
          "${file:%s} only in a database's uri, user and password, as it is no valid Avro schema"
              .formatted(folder.name(file)));
    }
    folder.withhold(file);
    return text;
  }

  private static boolean isSchema(String text) {
    try {
      return AvroSchemaText.parse(text).size() > 0;
    } catch (IllegalArgumentException other) {
      return false;
    }
  }

  private static InvalidInputException misplaced(String rule) {
    return new InvalidInputException(
        "MISPLACED_SECRET",
        "The workbench takes " + rule,
        "Elsewhere its value could show in the page. Use a parameter.");
  }
}
