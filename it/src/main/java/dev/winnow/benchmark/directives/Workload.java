package dev.winnow.benchmark.directives;

import static dev.winnow.benchmark.directives.Samples.AVRO_FILE;
import static dev.winnow.benchmark.directives.Samples.BASE64;
import static dev.winnow.benchmark.directives.Samples.CSV;
import static dev.winnow.benchmark.directives.Samples.CYRILLIC;
import static dev.winnow.benchmark.directives.Samples.DATETIME;
import static dev.winnow.benchmark.directives.Samples.EMAIL;
import static dev.winnow.benchmark.directives.Samples.EPOCH;
import static dev.winnow.benchmark.directives.Samples.FRACTION;
import static dev.winnow.benchmark.directives.Samples.GROUPED;
import static dev.winnow.benchmark.directives.Samples.HL7;
import static dev.winnow.benchmark.directives.Samples.JSON;
import static dev.winnow.benchmark.directives.Samples.LOG;
import static dev.winnow.benchmark.directives.Samples.MONEY;
import static dev.winnow.benchmark.directives.Samples.NESTED_JSON;
import static dev.winnow.benchmark.directives.Samples.PADDED;
import static dev.winnow.benchmark.directives.Samples.SPARSE;
import static dev.winnow.benchmark.directives.Samples.TRUTH;
import static dev.winnow.benchmark.directives.Samples.URL;
import static dev.winnow.benchmark.directives.Samples.US_DATE;
import static dev.winnow.benchmark.directives.Samples.WHOLE;
import static dev.winnow.benchmark.directives.Samples.WORDS;
import static dev.winnow.benchmark.directives.Samples.WORKBOOK;
import static dev.winnow.benchmark.directives.Samples.XML;
import static dev.winnow.benchmark.directives.Samples.ZONED;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A directive and the rows that it is timed on: an {@code id}, and two samples in {@code v} and
 * {@code w}.
 *
 * @param setUp directives that run first, untimed, to give the samples their types
 * @param inWrangler whether Wrangler 4.0.0 can run it without a service
 */
record Workload(Samples samples, String setUp, String directive, boolean inWrangler) {
  private static final String AS_TIMESTAMP = "parse-as-simple-date :v 'yyyy-MM-dd HH:mm:ss'";
  static final String LOOKUP = "Names";
  private static final String AS_DATETIME = "parse-as-datetime :v 'yyyy-MM-dd HH:mm:ss'";
  private static final String AS_NUMBERS = "set-type :v int\nset-type :w int";
  private static final String AS_JSON = "parse-as-json :v 1";

  static final ImmutableList<Workload> ALL =
      ImmutableList.of(
          of(CSV, "parse-as-csv :v ',' false"),
          of(WHOLE, "set-type :v long"),
          of(FRACTION, "set-type :v double"),
          of(WHOLE, "set-type :v int"),
          of(TRUTH, "set-type :v boolean"),
          alone(FRACTION, "", "set-type :v decimal"),
          alone(FRACTION, "", "set-type :v decimal 2"),
          of(GROUPED, "find-and-replace :v s/,//g"),
          of(WORDS, "find-and-replace :v s/[^a-z]/_/g"),
          of(SPARSE, "fill-null-or-empty :v 'unknown'"),
          of(PADDED, "trim :v"),
          of(PADDED, "ltrim :v"),
          of(PADDED, "rtrim :v"),
          of(WORDS, "filter-row-if-matched v .*ar.*"),
          of(WORDS, "filter-row-if-not-matched v Cedar.*"),
          of(WORDS, "filter-by-regex if-matched :v '[A-H].*'"),
          of(SPARSE, "filter-row-if-true v == 'Cedar'"),
          new Workload(WHOLE, AS_NUMBERS, "filter-row-if-false v > 1000 && w < 900000"),
          of(SPARSE, "filter-row exp:{ empty(v) } true"),
          of(SPARSE, "filter-empty-or-null :v,:w"),
          of(SPARSE, "send-to-error empty(v)"),
          of(FRACTION, "send-to-error v =~ \".*\\.00\""),
          of(WORDS, "send-to-error-and-continue exp:{ empty(v) }"),
          of(WORDS, "fail exp:{ empty(v) }"),
          of(WORDS, "set-column :r exp:{ v + '-' + w }"),
          new Workload(WHOLE, AS_NUMBERS, "set-column :r exp:{ v * 2 + w }"),
          of(WORDS, "set-column :r exp:{ string:leftPad(v, 30, '.') }"),
          of(WORDS, "set-variable x exp:{ v }"),
          of(WORDS, "increment-variable n 1 exp:{ v != w }"),
          of(JSON, "parse-as-json :v"),
          of(NESTED_JSON, "parse-as-json :v 3"),
          of(DATETIME, AS_TIMESTAMP),
          of(US_DATE, "parse-as-simple-date :v 'MM/dd/yyyy'"),
          of(ZONED, "parse-as-simple-date :v 'EEE MMM dd HH:mm:ss zzz yyyy'"),
          alone(DATETIME, "", AS_DATETIME),
          of(DATETIME, "parse-as-date :v"),
          of(EPOCH, "parse-timestamp :v"),
          new Workload(DATETIME, AS_TIMESTAMP, "format-date :v 'yyyy-MM-dd HH:mm'"),
          new Workload(DATETIME, AS_TIMESTAMP, "format-date :v 'MM/dd/yyyy'"),
          new Workload(DATETIME, AS_TIMESTAMP, "format-date :v 'EEE, d MMM yyyy'"),
          alone(DATETIME, AS_DATETIME, "format-datetime :v 'dd.MM.yyyy HH:mm'"),
          alone(DATETIME, AS_DATETIME, "datetime-to-timestamp :v 'UTC'"),
          alone(DATETIME, AS_TIMESTAMP, "timestamp-to-datetime :v"),
          alone(WORDS, "", "current-datetime :r"),
          new Workload(
              DATETIME,
              AS_TIMESTAMP + "\n" + AS_TIMESTAMP.replace(":v", ":w"),
              "diff-date :v :w :r"),
          of(WORDS, "drop :v"),
          of(WORDS, "keep :v"),
          of(WORDS, "rename :v :r"),
          of(WORDS, "copy :v :r"),
          of(WORDS, "swap :v :w"),
          of(WORDS, "merge :v :w :r '-'"),
          of(WORDS, "set-headers :a,:b,:c"),
          of(WORDS, "cleanse-column-names"),
          of(WORDS, "change-column-case upper"),
          of(WORDS, "columns-replace s/v/x/g"),
          of(WORDS, "uppercase :v"),
          of(WORDS, "lowercase :v"),
          of(WORDS, "titlecase :v"),
          of(CYRILLIC, "uppercase :w"),
          alone(SPARSE, "", "table-lookup :v " + LOOKUP),
          alone(WORDS, "", "create-record :r :v,:w"),
          of(WORDS, "cut-character :v :r '2-6'"),
          of(DATETIME, "extract-regex-groups :v '(\\d+):(\\d+)'"),
          of(EPOCH, "mask-number :v 'xxxxxxxxx####'"),
          of(WORDS, "mask-shuffle :v"),
          of(WORDS, "hash :v 'SHA-256' true"),
          of(WORDS, "encode base64 :v"),
          of(BASE64, "decode base64 :v"),
          of(URL, "url-encode :v"),
          new Workload(URL, "url-encode :v", "url-decode :v"),
          new Workload(WORDS, "set-type :v bytes", "set-charset :v 'UTF-8'"),
          of(WORDS, "stemming :v"),
          of(WORDS, "text-distance levenshtein :v :w :r"),
          of(WORDS, "text-metric jaccard :v :w :r"),
          of(WORDS, "text-metric cosine :v :w :r"),
          of(WORDS, "text-metric euclidean :v :w :r"),
          of(WORDS, "text-metric block :v :w :r"),
          of(WORDS, "text-metric generalized-jaccard :v :w :r"),
          of(WORDS, "text-metric dice :v :w :r"),
          of(WORDS, "text-metric overlap-cofficient :v :w :r"),
          of(WORDS, "text-metric simon-white :v :w :r"),
          of(WORDS, "text-metric identity :v :w :r"),
          of(WORDS, "text-metric jaro :v :w :r"),
          of(WORDS, "text-distance damerau-levenshtein :v :w :r"),
          of(WORDS, "text-distance longest-common-subsequence :v :w :r"),
          of(WORDS, "text-distance longest-common-substring :v :w :r"),
          of(CSV, "split-to-columns :v ','"),
          of(CSV, "split-to-rows :v ','"),
          of(CSV, "set-record-delim :v ','"),
          of(DATETIME, "split v : a b"),
          of(DATETIME, "indexsplit v 2 6 r"),
          of(EMAIL, "split-email :v"),
          of(URL, "split-url :v"),
          of(EPOCH, "parse-as-fixed-length :v 4,4,5"),
          new Workload(JSON, AS_JSON, "flatten :v_tags"),
          new Workload(JSON, AS_JSON, "json-path :v_customer :r '$.city'"),
          of(XML, "parse-xml-to-json :v"),
          of(LOG, "parse-as-log :v 'common'"),
          of(HL7, "parse-as-hl7 :v"),
          of(WORKBOOK, "parse-as-excel :v"),
          of(AVRO_FILE, "parse-as-avro-file :v"),
          of(FRACTION, "quantize :v :r 0:499.995='low',500:1000='high'"),
          of(MONEY, "parse-as-currency :v :r"),
          new Workload(FRACTION, "set-type :v double", "format-as-currency :v :r"),
          of(WORDS, "generate-uuid :r"),
          of(WORDS, "write-as-csv :r"),
          of(WORDS, "write-as-json-map :r"),
          of(WORDS, "write-as-json-object :r :v,:w"));

  static final ImmutableList<String> COLUMNS = ImmutableList.of("id", "v", "w");

  Workload(Samples samples, String setUp, String directive) {
    this(samples, setUp, directive, true);
  }

  /** Those in which a timer's second argument, a regex, is found; all if it has none. */
  static List<Workload> chosen(String[] arguments) {
    Pattern wanted = Pattern.compile(arguments.length > 1 ? arguments[1] : "");
    return ALL.stream().filter(workload -> wanted.matcher(workload.directive).find()).toList();
  }

  /** The values of each row. The same on every call. */
  List<List<Object>> rows() {
    SplittableRandom random = new SplittableRandom(11);
    return IntStream.range(0, samples.rows())
        .mapToObj(id -> List.of(Integer.toString(id), samples.next(random), samples.next(random)))
        .toList();
  }

  private static Workload of(Samples samples, String directive) {
    return new Workload(samples, "", directive);
  }

  private static Workload alone(Samples samples, String setUp, String directive) {
    return new Workload(samples, setUp, directive, false);
  }
}
