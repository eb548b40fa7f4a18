package dev.winnow.beam;

import dev.winnow.directive.LookupTable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;

/** The tables of one DoFn's lookups. The DoFns of a process share one table for each lookup. */
final class LookupTables implements AutoCloseable {
  /** Weak, as a runner need not tear a DoFn down. It is also the lock under which tables load. */
  private static final Set<LookupTables> OPEN = Collections.newSetFromMap(new WeakHashMap<>());

  private final List<Lookup> lookups;
  private final Map<UUID, LookupTable> byId = new HashMap<>();
  private final Map<String, LookupTable> byName = new HashMap<>();

  LookupTables(List<Lookup> lookups) {
    this.lookups = lookups;
  }

  /** The tables by name. The first call loads those that no other DoFn holds. */
  Map<String, LookupTable> get(Lookup.SideInputs sideInputs) {
    if (byName.size() < lookups.size()) {
      synchronized (OPEN) {
        OPEN.add(this);
        lookups.forEach(lookup -> take(lookup, sideInputs));
      }
    }
    return byName;
  }

  @Override
  public void close() {
    if (!lookups.isEmpty()) {
      synchronized (OPEN) {
        OPEN.remove(this);
        byId.clear();
        byName.clear();
      }
    }
  }

  private void take(Lookup lookup, Lookup.SideInputs sideInputs) {
    Map<UUID, LookupTable> loaded = new HashMap<>();
    OPEN.forEach(other -> loaded.putAll(other.byId));
    long room = LookupTable.room() - loaded.values().stream().mapToLong(LookupTable::bytes).sum();
    LookupTable table = loaded.computeIfAbsent(lookup.id(), id -> lookup.load(sideInputs, room));
    byId.put(lookup.id(), table);
    byName.put(lookup.name(), table);
  }
}
