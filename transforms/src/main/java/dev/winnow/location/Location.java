package dev.winnow.location;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import dev.winnow.text.InvalidInputException;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.MimeTypes;

/**
 * A file, folder or glob: an absolute local path, or a URI such as {@code gs://bucket/name}. It is
 * never URI-encoded, and has no final slash.
 */
public record Location(String path) implements Serializable {
  private static final int LARGEST_SMALL_FILE = 64 << 20;
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+://");

  private static final CharMatcher GLOB_SYNTAX = CharMatcher.anyOf("*[]{}\\");
  private static final Pattern SERVICE_MESSAGE =
      Pattern.compile("\"message\" ?: ?\"(.*?)\\.?\",?\\n");
  private static volatile Supplier<Boolean> remoteSetUp = () -> true;

  /** A file and its size in bytes. */
  public record Entry(Location location, long size) implements Serializable {}

  /** A URI, or a path that may be relative to the working directory. */
  public static Location of(String uri) {
    return new Location(Path.of("").toAbsolutePath().toString()).resolve(uri);
  }

  /** A URI, or a path that may be relative to this folder. */
  public Location resolve(String uri) {
    String plain = uri.replaceFirst("^file:(//)?(?=/)", "");
    if (SCHEME.matcher(plain).lookingAt()) {
      return new Location(plain.replaceFirst("(?<=[^/])/+$", ""));
    }
    if (isLocal() || plain.startsWith("/")) {
      return new Location(Path.of(isLocal() ? path : "/").resolve(plain).normalize().toString());
    }
    int root = path.indexOf("://") + 2;
    return new Location(path.substring(0, root) + Path.of(path.substring(root), plain).normalize());
  }

  /** The entry of this folder with exactly that name. */
  public Location child(String name) {
    return new Location(path.endsWith("/") ? path + name : path + "/" + name);
  }

  public Location parent() {
    return new Location(path.substring(0, Math.max(1, path.lastIndexOf('/'))));
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public boolean isLocal() {
    return !SCHEME.matcher(path).lookingAt();
  }

  /** Whether it is the top of a remote store, such as {@code gs://bucket}. */
  public boolean isBucket() {
    return !isLocal() && path.indexOf('/', path.indexOf("://") + 3) < 0;
  }

  /** Whether the other location is this one or lies below it. */
  public boolean contains(Location other) {
    return equals(other) || other.path.startsWith(child("").path);
  }

  /** Registers the remote file systems now, in place of any registration that is still waiting. */
  public static void useFileSystems(PipelineOptions options) {
    onFirstRemoteUse(() -> {});
    FileSystems.setDefaultPipelineOptions(options);
  }

  /**
   * Sets what registers the remote file systems, which is slow and so waits for their first use.
   */
  public static void onFirstRemoteUse(Runnable registration) {
    remoteSetUp =
        Suppliers.memoize(
            () -> {
              registration.run();
              return true;
            });
  }

  /** Registers the remote file systems now, unless that has happened. */
  public static void setUpRemote() {
    var unused = remoteSetUp.get();
  }

  /** The files that this location names or, as a glob, matches, in order of path. */
  public List<Entry> match() throws IOException {
    if (!isLocal() && path.contains("[") && isFile()) {
      return entries(find("").filter(file -> locationOf(file).equals(this)));
    }
    try {
      if (isLocal() && !new File(path).exists()) {
        LocalFolders.requireSearchable(Path.of(path));
      }
      return isBucket() ? List.of() : entries(glob(path));
    } catch (PatternSyntaxException e) {
      throw new IOException("it is neither a file nor a valid glob: " + e.getDescription(), e);
    }
  }

  /** Whether this file, or one below this folder, was written after that time. */
  public boolean changedSince(Instant time) throws IOException {
    return find("**").anyMatch(file -> file.lastModifiedMillis() > time.toEpochMilli());
  }

  /** The files at or below this path, taken literally, that match with the glob appended. */
  private Stream<MatchResult.Metadata> find(String glob) throws IOException {
    // Beam's globs have no escapes, but a question mark matches any one character.
    return glob(GLOB_SYNTAX.replaceFrom(path, '?') + glob)
        .filter(file -> contains(locationOf(file)));
  }

  private Stream<MatchResult.Metadata> glob(String pattern) throws IOException {
    prepare();
    MatchResult result = FileSystems.match(pattern, EmptyMatchTreatment.ALLOW);
    return result.status() == MatchResult.Status.NOT_FOUND
        ? Stream.empty()
        : result.metadata().stream().filter(file -> !file.resourceId().isDirectory());
  }

  private static List<Entry> entries(Stream<MatchResult.Metadata> files) {
    return files
        .map(file -> new Entry(locationOf(file), file.sizeBytes()))
        .sorted(Comparator.comparing(entry -> entry.location.path))
        .toList();
  }

  private static Location locationOf(MatchResult.Metadata file) {
    return new Location(file.resourceId().toString());
  }

  /** All files below this folder, also through links, in order of path; none if it is no folder. */
  public List<Entry> listBelow() throws IOException {
    return isLocalFolder() ? localEntries(LocalFolders.below(Path.of(path))) : listWithin();
  }

  /** The same without the folders that it links to, for whoever may delete what it finds. */
  public List<Entry> listWithin() throws IOException {
    if (!isLocal()) {
      return entries(find("/**"));
    }
    // Beam would read brackets in the folder's own path as a glob.
    return isLocalFolder() ? localEntries(LocalFolders.within(Path.of(path))) : List.of();
  }

  private boolean isLocalFolder() {
    return isLocal() && Files.isDirectory(Path.of(path));
  }

  private static List<Entry> localEntries(List<Path> files) {
    return files.stream()
        .sorted()
        .map(file -> new Entry(new Location(file.toString()), file.toFile().length()))
        .toList();
  }

  public boolean isFile() throws IOException {
    return isLocal()
        ? Files.isRegularFile(Path.of(path))
        : !isBucket() && find("").findAny().isPresent();
  }

  /** This location with symbolic links followed, as far as it exists. */
  public Location canonical() throws IOException {
    return isLocal() ? new Location(new File(path).getCanonicalPath()) : this;
  }

  /** Moves the file, replacing the target in one step. */
  public void moveTo(Location target) throws IOException {
    move(Map.of(this, target));
  }

  /** Moves each key to its value. A remote store moves many at a time. */
  public static void move(Map<Location, Location> targets) throws IOException {
    Writes.run(
        () ->
            FileSystems.rename(
                targets.keySet().stream().map(Location::asFile).toList(),
                targets.values().stream().map(Location::asFile).toList()));
  }

  /** Deletes those of the files that exist. */
  public static void delete(List<Location> files) throws IOException {
    // No file system minds a missing file, and Beam's option to skip them reads names as globs.
    Writes.run(() -> FileSystems.delete(Lists.transform(files, Location::asFile)));
  }

  public void write(byte[] content) throws IOException {
    try (OutputStream out = create()) {
      out.write(content);
    }
  }

  /** Writes the file so that a reader sees the old content or the new, never a part. */
  public void replace(byte[] content) throws IOException {
    Location target = canonical();
    // A remote object appears whole anyway, and a device such as /dev/stdout cannot be replaced.
    if (!isLocal() || (new File(path).exists() && !isFile())) {
      write(content);
      return;
    }
    String prefix = "." + target.name() + ".winnow-draft-";
    deleteDraftsOfDeadProcesses(target.parent(), prefix);
    Location draft =
        target.parent().child(prefix + ProcessHandle.current().pid() + "-" + UUID.randomUUID());
    try {
      draft.write(content);
      draft.moveTo(target);
    } finally {
      Files.deleteIfExists(Path.of(draft.path));
    }
  }

  private static void deleteDraftsOfDeadProcesses(Location folder, String prefix) {
    Pattern draft = Pattern.compile(Pattern.quote(prefix) + "(\\d{1,18})-[0-9a-f-]{36}");
    for (String name : Objects.requireNonNullElse(new File(folder.path).list(), new String[0])) {
      Matcher process = draft.matcher(name);
      if (process.matches() && ProcessHandle.of(Long.parseLong(process.group(1))).isEmpty()) {
        var unused = new File(folder.path, name).delete();
      }
    }
  }

  /** A hash of the file's content. */
  public String hash() throws IOException {
    try (var in = new HashingInputStream(Hashing.murmur3_128(), Channels.newInputStream(open()))) {
      ByteStreams.exhaust(in);
      return in.hash().toString();
    }
  }

  /** The path relative to the working directory if it lies below that, for messages. */
  public String shortName() {
    String prefix = of("").child("").path;
    return path.startsWith(prefix) ? path.substring(prefix.length()) : path;
  }

  private void prepare() {
    if (isLocal()) {
      return;
    }
    setUpRemote();
    String scheme = path.substring(0, path.indexOf("://"));
    try {
      var unused = FileSystems.matchNewResource(scheme + "://bucket/", true);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "UNKNOWN_SCHEME",
          "No file system is installed for " + scheme + "://",
          "Use a local path or gs://, or add Beam's file system for it with --plugins.");
    }
  }

  public ResourceId asFile() {
    Fence.current().admit(this);
    prepare();
    return FileSystems.matchNewResource(path, false);
  }

  public ReadableByteChannel open() throws IOException {
    ReadableByteChannel channel = FileSystems.open(asFile());
    // Such an object is listed with its compressed size, so a read by ranges would lose its end.
    if (!isLocal()
        && channel instanceof SeekableByteChannel object
        && object.size() == Long.MAX_VALUE) {
      channel.close();
      throw new IOException(
          "it is stored with Content-Encoding: gzip. Upload it uncompressed, or as a .gz file without that encoding");
    }
    return channel;
  }

  /** Creates or overwrites the file, and the folders above it. */
  public OutputStream create() throws IOException {
    return new NamedOutput(Writes.get(this::newStream), this);
  }

  private OutputStream newStream() throws IOException {
    if (!isLocal()) {
      return Channels.newOutputStream(FileSystems.create(asFile(), MimeTypes.BINARY));
    }
    // Beam's local channel makes a system call for every 8 KB.
    File file = new File(path);
    com.google.common.io.Files.createParentDirs(file);
    return new BufferedOutputStream(new FileOutputStream(file));
  }

  /**
   * All of a file that a job or recipe names.
   *
   * @throws InvalidInputException if it cannot be read
   */
  public byte[] readSmallFile() {
    try (InputStream in = Channels.newInputStream(FileSystems.open(asFile()))) {
      byte[] bytes = in.readNBytes(LARGEST_SMALL_FILE + 1);
      if (bytes.length > LARGEST_SMALL_FILE) {
        throw new IOException("it is larger than 64 MB");
      }
      return bytes;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** {@link #readSmallFile} as UTF-8 text. */
  public String readText() {
    byte[] bytes = readSmallFile();
    if (!Utf8.isWellFormed(bytes)) {
      throw unreadable(new IOException("it is not UTF-8 text"));
    }
    return new String(bytes, UTF_8);
  }

  /** Refuses a job because this file could not be read before the run. */
  public InvalidInputException unreadable(IOException cause) {
    String reason = reason(cause);
    return new InvalidInputException(
        "UNREADABLE_FILE",
        "Cannot read " + this + ": " + (reason.isBlank() ? "no such file" : reason),
        "");
  }

  /** Why an access failed. Google's client puts the status and the service's words in a cause. */
  public String reason(IOException failure) {
    if (failure instanceof AccessDeniedException denied) {
      return "permission denied"
          + (path.equals(denied.getFile()) ? "" : " for " + Path.of(denied.getFile()).normalize());
    }
    if (String.valueOf(failure.getMessage()).startsWith("Unable to create parent directories")) {
      return "its folder cannot be created";
    }
    if (isLocal()) {
      return String.valueOf(failure.getMessage())
          .replace(path, "")
          .replaceFirst("^ \\((.*)\\)$", "$1")
          .replaceFirst("^:(?=\\d)", "line ")
          .replaceFirst("^: ", "");
    }
    String text = String.valueOf(Throwables.getRootCause(failure).getMessage());
    Matcher words = SERVICE_MESSAGE.matcher(text);
    if (words.find()) {
      return words.group(1);
    }
    return failure instanceof FileNotFoundException ? "no such file" : text;
  }

  @Override
  public String toString() {
    return path;
  }
}
