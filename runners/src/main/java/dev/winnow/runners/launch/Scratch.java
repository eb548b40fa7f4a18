package dev.winnow.runners.launch;

import dev.winnow.io.file.LocalClaim;
import dev.winnow.location.Location;
import dev.winnow.location.TemporaryFolder;
import dev.winnow.text.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;

/** A run's temporary folder. It is claimed, so that a later run can tell that it was left over. */
record Scratch(Path folder, LocalClaim claim) implements Closeable {
  static final String PREFIX = "winnow-run-";

  /** Appears once the folder is claimed. */
  private static final String IN_USE = "in-use";

  static Scratch create() throws IOException {
    TemporaryFolder.requireRoom(0);
    Path folder = Files.createTempDirectory(PREFIX);
    Scratch scratch = take(folder);
    Files.createFile(folder.resolve(IN_USE));
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder.getParent(), PREFIX + "*")) {
      all.forEach(scratch::clearIfLeftOver);
    }
    return scratch;
  }

  private static Scratch take(Path folder) {
    return new Scratch(folder, LocalClaim.take(folder, Location.of(folder.toString())));
  }

  private void clearIfLeftOver(Path other) {
    try {
      if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
          && Files.getOwner(other).equals(Files.getOwner(folder))
          && Files.exists(other.resolve(IN_USE))) {
        take(other).close();
      }
    } catch (IOException | InvalidInputException inUse) {
      // Its own run removes it.
    }
  }

  @Override
  public void close() throws IOException {
    claim.close();
    // Flink may still be deleting its own files there, which must not fail a finished run.
    FileUtils.deleteDirectoryQuietly(folder.toFile());
  }
}
