package org.loombench.workload.keyvalue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonRecordsTest {
    private static final String FIRST = "{\"name\":\"Zoë 😀\",\"price\":0.10000000000000000001,\"big\":1E+400}";
    private static final String SECOND = "{\"tags\":[1,{\"a\":null}],\"text\":\"a\\nb\\u0000\"}";

    @TempDir
    Path folder;

    private List<String> read(byte[] content) throws IOException {
        List<String> documents = new ArrayList<>();
        try (JsonRecords records = new JsonRecords(Files.write(folder.resolve("my docs.json"), content))) {
            for (byte[] json = records.next(); json != null; json = records.next()) {
                documents.add(new String(json, StandardCharsets.UTF_8));
            }
        }
        return documents;
    }

    private List<String> read(String content) throws IOException {
        return read(content.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void everyWayOfSavingGivesTheSameDocuments(String encoding) throws IOException {
        for (String layout : List.of("%s\n%s", "\n%s\n\n%s\n", "[%s,%s]", "[\n  %s,\n  %s\n]\n")) {
            for (String mark : List.of("", "\uFEFF")) {
                for (String lineEnd : List.of("\n", "\r\n", "\r")) {
                    String text = mark + layout.replace("\n", lineEnd).formatted(FIRST, SECOND);
                    assertThat(read(text.getBytes(Charset.forName(encoding)))).containsExactly(FIRST, SECOND);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {}¶{"a":}¶{}       | line 2: record 2 is not valid JSON: Unexpected character
            {}¶{"a":1¶{"b":2}  | line 2: record 2 is not valid JSON by line 3
            {}¶¶{"a":          | line 3: record 2 is cut off
            {}¶7               | line 2: record 2 is not a JSON object
            [{},¶[1]]          | line 2: record 2 is not a JSON object
            [{}]¶[{}]          | line 2: record 2 comes after the end of the array
            []¶[{}]            | line 2: record 1 comes after the end of the array
            [{},¶{}            | line 2: record 3 is cut off
            {},¶{}             | line 1: record 2 is not valid JSON
            id,name¶1,a        | line 1: record 1 is not valid JSON
            """)
    void aBadRecordIsNamedByItsLine(String content, String message) {
        assertThatThrownBy(() -> read(content.replace("¶", "\r\n")))
                .hasMessageContainingAll("my docs.json", message)
                .hasMessageNotContaining("Feature");
    }

    @Test
    void anotherEncodingIsRefusedAndNotGarbled() {
        assertThatThrownBy(() -> read("{}\n{\"a\":\"Zoë\"}".getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContainingAll("line 2", "save the file as UTF-8");
    }

    @Test
    void halfASurrogatePairSurvivesAsAnEscape() throws IOException {
        assertThat(read("{\"a\":\"\\uD83Dx\\uDE00\"}")).containsExactly("{\"a\":\"\\uD83Dx\\uDE00\"}");
    }

    @Test
    void theLimitsAreExactAndNamed() throws IOException {
        String largest = "{\"a\":\"" + "x".repeat(Documents.LARGEST_BYTES - 8) + "\"}";
        assertThat(read(largest).getFirst()).hasSize(Documents.LARGEST_BYTES);
        assertThatThrownBy(() -> read("{}\n" + largest.replace("\"a\"", "\"ab\"")))
                .hasMessageContainingAll("line 2", "4.00 MiB");
        assertThatThrownBy(() -> read("{\"a\":".repeat(1000))).hasMessageContaining("400 levels");
    }

    @Test
    void aFileWithoutDocumentsIsRefused() throws IOException {
        Path empty = Files.writeString(folder.resolve("empty.json"), "[ ]");
        assertThatThrownBy(() -> FileDocuments.examine(empty)).hasMessageContaining("holds no documents");
        assertThatThrownBy(() -> FileDocuments.examine(folder)).hasMessageContaining("not a file");
    }

    @ParameterizedTest
    @ValueSource(ints = {GeneratedDocuments.SMALLEST_BYTES, 1024})
    void generatedDocumentsAreJsonOfTheirSizeAndTheSameInEachPass(int size) throws IOException {
        Documents documents = new GeneratedDocuments(2, size);
        Documents.Pass pass = documents.pass();
        byte[] first = pass.next().json();
        assertThat(read(first).getFirst()).hasSize(size);
        assertThat(first)
                .isEqualTo(documents.pass().next().json())
                .isNotEqualTo(pass.next().json());
    }
}
