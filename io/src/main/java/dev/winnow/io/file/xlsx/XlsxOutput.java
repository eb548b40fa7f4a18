package dev.winnow.io.file.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.winnow.data.Schema;
import dev.winnow.io.file.OutputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Streams a workbook of one sheet, with the column names in its first row. */
public record XlsxOutput() implements OutputFormat {
  /** Names the workbook's maker, until a spreadsheet saves it under its own name. */
  public static final String APPLICATION = "Winnow";

  private static final String OFFICE =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006";
  private static final String MEDIA = "application/vnd.openxmlformats";

  /** The parts beside the sheet. The order of the cell formats is that of {@link Cells.Style}. */
  private static final ImmutableMap<String, String> PARTS =
      ImmutableMap.of(
          "[Content_Types].xml",
          """
          <Types xmlns="%1$s/content-types">\
          <Default Extension="rels" ContentType="%2$s-package.relationships+xml"/>\
          <Default Extension="xml" ContentType="application/xml"/>\
          <Override PartName="/xl/workbook.xml" ContentType="%2$s-officedocument.spreadsheetml.sheet.main+xml"/>\
          <Override PartName="/xl/styles.xml" ContentType="%2$s-officedocument.spreadsheetml.styles+xml"/>\
          <Override PartName="/xl/worksheets/sheet1.xml" ContentType="%2$s-officedocument.spreadsheetml.worksheet+xml"/>\
          </Types>"""
              .formatted(PACKAGE, MEDIA),
          "_rels/.rels",
          """
          <Relationships xmlns="%s/relationships">\
          <Relationship Id="rId1" Type="%s/officeDocument" Target="xl/workbook.xml"/>\
          </Relationships>"""
              .formatted(PACKAGE, OFFICE),
          "xl/workbook.xml",
          """
          <workbook xmlns="%s" xmlns:r="%s"><fileVersion appName="%s"/>\
          <sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>\
          </workbook>"""
              .formatted(SheetWriter.NAMESPACE, OFFICE, APPLICATION),
          "xl/_rels/workbook.xml.rels",
          """
          <Relationships xmlns="%1$s/relationships">\
          <Relationship Id="rId1" Type="%2$s/worksheet" Target="worksheets/sheet1.xml"/>\
          <Relationship Id="rId2" Type="%2$s/styles" Target="styles.xml"/>\
          </Relationships>"""
              .formatted(PACKAGE, OFFICE),
          "xl/styles.xml",
          """
          <styleSheet xmlns="%s"><numFmts count="3">\
          <numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>\
          <numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/>\
          <numFmt numFmtId="166" formatCode="hh:mm:ss"/></numFmts>\
          <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
          <fills count="2"><fill><patternFill patternType="none"/></fill>\
          <fill><patternFill patternType="gray125"/></fill></fills>\
          <borders count="1"><border/></borders>\
          <cellStyleXfs count="1"><xf/></cellStyleXfs>\
          <cellXfs count="5"><xf numFmtId="0"/><xf numFmtId="1" applyNumberFormat="1"/>\
          <xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="165" applyNumberFormat="1"/>\
          <xf numFmtId="166" applyNumberFormat="1"/></cellXfs>\
          <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>\
          </styleSheet>"""
              .formatted(SheetWriter.NAMESPACE));

  @Override
  public String extension() {
    return "xlsx";
  }

  @Override
  public Columns columns() {
    return Columns.FIXED;
  }

  @Override
  public OutputFormat.Writer writer(Schema schema, OutputStream out) throws IOException {
    ZipOutputStream zip = new ZipOutputStream(out, UTF_8);
    zip.setLevel(Deflater.BEST_SPEED);
    for (Map.Entry<String, String> part : PARTS.entrySet()) {
      begin(part.getKey(), zip);
      zip.write(part.getValue().getBytes(UTF_8));
    }
    begin("xl/worksheets/sheet1.xml", zip);
    return new SheetWriter(schema, zip);
  }

  private static void begin(String name, ZipOutputStream zip) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    // The same rows give the same bytes.
    entry.setTimeLocal(LocalDate.of(2000, 1, 1).atStartOfDay());
    zip.putNextEntry(entry);
    zip.write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n".getBytes(UTF_8));
  }
}
