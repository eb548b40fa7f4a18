package dev.winnow.workbench.guard;

import com.google.common.io.MoreFiles;
import dev.winnow.location.Fence;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The workbench's folder, outside which it reads and writes nothing. */
public final class Folder {
  private final Path root;
  private final Set<Path> withheld = ConcurrentHashMap.newKeySet();

  public Folder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new InvalidInputException("INVALID_OPTION", "There is no folder " + folder, "");
    }
    root = folder.toRealPath();
  }

  public Location location() {
    return new Location(root.toString());
  }

  /** The place at a path relative to the folder, refused if it lies outside. */
  public Location resolve(String path) {
    if (path.contains("\0")) {
      throw new InvalidInputException("INVALID_PATH", "A path cannot hold a NUL character", "");
    }
    Location place = location().resolve(path);
    admit(place);
    return place;
  }

  /** The path of a place relative to the folder. */
  public String name(Location place) {
    return root.relativize(Path.of(place.path())).toString();
  }

  /** Whether the place is below the folder, also when its symbolic links are followed. */
  public boolean holds(Location place) {
    if (!place.isLocal()) {
      return false;
    }
    Path existing = Path.of(place.path());
    if (!existing.equals(existing.normalize())) {
      return false;
    }
    while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = existing.getParent();
    }
    try {
      return existing != null && existing.toRealPath().startsWith(root);
    } catch (IOException danglingLink) {
      return false;
    }
  }

  public static boolean isJob(String path) {
    return path.endsWith(".yaml") || path.endsWith(".yml");
  }

  void admit(Location place) {
    if (!holds(place)) {
      throw outside(place.path());
    }
    if (!withheld.isEmpty() && withheld.contains(real(place))) {
      throw new InvalidInputException(
          "MISPLACED_SECRET",
          "The workbench does not open "
              + name(place)
              + ", since a job connects to a database with it",
          "Leave it out of the source, or keep it in another folder.");
    }
  }

  /** The text that {@code ${file:PATH}} stands for, which may be that of a withheld file. */
  String readReferred(Location file) {
    if (!holds(file)) {
      throw outside(file.path());
    }
    return Fence.NONE.around(file::readText);
  }

  /** From now on admits the file neither as data nor as a recipe. */
  void withhold(Location file) {
    withheld.add(real(file));
  }

  private static Path real(Location place) {
    try {
      return Path.of(place.canonical().path());
    } catch (IOException e) {
      throw place.unreadable(e);
    }
  }

  /** Admits a file, folder or glob to be read, and gives the files that it stands for. */
  List<Location.Entry> admitInput(Location place) {
    admit(place);
    try {
      List<Location.Entry> below = place.listBelow();
      List<Location.Entry> files = below.isEmpty() ? place.match() : below;
      for (Location.Entry file : files) {
        if (!holds(file.location())) {
          throw outside("A file of " + place);
        }
        admit(file.location());
      }
      return files;
    } catch (IOException e) {
      throw place.unreadable(e);
    }
  }

  /** Admits a place to be written, and what is staged and noted beside it under like names. */
  void admitOutput(Location place) {
    admit(place);
    if (!holds(place.parent()) || Path.of(place.path()).equals(root)) {
      throw outside("What a run notes beside " + place);
    }
    Path parent = Path.of(place.parent().path());
    String stem = place.name().replaceFirst("(?<=.)\\..*", "");
    try {
      for (Path beside :
          Files.isDirectory(parent) ? MoreFiles.listFiles(parent) : List.<Path>of()) {
        if (beside
            .getFileName()
            .toString()
            .matches("(?s)[._]*" + Pattern.quote(stem) + "([._-].*)?")) {
          admitLinks(beside, new HashSet<>());
        }
      }
    } catch (IOException e) {
      throw place.unreadable(e);
    }
  }

  private void admitLinks(Path top, Set<Path> followed) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path link : paths.filter(Files::isSymbolicLink).toList()) {
        admit(new Location(link.toString()));
        if (followed.add(link.toRealPath())) {
          admitLinks(link.toRealPath(), followed);
        }
      }
    }
  }

  static InvalidInputException outside(String what) {
    return new InvalidInputException(
        "OUTSIDE_FOLDER",
        what + " lies outside the workbench's folder",
        "Start winnow ui on a folder that holds it, or use the command line.");
  }
}
