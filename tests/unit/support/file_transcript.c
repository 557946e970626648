/* Reading a file of boards into one string that a test can compare. */
#include "tests/unit/support/file_transcript.h"
#include "tests/unit/support/unit_test.h"

const char *read_file_transcript(const fewest_puzzle *puzzle, int ranks, const char *file,
                                 size_t chunk_size)
{
    static char transcript[8192];
    size_t length = 0;
    const char *end = file + strlen(file);
    fewest_reader reader;
    fewest_reader_start(&reader, puzzle, ranks);
    fewest_text text = {file, file, false};
    fewest_error error = {};
    for (fewest_read_status status = FEWEST_READ_MORE;
         status != FEWEST_READ_END && status != FEWEST_READ_ERROR;) {
        fewest_board board;
        status = fewest_read(&reader, &text, &board, &error);
        if (status == FEWEST_READ_BOARD) {
            assert_true(length + FEWEST_TEXT_SIZE < sizeof transcript);
            length += fewest_format(&board, '/', transcript + length);
            transcript[length++] = '|';
        } else if (status == FEWEST_READ_MORE) {
            assert_true(text.next == text.end && !text.last);
            text.last = text.end == end;
            text.end = (size_t)(end - text.end) < chunk_size ? end : text.end + chunk_size;
        }
    }
    snprintf(transcript + length, sizeof transcript - length, "%s", error.message);
    return transcript;
}

const char *parse_to_transcript(const fewest_puzzle *puzzle, const char *text)
{
    static fewest_error result;
    fewest_board board;
    if (fewest_parse(puzzle, text, &board, &result))
        fewest_format(&board, '/', result.message);
    return result.message;
}
