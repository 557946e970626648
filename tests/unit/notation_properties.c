/* Random boards, written in every accepted form, read back as the same boards. */
#include "solver/core/random.h"
#include "tests/unit/support/file_transcript.h"
#include "tests/unit/support/unit_test.h"

#include <stdlib.h>

enum { MAX_BOARDS = 6 };

typedef enum {
    LINE_ROWS,
    SLASH_ROWS,
    ONE_LINE,
    JSON_ROWS,
    JSON_FLAT,
    SOLVITAIRE,
    SPREADSHEET,
    WRAPPED,
    FORM_COUNT
} board_form;

typedef struct {
    board_form form;
    const char *separator, *line_end, *quote, *gap;
    int suit_style;                /* letters, lower case, or an index into suit_symbols from 2 */
    int left_padding, field_count; /* of a spreadsheet */
} text_style;

static random_stream choices;

static int draw_index(int bound)
{
    return draw_random_index(&choices, bound);
}

#define DRAW_STRING(...)                                                                           \
    ((const char *[]){                                                                             \
        __VA_ARGS__}[draw_index(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static fewest_board draw_board(const fewest_puzzle *puzzle, int ranks)
{
    fewest_board board = shuffle_test_board(puzzle, ranks, (uint64_t)draw_index(1 << 30));
    fewest_move moves[FEWEST_MAX_OPTIONS];
    for (int left = draw_index(2) * draw_index(8); left > 0; left--) {
        const int move_count = fewest_legal_moves(&board, moves);
        if (move_count > 0)
            assert_true(fewest_play(&board, moves[draw_index(move_count)], nullptr));
    }
    board.named |= puzzle != triangle && draw_index(2);
    return board;
}

static text_style draw_style(const fewest_puzzle *puzzle, board_form form)
{
    text_style style = {
        .form = form,
        .separator = DRAW_STRING(" ", "  ", ",", ", ", ";", "\t", ",\t", " | ", "\u00a0"),
        .line_end = DRAW_STRING("\n", "\r\n", "\r", " \n", "\n\n", " # note, 1/2\n"),
        .quote = DRAW_STRING("", "", "\"", "'"),
        .gap = DRAW_STRING("0", "-", "--", "_", "__", ".", "null"),
        .suit_style = draw_index(6),
    };
    if (form == JSON_ROWS || form == JSON_FLAT || form == SOLVITAIRE) {
        style.separator = DRAW_STRING(",", ", ", ",\n\t\t");
        style.quote = "\"";
        style.gap = DRAW_STRING("", "-");
    } else if (form == SPREADSHEET) {
        style.separator = DRAW_STRING(",", ";", "\t", "|");
        style.line_end = DRAW_STRING("\n", "\r\n");
        style.gap = draw_index(4) ? "" : style.gap;
        style.left_padding = draw_index(2) * draw_index(4);
        style.field_count = draw_index(2) * 20;
    } else if (puzzle == triangle && draw_index(3) == 0) {
        style.separator = style.quote = "";
    }
    return style;
}

static void write_piece(FILE *out, const text_style *style, const fewest_board *board,
                        uint8_t piece)
{
    static const char *const suit_symbols[][4] = {{"♣", "♦", "♥", "♠"}, {"♧", "♢", "♡", "♤"}};
    char name[FEWEST_NAME_SIZE];
    fewest_format_piece(board, piece, name);
    fputs(style->quote, out);
    if (piece == 0 && board->puzzle != triangle)
        fputs(style->gap, out);
    else if (!board->named || style->suit_style == 0)
        fputs(name, out);
    else if (style->suit_style == 1)
        fprintf(out, "%c%c", name[0] | 0x20, name[1] | 0x20);
    else
        fprintf(out, "%s%s%s", name[0] == 'T' ? "10" : (char[]){name[0], 0},
                suit_symbols[style->suit_style % 2][piece / 16 - 1],
                style->suit_style > 3 ? "\ufe0f" : "");
    fputs(style->quote, out);
}

static void repeat_separator(FILE *out, const text_style *style, int count)
{
    for (; count > 0; count--)
        fputs(style->separator, out);
}

static void write_row(FILE *out, const text_style *style, const fewest_board *board,
                      const uint8_t *pieces, int length)
{
    repeat_separator(out, style, style->left_padding);
    for (int i = 0; i < length; i++) {
        if (i > 0)
            fputs(style->form == WRAPPED && draw_index(5) == 0 ? style->line_end : style->separator,
                  out);
        write_piece(out, style, board, pieces[i]);
    }
    repeat_separator(out, style, style->field_count - length);
}

static void write_board(FILE *out, const text_style *style, const fewest_board *board)
{
    /* Before the board, between its rows and after it; nullptr is a line end. */
    static const char *const punctuation[FORM_COUNT][3] = {
        [LINE_ROWS] = {"", nullptr, ""},
        [SLASH_ROWS] = {"", "/", ""},
        [ONE_LINE] = {"", "", ""},
        [JSON_ROWS] = {"[[", "],\n [", "]]"},
        [JSON_FLAT] = {"[", "", "]"},
        [SOLVITAIRE] = {"{\"sequences\": [\n[", "], [", "]\n]\n}"},
        [SPREADSHEET] = {"", nullptr, ""},
        [WRAPPED] = {"", "", ""},
    };
    const char *const *marks = punctuation[style->form];
    fputs(marks[0], out);
    if (marks[1] && !*marks[1]) {
        write_row(out, style, board, board->cells, board->cell_count);
    } else {
        const uint8_t *pieces = board->cells;
        for (int row = 0; row < fewest_row_count(board);
             pieces += fewest_row_length(board, row++)) {
            if (row > 0)
                fputs(marks[1] ? marks[1] : style->line_end, out);
            write_row(out, style, board, pieces, fewest_row_length(board, row));
        }
    }
    fputs(marks[2], out);
    fputs(style->form == WRAPPED && draw_index(2) ? " " : style->line_end, out);
}

/* Returns whether a spreadsheet of `board` may be refused: its gaps fill a row, or they or its aces
 * fill a column at an edge. */
static bool is_ambiguous_in_spreadsheet(const fewest_board *board)
{
    const int width = fewest_row_length(board, 0);
    int first_count = 0;
    int last_count = 0;
    bool has_gap_row = false;
    for (const uint8_t *row = board->cells; row < board->cells + board->cell_count; row += width) {
        first_count +=
            row[0] == 0 || (row[0] % 16 == 1 && !memchr(board->cells, 0, board->cell_count));
        last_count += row[width - 1] == 0;
        has_gap_row |= width <= 4 && memcmp(row, (uint8_t[4]){}, (size_t)width) == 0;
    }
    return first_count == 4 || last_count == 4 || has_gap_row;
}

static fewest_board draw_unambiguous_board(const fewest_puzzle *puzzle, int ranks, board_form form)
{
    for (;;) {
        const fewest_board board = draw_board(puzzle, ranks);
        if (form != SPREADSHEET || puzzle == triangle || !is_ambiguous_in_spreadsheet(&board))
            return board;
    }
}

static int draw_ranks(const fewest_puzzle *puzzle)
{
    return puzzle == triangle ? 0 : 2 + draw_index(12);
}

static void assert_same_transcript(const char *text, const char *found, const char *expected)
{
    if (strcmp(found, expected) != 0)
        fail_msg("found:    %.300s\nexpected: %.200s\ntext:\n%s", found, expected, text);
}

TEST(strings_round_trip)
{
    choices = create_random_stream(1, 0);
    for (int i = 0; i < 6000; i++) {
        const fewest_puzzle *puzzle = fewest_puzzle_at((size_t)i % 3);
        const text_style style = draw_style(puzzle, (board_form)draw_index(WRAPPED));
        const fewest_board board = draw_unambiguous_board(puzzle, draw_ranks(puzzle), style.form);
        char text[4096];
        FILE *out = fmemopen(text, sizeof text, "w");
        fputs(DRAW_STRING("", "", "\ufeff", "Today's puzzle\n"), out);
        write_board(out, &style, &board);
        fclose(out);
        char expected[FEWEST_TEXT_SIZE];
        fewest_format(&board, '/', expected);
        assert_same_transcript(text, parse_to_transcript(puzzle, text), expected);
    }
}

static void check_random_file(const fewest_puzzle *puzzle, board_form form)
{
    const text_style style = draw_style(puzzle, form);
    const int board_count = 1 + draw_index(MAX_BOARDS);
    const int ranks = form == WRAPPED || draw_index(2) ? draw_ranks(puzzle) : 0;
    static char text[MAX_BOARDS * 4096];
    FILE *out = fmemopen(text, sizeof text, "w");
    fputs(DRAW_STRING("", "", "\ufeff", "Week 3 boards\n\n", "# 2\n"), out);
    if (form == WRAPPED || draw_index(2)) {
        fprintf(out, "%d", board_count);
        repeat_separator(out, &style, style.field_count);
        fputs(style.line_end, out);
    }
    char expected[MAX_BOARDS * FEWEST_TEXT_SIZE];
    char *end = expected;
    for (int i = 0; i < board_count; i++) {
        const fewest_board board =
            draw_unambiguous_board(puzzle, ranks ? ranks : draw_ranks(puzzle), form);
        write_board(out, &style, &board);
        end = stpcpy(end + fewest_format(&board, '/', end), "|");
    }
    fclose(out);

    const bool is_default_size = ranks == fewest_puzzle_facts(puzzle)->default_ranks;
    const int given_ranks = (form == WRAPPED && !is_default_size) || draw_index(2) ? ranks : 0;
    const size_t chunk_sizes[] = {sizeof text, 1 + (size_t)draw_index(8),
                                  1 + (size_t)draw_index(300)};
    for (size_t i = 0; i < sizeof chunk_sizes / sizeof *chunk_sizes; i++)
        assert_same_transcript(
            text, read_file_transcript(puzzle, given_ranks, text, chunk_sizes[i]), expected);
}

TEST(files_round_trip_however_they_are_cut)
{
    choices = create_random_stream(2, 0);
    for (int i = 0; i < 2400; i++)
        check_random_file(fewest_puzzle_at((size_t)i % 3), (board_form)draw_index(FORM_COUNT));
}

/* Writes `clean` to `out` with one cell deleted, replaced or, unless it is the first, doubled. A
 * doubled first cell is a count. */
static void write_with_typing_error(FILE *out, const char *clean)
{
    int start = draw_index((int)strlen(clean));
    while (start > 0 && !strchr(" \n/", clean[start - 1]))
        start--;
    const int length = (int)strcspn(clean + start, " \n/");
    const int error_type = draw_index(start > 0 ? 3 : 2);
    fprintf(out, "%.*s", start, clean);
    if (error_type == 1)
        fputs("x", out);
    if (error_type == 2)
        fprintf(out, "%.*s %.*s", length, clean + start, length, clean + start);
    fputs(clean + start + length, out);
}

TEST(a_typing_error_without_a_count_gives_no_board)
{
    choices = create_random_stream(3, 0);
    for (uint64_t i = 0; i < 3000; i++) {
        const fewest_puzzle *puzzle = fewest_puzzle_at(i % 3);
        /* Rows of two cards are left out: without one of them, the top row is a count. */
        const int ranks = puzzle == triangle ? 0 : 3 + draw_index(11);
        const char row_separator = draw_index(2) ? '\n' : '/';
        char boards[2][FEWEST_TEXT_SIZE];
        for (uint64_t k = 0; k < 2; k++) {
            const fewest_board board = shuffle_test_board(puzzle, ranks, 2 * i + k);
            fewest_format(&board, row_separator, boards[k]);
        }
        char text[3 * FEWEST_TEXT_SIZE];
        FILE *out = fmemopen(text, sizeof text, "w");
        write_with_typing_error(out, boards[0]);
        fprintf(out, "\n%s\n", boards[1]);
        fclose(out);

        const char *transcript = read_file_transcript(puzzle, 0, text, sizeof text);
        if (strncmp(transcript, "line ", strlen("line ")) != 0)
            fail_msg("found: %s\ntext:\n%s", transcript, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_round_trip),
        cmocka_unit_test(files_round_trip_however_they_are_cut),
        cmocka_unit_test(a_typing_error_without_a_count_gives_no_board),
    };
    return RUN_TESTS(tests);
}
