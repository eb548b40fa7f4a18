package dev.winnow.io.bigquery;

import dev.winnow.io.sink.RunId;
import dev.winnow.location.Location;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files from which one sink's load jobs read.
 *
 * @param all the folder that has a folder for each run
 */
record LoadFiles(Location all, Location folder) implements Serializable {
  private static final Pattern OF_A_RUN = Pattern.compile("/(" + RunId.REGEX + ")/winnow_");

  static LoadFiles in(Location temporary, RunId run, StagingTable staging) {
    Location all = temporary.child("winnow-loads");
    return new LoadFiles(all, all.child(run.text()).child(staging.id()));
  }

  /** Also deletes those of killed runs. Only its age tells that a run is not still at work. */
  void delete() throws IOException {
    Location.delete(
        all.listWithin().stream()
            .map(Location.Entry::location)
            .filter(file -> folder.contains(file) || hasExpired(file))
            .toList());
  }

  private boolean hasExpired(Location file) {
    Matcher run = OF_A_RUN.matcher(file.path().substring(all.path().length()));
    return run.lookingAt()
        && new RunId(run.group(1)).start().plus(StagingTable.LIFE).isBefore(Instant.now());
  }
}
