/* Files of boards: counts, titles, sizes, errors, and when the reader returns a board. */
#include "tests/unit/support/file_transcript.h"
#include "tests/unit/support/unit_test.h"

#define TRIANGLE "1/2 0/2 1 2/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5"
#define LINES "1\n2 0\n2 1 2\n3 3 3 3\n4 4 4 4 4\n5 5 5 5 5 5\n"
#define FLAT "1 2 0 2 1 2 3 3 3 3 4 4 4 4 4 5 5 5 5 5 5\n"
#define DEAL "26 31 13 44 21 24 42/17 45 23 25 41 36 11/46 34 14 12 37 32 47/16 43 27 35 22 33 15"
#define DEAL_LINES                                                                                 \
    "26 31 13 44 21 24 42\n17 45 23 25 41 36 11\n46 34 14 12 37 32 47\n16 43 27 35 22 33 15\n"
#define GAME_HELP                                                                                  \
    " (row 0, column 0); a PySolFC game is pysolfc: and 1 to 20 digits, with no space or comma, "  \
    "in place of the whole board"
#define SECOND_CELL "; 1 more cell is invalid (row 0, column 1)"
#define SMALL_DEAL "12 11/22 21/32 31/42 41"
#define SMALL_LINES "12 11\n22 21\n32 31\n42 41\n"

typedef struct {
    const char *text, *expected;
} example;

static void check_examples(const fewest_puzzle *puzzle, int ranks, const example *examples,
                           size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t chunk_size = 1; chunk_size < 1000; chunk_size *= 3)
            assert_string_equal(read_file_transcript(puzzle, ranks, examples[i].text, chunk_size),
                                examples[i].expected);
}

#define CHECK_EXAMPLES(puzzle, ranks, examples)                                                    \
    check_examples(puzzle, ranks, examples, sizeof(examples) / sizeof *(examples))

TEST(reads_triangle_files_with_a_count)
{
    static const example examples[] = {
        {"0\n", ""},
        {"2\n" LINES "\n" LINES, TRIANGLE "|" TRIANGLE "|"},
        {"\ufeff2 120212333344444555555120212333344444555555", TRIANGLE "|" TRIANGLE "|"},
        {"2 " TRIANGLE " " TRIANGLE, TRIANGLE "|" TRIANGLE "|"},
        {"1\n1/20/212/33\n33/44444/555555", TRIANGLE "|"},
        {"1,,,,,\n1,,,,,\n2,0,,,,\n2,1,2,,,\n3,3,3,3,,\n4,4,4,4,4,\n5,5,5,5,5,5\n", TRIANGLE "|"},
        {"1 0 1 2 2 2 3 3 3 3 4 4 4 4 4 5 5 5 5 5 5\n1\n",
         "0/1 2/2 2 3/3 3 3 4/4 4 4 4 5/5 5 5 5 5 1|"},
        {"", "line 1: the input is empty; expected a board"},
        {"two\n", "line 1: expected a board, found only the title 'two'"},
        {"2\n" LINES, TRIANGLE "|line 8: the count is 2, but the input ends after 1 board"},
        {"1\n" LINES LINES,
         TRIANGLE "|line 8: the count is 1, but more follows the last board: '1'"},
        {"1\r\n1\r\n2 0\r\n2 1", "line 2: board 1: the input ends after 5 of its 21 ships"},
        {"1\r1\r2 0\r2 x 2",
         "line 4: board 1: 'x' is not a ship (row 2, column 1); ships are 0 to 5"},
        {"2\n1\n2 0\n2 1 2\n3 3 3\n4 4 4 4 4\n5 5 5 5 5 5\n" LINES,
         "line 5: board 1: row 3 has 3 ships, expected 4"},
        {"2\n" TRIANGLE " 5\n" TRIANGLE, "line 2: board 1: row 5 has 7 ships, expected 6"},
        {"1\n1/20/212333344444555555", "line 2: board 1: row 2 has 18 ships, expected 3"},
        {"2\n12021233334444455555\n" FLAT, "line 2: board 1: the board has 20 ships, expected 21"},
    };
    CHECK_EXAMPLES(triangle, 0, examples);
}

/* In each error, taking the first ship as a count would have given a valid board. */
TEST(never_shifts_pieces_without_a_count)
{
    static const example examples[] = {
        {LINES LINES, TRIANGLE "|" TRIANGLE "|"},
        {FLAT FLAT, TRIANGLE "|" TRIANGLE "|"},
        {TRIANGLE " " TRIANGLE, TRIANGLE "|" TRIANGLE "|"},
        {"1 2 0 2 1 2 3 3 3 3 4 4 4 4 4 5 5 5 5 5\n1 5 2 0 2 1 2 3 3 3 3 4 4 4 4 4 5 5 5 5 5\n",
         "line 1: board 1: the board has 20 ships, expected 21"},
        {"3 0\n1 4 2\n5 4 5 5\n5 2 3 3 5\n5 4 3 4 2 4\n1\n3 0\n",
         "line 1: board 1: row 0 has 2 ships, expected 1"},
        {LINES "1\n", TRIANGLE "|line 7: board 2: the input ends after 1 of its 21 ships"},
        {"1\n2 0\n2 1 2\n3 3 3 3\n4 4 4 4 4\n5 5 5 5 5 5 1\n",
         "line 6: board 1: row 5 has 7 ships, expected 6"},
        {"1\n2 0\n2 1 1\n3 3 3 3\n4 4 4 4 4\n5 5 5 5 5 5\n2\n",
         "line 1: board 1: the board has 3 ships of type 1, expected 2 (row 0, column 0; line 3, "
         "row 2, column 1; line 3, row 2, column 2); 2 ships of type 2, expected 3"},
    };
    CHECK_EXAMPLES(triangle, 0, examples);
}

TEST(skips_titles_and_comments_but_no_board)
{
    static const example examples[] = {
        {"3 boards\n2027-01-06\n\n" LINES, TRIANGLE "|"},
        {"sep=;\n1;;\nRound 12/01/2025\n" LINES, TRIANGLE "|"},
        {"# 1\n1 # count\n1\n# [\"\n20\n212\n3333\n44444\n555555#",
         "line 9: board 1: '555555#' is not a ship (row 5, column 0); ships are 0 to 5"},
        {"# 1\n1 # count\n1\n# [\"\n20\n212\n3333\n44444\n555555 #", TRIANGLE "|"},
        {"first " TRIANGLE "\n" LINES,
         "line 1: board 1: 'first' is not a ship (row 0, column 0); ships are 0 to 5"},
        {"1/20/2l2/3333/44444/555555\n" LINES,
         "line 1: board 1: '2l2' is not a ship (row 2, column 0); ships are 0 to 5"},
    };
    CHECK_EXAMPLES(triangle, 0, examples);
}

/* The same sixteen cards are a deal, or with four gaps after them a game in progress. */
#define SIXTEEN "11 12 13 14 42 21 22 23 24 43 31 32 33 34 44 41"
#define AS_DEAL "11 12 13 14/42 21 22 23/24 43 31 32/33 34 44 41|"
#define AS_GAME "11 12 13 14 42/21 22 23 24 43/31 32 33 34 44/41 0 0 0 0|"

TEST(mixes_deals_and_games_in_progress)
{
    static const example examples[] = {
        {"3\n" SIXTEEN "\n" SIXTEEN " 0 0 0 0\n" SIXTEEN, AS_DEAL AS_GAME AS_DEAL},
        {"2\n" SIXTEEN "\n" SIXTEEN "\n0 0 0 0\n", AS_DEAL AS_GAME},
        {"1\n" SIXTEEN " - - - -", AS_GAME},
        {"1\n" SIXTEEN " 0 0", "line 2: board 1: the input ends after 18 of its 20 cards"},
        {"1\n11 12 13 14 15\n21 22 23 24 25\n31 32 33 34 35\n41 42 43 44 45\n",
         "line 2: board 1: row 0 has 5 cards, expected 4, as ranks is 4"},
    };
    CHECK_EXAMPLES(cards, 4, examples);
}

TEST(infers_ranks_from_the_rows)
{
    static const example examples[] = {
        {DEAL_LINES SMALL_LINES DEAL "\n" SIXTEEN, DEAL "|" SMALL_DEAL "|" DEAL "|" AS_DEAL},
        {"2 " SMALL_DEAL " " DEAL, SMALL_DEAL "|" DEAL "|"},
        /* The first lines of these are whole smaller decks. */
        {"1\n11 21 31 41\n12 22 32 42\n13 23 33 43\n14 24 34 44\n15 25 35 45\n16 26 36 46\n17 27 "
         "37 47\n",
         "11 21 31 41 12 22 32/42 13 23 33 43 14 24/34 44 15 25 35 45 16/26 36 46 17 27 37 47|"},
        {"1\n11 21 31 41 12 22 32 42\n13 23 33 43 14 24 34 44\n15 25 35 45 16 26 36 46\n17 27 37 "
         "47 18 28 38 48\n",
         "11 21 31 41 12 22 32 42/13 23 33 43 14 24 34 44/15 25 35 45 16 26 36 46/17 27 37 47 18 "
         "28 38 48|"},
        {"NaN 31 13 44 21 24 42\n" DEAL_LINES,
         "line 1: board 1: 'NaN' is not a card (row 0, column 0); write suit * 10 + rank (11 to "
         "49), a name such as AS or 10H, or - for a gap"},
        {"12 11\n22\n32 31\n42 41\n" SMALL_LINES, "line 2: board 1: row 1 has 1 card, expected 2"},
        {"1\n12 11 22\n21 32 31 42\n41", "line 2: board 1: the input ends after 8 of its 28 cards; "
                                         "the rows are not marked, so ranks is 7 unless it is set"},
    };
    CHECK_EXAMPLES(cards, 0, examples);
}

/* The count 12 and the next seven cards are also a deal, as each board ends with card 12. */
TEST(tells_a_count_from_the_same_card)
{
    static const char *const cards_in_order[] = {"11", "22", "21", "32", "31", "42", "41", "12"};
    for (int line_length = 1; line_length <= 9; line_length++) {
        char file[512] = "12";
        char expected[512] = "";
        char *file_end = file + 2;
        char *expected_end = expected;
        for (int i = 0; i < 12 * 8; i++) {
            file_end =
                stpcpy(stpcpy(file_end, (i + 1) % line_length ? " " : "\n"), cards_in_order[i % 8]);
            if (i % 8 == 0)
                expected_end = stpcpy(expected_end, "11 22/21 32/31 42/41 12|");
        }
        check_examples(cards, 2, &(example){file, expected}, 1);
    }
    static const example examples[] = {
        {SMALL_LINES, SMALL_DEAL "|"},
        {SMALL_LINES SMALL_LINES, SMALL_DEAL "|" SMALL_DEAL "|"},
        {SMALL_LINES "12 41\n42 31\n32 21\n22 12\n11\n",
         "11 22/21 32/31 42/41 12|41 42/31 32/21 22/12 11|line 10: the count is 12, but the input "
         "ends after 2 boards"},
        {SMALL_LINES "12 11\n", "line 1: 12 may be the count or the first card, and a later board "
                                "is invalid either way; put the count on a line of its own"},
    };
    CHECK_EXAMPLES(cards, 2, examples);
}

TEST(reads_solvitaire_files_and_game_numbers)
{
#define SOLVITAIRE                                                                                 \
    "{\n  \"sequences\": [\n    [\"2C\",\"\"],\n    [\"\",\"2D\"],\n    [\"2H\",\"AS\"],\n    "    \
    "[\"2S\",\"\"]\n  ]\n}"
#define GAME_1                                                                                     \
    "JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S -/QC KH 3H 2S KS 9D QD JS - - 3C 4C 5C/TS QH 4H - 4D 7S " \
    "3S TD 4S TH 8H 2C JH/7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H|"
    static const example examples[] = {
        {SOLVITAIRE SOLVITAIRE, "2C -/- 2D/2H -/2S -|2C -/- 2D/2H -/2S -|"},
        {"2 pysolfc:1, PySolFC:0001", GAME_1 GAME_1},
        {"pysolfc: 1\npysolfc:1",
         "line 1: board 1: 'pysolfc:' is not a card" GAME_HELP SECOND_CELL},
        {"PySolFC deals\npysolfc:1,,\npysolfc:1 # again", GAME_1 GAME_1},
        {"pysolfc:1,345\n", "line 1: board 1: 'pysolfc:1' is not a card" GAME_HELP SECOND_CELL},
        {"pysolfc:1\npysolfc:1 23\n",
         GAME_1 "line 2: board 2: 'pysolfc:1' is not a card" GAME_HELP},
        {"pysolfc 1\n", "line 1: board 1: 'pysolfc' is not a card" GAME_HELP SECOND_CELL},
        {"pysolf:1\n", "line 1: board 1: 'pysolf:1' is not a card" GAME_HELP},
        {"pyslofc:1\n", "line 1: board 1: 'pyslofc:1' is not a card" GAME_HELP},
        {"1\n2C 3C 4C ## 2D\n## 3D\n", "line 2: board 1: the input ends after 3 of its 52 cards; # "
                                       "starts a comment, so write - for each gap"},
        {"617", "line 1: the count is 617, but the input ends after 0 boards; for a game number, "
                "write pysolfc:617"},
    };
    CHECK_EXAMPLES(montana, 0, examples);
}

/* Returns the answers to a file of tests/inputs, each followed by '|', and then any error. */
static const char *answer_input_file(const fewest_puzzle *puzzle, const char *name)
{
    char contents[1024];
    FILE *file = open_vector("../inputs/", name);
    fewest_text text = {contents, contents + fread(contents, 1, sizeof contents, file), true};
    fclose(file);

    static char transcript[1024];
    char *end = transcript;
    fewest_reader reader;
    fewest_reader_start(&reader, puzzle, 0);
    fewest_board board;
    fewest_error error = {};
    while (fewest_read(&reader, &text, &board, &error) == FEWEST_READ_BOARD) {
        end += fewest_answer(puzzle,
                             fewest_solve(solver, &board, FEWEST_NO_LIMIT, nullptr, nullptr), end);
        *end++ = '|';
    }
    stpcpy(end, error.message);
    return transcript;
}

TEST(answers_the_input_files)
{
    assert_string_equal(answer_input_file(cards, "empty-cells.csv"), "5|");
    assert_string_equal(answer_input_file(cards, "empty-cells.tsv"), "5|");
    assert_string_equal(answer_input_file(cards, "hard-deal.txt"), "79|");
    assert_string_equal(answer_input_file(triangle, "no-count.txt"), "3|");
    assert_string_equal(answer_input_file(triangle, "title-and-comment.txt"), "3|0|");
    assert_string_equal(answer_input_file(triangle, "wrong-rows.txt"),
                        "line 2: board 1: row 2 has 2 ships, expected 3");
    assert_string_equal(answer_input_file(cards, "suit-symbols.txt"), "1|");
    assert_string_equal(answer_input_file(cards, "thirteen-ranks.txt"), "93|");
    assert_string_equal(
        answer_input_file(cards, "two-duplicates.txt"),
        "line 2: board 1: card 6D appears twice (row 0, column 3; line 5, row 3, column 10); card "
        "JS appears twice (row 0, column 5; row 0, column 6); cards 6C and JD are missing");
    assert_string_equal(answer_input_file(cards, "montana-board.txt"),
                        "line 2: board 1: the aces are missing: a game in progress has them in "
                        "column 0; for a board without aces, use the puzzle montana");
}

/* Sends `header`, and then `board_text` three times. Each must be returned before the next is sent.
 */
static void assert_returns_each_board(const fewest_puzzle *puzzle, int ranks, const char *header,
                                      const char *board_text)
{
    fewest_reader reader;
    fewest_reader_start(&reader, puzzle, ranks);
    fewest_board board;
    fewest_text text = {header, header + strlen(header), false};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(fewest_read(&reader, &text, &board, nullptr), FEWEST_READ_MORE);
        text = (fewest_text){board_text, board_text + strlen(board_text), false};
        assert_int_equal(fewest_read(&reader, &text, &board, nullptr), FEWEST_READ_BOARD);
    }
    assert_int_equal(reader.expected, *header ? 3 : -1);
}

TEST(keeps_up_with_a_slow_writer)
{
    for (int has_count = 0; has_count <= 1; has_count++) {
        const char *header = has_count ? "3\n" : "";
        assert_returns_each_board(triangle, 0, header, LINES);
        assert_returns_each_board(triangle, 0, header, TRIANGLE "\n");
        assert_returns_each_board(cards, 0, header, DEAL "\n");
        assert_returns_each_board(cards, 0, header, SMALL_DEAL "\n");
        assert_returns_each_board(cards, 2, header, "2C AC\n2D AD\n2H AH\n2S AS\n");
        assert_returns_each_board(montana, 0, header, "pysolfc:1\n");
    }
    assert_returns_each_board(cards, 0, "3\n", DEAL_LINES);
    assert_returns_each_board(cards, 2, "3\n", SMALL_LINES);
    assert_returns_each_board(triangle, 0, "3\n", FLAT);
    assert_returns_each_board(triangle, 0, "3 ", "120212333344444555555 ");
}

TEST(gives_each_board_the_parameters)
{
    fewest_parameters parameters = {};
    assert_true(fewest_set_parameter(cards, &parameters, "ranks", 2, nullptr));
    assert_true(fewest_set_parameter(cards, &parameters, "ace_order", 1, nullptr));
    const char file[] = "3\n12 11 22\n21 32 31 42 41\n" SMALL_LINES SMALL_LINES;
    fewest_text text = {file, file + strlen(file), true};
    fewest_reader reader;
    fewest_reader_start(&reader, cards, 13);
    fewest_reader_set_parameters(&reader, parameters);
    static const int64_t first_lines[] = {2, 4, 8};
    for (int i = 0; i < 3; i++) {
        fewest_board board;
        assert_int_equal(fewest_read(&reader, &text, &board, nullptr), FEWEST_READ_BOARD);
        assert_memory_equal(&board.parameters, &parameters, sizeof parameters);
        assert_int_equal(reader.line, first_lines[i]);
    }
}

TEST(refuses_an_endless_word_or_row_early)
{
    static char file[1 << 16];
    static const char fillers[] = {'\0', 'x', '1'};
    for (size_t i = 0; i < sizeof fillers; i++) {
        memset(file, fillers[i], sizeof file);
        fewest_text text = {file, file + sizeof file, false};
        fewest_reader reader;
        fewest_reader_start(&reader, triangle, 0);
        fewest_board board;
        assert_int_equal(fewest_read(&reader, &text, &board, nullptr), FEWEST_READ_ERROR);
        assert_in_range(text.next - file, 1, 4096);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_triangle_files_with_a_count),
        cmocka_unit_test(never_shifts_pieces_without_a_count),
        cmocka_unit_test(skips_titles_and_comments_but_no_board),
        cmocka_unit_test(mixes_deals_and_games_in_progress),
        cmocka_unit_test(infers_ranks_from_the_rows),
        cmocka_unit_test(tells_a_count_from_the_same_card),
        cmocka_unit_test(reads_solvitaire_files_and_game_numbers),
        cmocka_unit_test(answers_the_input_files),
        cmocka_unit_test(keeps_up_with_a_slow_writer),
        cmocka_unit_test(gives_each_board_the_parameters),
        cmocka_unit_test(refuses_an_endless_word_or_row_early),
    };
    return RUN_TESTS(tests);
}
