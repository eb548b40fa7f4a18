package dev.winnow.recipe;

import dev.winnow.directive.FileHeaders;
import java.io.Serializable;
import java.util.Set;

/**
 * What planning learned of one directive.
 *
 * @param before the columns that reach it
 * @param unused the columns that it offers, and that the recipe drops unread
 */
record PlannedStep(String text, Outline before, FileHeaders headers, Set<String> unused)
    implements Serializable {}
