/* Fuzzes the notation. An input is read as one board, as words and as a file, for every puzzle. */
#include "solver/fewest.h"
#include "tests/fuzz/fuzz.h"

#include <inttypes.h>

static void check_message(const fewest_error *error)
{
    const size_t length = strnlen(error->message, sizeof error->message);
    REQUIRE(length > 0 && length + 1 < sizeof error->message &&
            is_printable_utf8(error->message, length));
    REQUIRE(error->cell_count >= 0 && error->cell_count <= FEWEST_MAX_CELLS);
}

static bool is_same_board(const fewest_board *a, const fewest_board *b)
{
    return a->cell_count == b->cell_count && a->named == b->named &&
           memcmp(a->cells, b->cells, a->cell_count) == 0;
}

static void check_round_trip(const fewest_board *board)
{
    for (const char *separator = "/\n "; *separator; separator++) {
        char text[FEWEST_TEXT_SIZE];
        fewest_board parsed;
        fewest_error error;
        const size_t length = fewest_format(board, *separator, text);
        REQUIRE(length == strlen(text));
        REQUIRE(fewest_parse(board->puzzle, text, &parsed, &error));
        REQUIRE(is_same_board(&parsed, board));
    }
}

static void parse_board(const fewest_puzzle *puzzle, const char *text, size_t length)
{
    fewest_board board;
    fewest_error error = {};
    const bool is_valid = fewest_parse_bytes(puzzle, text, length, &board, &error);

    /* A form feed is a space that the fast path leaves to the tokenizer. */
    char *prefixed = malloc(length + 1);
    REQUIRE(prefixed);
    prefixed[0] = '\f';
    memcpy(prefixed + 1, text, length);
    fewest_board tokenized;
    REQUIRE(fewest_parse_bytes(puzzle, prefixed, length + 1, &tokenized, nullptr) == is_valid);
    free(prefixed);
    if (!is_valid) {
        check_message(&error);
        return;
    }
    REQUIRE(is_same_board(&board, &tokenized));
    check_round_trip(&board);
    fewest_lay_out(&board);
    check_round_trip(&board);
}

/* Splits `text` into words at spaces, and into rows at '/', as the elements of JSON arrays arrive.
 */
static void build_draft(const fewest_puzzle *puzzle, const char *text, size_t length)
{
    fewest_draft draft = {.board.puzzle = puzzle};
    fewest_error error = {};
    for (size_t start = 0, end = 0; end <= length; end++) {
        if (end < length && text[end] != ' ' && text[end] != '/')
            continue;
        if (!fewest_draft_add(&draft, text + start, end - start, &error))
            check_message(&error);
        if (text[end] == '/')
            fewest_draft_end_row(&draft);
        start = end + 1;
    }
    fewest_board board;
    if (fewest_draft_finish(&draft, &board, &error))
        check_round_trip(&board);
    else
        check_message(&error);
}

/* Writes each board that `chunk` completes to `stream`, and returns the status that follows them.
 */
static fewest_read_status read_chunk(fewest_reader *reader, fewest_text *chunk, FILE *stream)
{
    fewest_board board;
    fewest_error error = {};
    fewest_read_status status;
    while ((status = fewest_read(reader, chunk, &board, &error)) == FEWEST_READ_BOARD) {
        char text[FEWEST_TEXT_SIZE];
        check_round_trip(&board);
        REQUIRE(reader->expected < 0 || reader->boards <= reader->expected);
        fewest_format(&board, '/', text);
        fprintf(stream, "line %" PRId64 ": %s\n", reader->line, text);
    }
    if (status == FEWEST_READ_ERROR) {
        check_message(&error);
        fputs(error.message, stream);
    }
    REQUIRE(status != FEWEST_READ_MORE || (chunk->next == chunk->end && !chunk->last));
    REQUIRE(status != FEWEST_READ_END || reader->expected < 0 ||
            reader->boards == reader->expected);
    return status;
}

/* Returns the boards and the error of a file that arrives `chunk_size` bytes at a time. */
static char *read_file(fewest_reader reader, const uint8_t *data, size_t size, size_t chunk_size)
{
    char *transcript = nullptr;
    size_t transcript_length = 0;
    FILE *stream = open_memstream(&transcript, &transcript_length);
    REQUIRE(stream);
    fewest_read_status status = FEWEST_READ_MORE;
    for (size_t offset = 0; status == FEWEST_READ_MORE; offset += chunk_size) {
        const bool last = size - offset < chunk_size;
        const size_t length = last ? size - offset : chunk_size;
        char *bytes = copy_bytes(data + offset, length);
        status = read_chunk(&reader, &(fewest_text){bytes, bytes + length, last}, stream);
        free(bytes);
    }
    fclose(stream);
    return transcript;
}

static void check_cuts(const fewest_puzzle *puzzle, int ranks, const uint8_t *data, size_t size)
{
    fewest_reader reader;
    fewest_reader_start(&reader, puzzle, ranks);
    char *whole = read_file(reader, data, size, size + 1);
    const size_t chunk_sizes[] = {1, 2 + size % 61};
    for (size_t i = 0; i < sizeof chunk_sizes / sizeof *chunk_sizes; i++) {
        char *cut = read_file(reader, data, size, chunk_sizes[i]);
        REQUIRE(strcmp(cut, whole) == 0);
        free(cut);
    }
    free(whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = copy_bytes(data, size);
    for (size_t i = 0; fewest_puzzle_at(i); i++) {
        const fewest_puzzle *puzzle = fewest_puzzle_at(i);
        const fewest_facts *facts = fewest_puzzle_facts(puzzle);
        parse_board(puzzle, text, size);
        build_draft(puzzle, text, size);
        check_cuts(puzzle, 0, data, size);
        if (facts->max_ranks > 0)
            check_cuts(puzzle, size % 2 ? facts->min_ranks : facts->max_ranks, data, size);
    }
    free(text);
    return 0;
}
