/* One board as a string or as a draft: what is accepted, and what the errors say. */
#include "tests/unit/support/file_transcript.h"
#include "tests/unit/support/unit_test.h"

#define TRIANGLE "1/2 0/2 1 2/3 3 3 3/4 4 4 4 4/5 5 5 5 5 5"
#define SHIP_HELP "; ships are 0 to 5"
#define CARD_HELP "; write suit * 10 + rank (11 to 49), a name such as AS or 10H, or - for a gap"
#define AMBIGUITY                                                                                  \
    " may be gaps or padding, and both readings give a valid board; write - in each gap, and "     \
    "remove any other empty cells"

typedef struct {
    const char *text, *expected;
} example;

static void check_examples(const fewest_puzzle *puzzle, const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_string_equal(parse_to_transcript(puzzle, examples[i].text), examples[i].expected);
}

#define CHECK_EXAMPLES(puzzle, examples)                                                           \
    check_examples(puzzle, examples, sizeof(examples) / sizeof *(examples))

TEST(parses_triangles)
{
    static const example examples[] = {
        {TRIANGLE, TRIANGLE},
        {"1/20/212/3333/44444/555555/", TRIANGLE},
        {"120212333344444555555", TRIANGLE},
        {"\ufeff  1\r\n\r\n 2,0\r\n2\t1\t2\r3;3;3;3\n4\u00a04 4 4 4\n555 555", TRIANGLE},
        {"[[1],[2,0],[2,1,2],[3,3,3,3],[4,4,4,4,4],[5,5,5,5,5,5]]", TRIANGLE},
        {"Week 3\n1,,,,,\n2,0,,,, # flagship\n212\n3333\n44444\n555555", TRIANGLE},
        {" \n", "the board is empty"},
        {"1/20/212/33333/4444/555555", "row 3 has 5 ships, expected 4"},
        {"1\n20\n212\n33333\n4444\n555555", "line 4: row 3 has 5 ships, expected 4"},
        {"1/20/212/3333/44444", "the board has 5 rows, expected 6"},
        {"12021233334444455555", "the board has 20 ships, expected 21"},
        {"1/20/2l2/3333/44444/555555", "'2l2' is not a ship (row 2, column 0)" SHIP_HELP},
        {"1/2 0/2 1 2/3 3 3 x/4 4 4 4 4/5 5 5 5 5 6",
         "'x' is not a ship (row 3, column 3)" SHIP_HELP
         "; 1 more cell is invalid (row 5, column 5)"},
        {"1/20/211/3333/44444/555555",
         "the board has 3 ships of type 1, expected 2 (row 0, column 0; row 2, column 1; row 2, "
         "column 2); 2 ships of type 2, expected 3"},
        {"hello\n", "'hello' is not a ship (row 0, column 0)" SHIP_HELP},
    };
    CHECK_EXAMPLES(triangle, examples);
}

TEST(parses_deals_and_games_in_progress)
{
    static const example examples[] = {
        {"12 11/22 21/32 31/42 41", "12 11/22 21/32 31/42 41"},
        {"12 11 22 21 32 31 42 41", "12 11/22 21/32 31/42 41"},
        {"2c 1c/2D ad/32 Ah/2s AS", "2C AC/2D AD/2H AH/2S AS"},
        {"2♣ A♧/2♦\ufe0f A♢/2♥ A♡/2♠\ufe0f A♤", "2C AC/2D AD/2H AH/2S AS"},
        {"41 0 12/11 22 -/21 null 32/31 42 0", "41 0 12/11 22 0/21 0 32/31 42 0"},
        {"41 -- 12/11 22 _/21 __ 32/31 42 .", "41 0 12/11 22 0/21 0 32/31 42 0"},
        {"[['AC', '', '2C'], ['AD', '2D', None], ['AH', '2H', ''], ['AS', '2S', '']]",
         "AC - 2C/AD 2D -/AH 2H -/AS 2S -"},
        {"12 11/22 21/22 31/42 41",
         "card 22 appears twice (row 1, column 0; row 2, column 0); card 32 is missing"},
        {"2C AC/2D AD/10H AH/2S AS",
         "card TH is not in a deck of 2 ranks (row 2, column 0); card 2H is missing"},
        {"12 11 13 14/22/32 31 33 34/42 41 43 44", "row 1 has 1 card, expected 4"},
        {"12 11/22/32 31/42 41", "row 1 has 1 card, expected 2"},
        {"12 11/22 21/32 0/42 41",
         "the board has 1 gap (row 2, column 1); a deal has none, a game in progress has 4"},
        {"41 0 12/22 11 0/21 0 32/31 42 0",
         "row 1 must start with an ace, as the board is a game in progress (row 1, column 0)"},
        {"11/21/31/41", "the board's size means 1 rank, but a deck has 2 to 13"},
        {"12 11 22", "the board has 3 cells, which do not make four equal rows"},
        {"12 11/22 21/52 31/42 41", "'52' is not a card (row 2, column 0)" CARD_HELP},
        {"pysolfc:1x", "'pysolfc:1x' is not a card (row 0, column 0); a PySolFC game is pysolfc: "
                       "and 1 to 20 digits, with no space or comma, in place of the whole board"},
    };
    CHECK_EXAMPLES(cards, examples);
}

TEST(tells_gaps_from_padding)
{
    static const example examples[] = {
        {"11,,12\n21,22,\n31,32,\n41,42,", "11 0 12/21 22 0/31 32 0/41 42 0"},
        {";;11;;12;;\n;;21;22;;;\n;;31;32;;;\n;;41;42;;;", "11 0 12/21 22 0/31 32 0/41 42 0"},
        {"| 11 | | 12 |\n| 21 | 22 | |\n| 31 | 32 | |\n| 41 | 42 | |",
         "11 0 12/21 22 0/31 32 0/41 42 0"},
        {"11||12\n21|22|\n31|32|\n41|42|", "11 0 12/21 22 0/31 32 0/41 42 0"},
        {"|12|11|\n|22|21|\n|32|31|\n|42|41|", "12 11/22 21/32 31/42 41"},
        {"11,12,,21,22,,31,32,,41,42,", "11 12 0/21 22 0/31 32 0/41 42 0"},
        {"11,12,\"\"/21,22,\"\"/31,32,\"\"/41,42,\"\"", "11 12 0/21 22 0/31 32 0/41 42 0"},
        {"```csv\n11,,12.0\n21,22.0,\n31,32.0,\n41,42.0,\n```", "11 0 12/21 22 0/31 32 0/41 42 0"},
        {"12,11,\n21,22,\n31,32,\n41,42,", "12 11/21 22/31 32/41 42"},
        {"11,\t12\n21,\t22\n31,\t32\n41,\t42", "11 12/21 22/31 32/41 42"},
        {"11 12\t\n21 22\t\n\t31 32\t\n41 42\t", "11 12/21 22/31 32/41 42"},
        {"11\t\t12\t\t13\n21\t\t22\t\t23\n31\t\t32\t\t33\n41\t\t42\t\t43",
         "11 12 13/21 22 23/31 32 33/41 42 43"},
        {"11,12,/21,22,/31,32,/41,42,", "the empty cells (row 0, column 2; row 1, column 2; row 2, "
                                        "column 2; row 3, column 2)" AMBIGUITY},
        {",11,12/21,22,/31,32,/41,42,",
         "row 0 must start with an ace, as the board is a game in progress (row 0, column 0)"},
    };
    CHECK_EXAMPLES(cards, examples);
}

TEST(parses_montana)
{
    static const example examples[] = {
        {"2C AS/AS 2D/2H AH/- 2S", "2C -/- 2D/2H -/- 2S"},
        {"2C,\n2D,\n2H,\n2S,", "2C -/2D -/2H -/2S -"},
        {",2C\n,2D\n,2H\n,2S", "- 2C/- 2D/- 2H/- 2S"},
        {"2C,2D\n,\n2H,2S\n,", "2C 2D/- -/2H 2S/- -"},
        {"2C|3C|||\n|2D|3D||\n2H|3H|||\n2S|3S|||", "2C 3C -/- 2D 3D/2H 3H -/2S 3S -"},
        {"|2C\n|2D\n|2H\n|2S", "- 2C/- 2D/- 2H/- 2S"},
        {",2C,2D,,2H,,2S,", "- 2C/2D -/2H -/2S -"},
        {"{\"sequences\": [\n\t[\n\t\t\"2C\",\n\t\t\"AS\"\n\t],\n[\"\",\"\"], [\"2D\",\"2H\"], "
         "[\"2S\",\"\"]]}",
         "2C -/- -/2D 2H/2S -"},
        {",2C,/,2D,/,2H,/,2S,", "the empty cells (row 0, column 0; row 1, column 0; row 2, column "
                                "0; row 3, column 0)" AMBIGUITY},
        {"2C 2C/2D -/2H -/2S -",
         "the board has 3 gaps (row 1, column 1; row 2, column 1; row 3, column 1), expected 4 "
         "with any aces; card 2C appears twice (row 0, column 0; row 0, column 1)"},
    };
    CHECK_EXAMPLES(montana, examples);
}

static void assert_error_contains(const fewest_puzzle *puzzle, const char *text,
                                  const char *expected)
{
    const char *message = parse_to_transcript(puzzle, text);
    if (!strstr(message, expected))
        fail_msg("\"%s\" does not contain \"%s\"", message, expected);
}

TEST(names_the_right_puzzle)
{
    assert_error_contains(triangle, "2C AC/2D AD/2H AH/2S AS", "use the puzzle cards or montana");
    assert_error_contains(triangle, fewest_puzzle_facts(cards)->example, "use the puzzle cards");
    assert_error_contains(triangle, "12 11/22 21/32 31/42 41", "the shape of the puzzle cards");
    assert_error_contains(cards, TRIANGLE, "use the puzzle triangle");
    assert_error_contains(montana, "120212333344444555555", "use the puzzle triangle");
    assert_error_contains(cards, "2C -/2D -/2H -/2S -", "use the puzzle montana");
    assert_error_contains(montana, "AC 2C -/AD 2D -/AH 2H -/AS 2S -", "use the puzzle cards");
}

TEST(says_how_to_write_gaps_and_game_numbers)
{
    assert_error_contains(montana, "2C 3C []\n2D [] 3D\n[] 2H 3H\n2S 3S []",
                          "'[]' is not a card (row 0, column 2)");
    assert_error_contains(montana, "2C [ ]\n2D [ ]\n[ ] 2H\n2S [ ]",
                          "'[]' is not a card (row 0, column 1)");
    assert_error_contains(montana, "2C 3C ##\n2D ## 3D\n## 2H 3H\n2S 3S ##", "# starts a comment");
    assert_error_contains(montana, "2C 3C 2D\n      3D\n   2H 3H\n2S 3S", "write - for each gap");
    assert_error_contains(cards, "AC 2C 2D\nAD\nAH 2H\nAS    2S", "write - for each gap");
    assert_error_contains(montana, "2C,3C,2D,,\n,,,,\n3D,2H,3H,,\n2S,3S,,,",
                          "3 rows, expected 4; write - for each gap");
    assert_error_contains(cards, "617", "write pysolfc:617");
    assert_error_contains(montana, " 12\n", "write pysolfc:12");
}

TEST(quotes_words_as_readable_utf8)
{
    assert_error_contains(triangle, "1/2 \033c", "'\\x1bc'");
    assert_error_contains(cards, "11/Z♣", "'Z♣'");
    assert_error_contains(cards, "11/\xc2\x9b\xe2\x80\xae\xe2\x80\xac", "'\\u009b\\u202e\\u202c'");
    assert_error_contains(cards, "11/\xff\xed\xa0\x80\xc0\x80\xe2\x99",
                          "'\\xff\\xed\\xa0\\x80\\xc0\\x80\\xe2\\x99'");
    assert_error_contains(cards, "11/♣♣♣♣♣♣♣♣", "'♣♣♣♣♣♣...'");

    fewest_board board;
    fewest_error error;
    assert_false(fewest_parse_bytes(triangle, TRIANGLE "\0", sizeof TRIANGLE, &board, &error));
    assert_non_null(strstr(error.message, "'5\\x00'"));
}

static void assert_error_cells(const fewest_error *error, const fewest_cell *expected, int count)
{
    assert_int_equal(error->cell_count, count);
    assert_memory_equal(error->cells, expected, (size_t)count * sizeof *expected);
}

TEST(lists_the_cells_at_fault)
{
    fewest_board board;
    fewest_error error;
    assert_false(fewest_parse(cards, "12 11 12 21 32 31 41 41", &board, &error));
    assert_error_cells(&error, (fewest_cell[]){{0, 0}, {1, 0}, {3, 0}, {3, 1}}, 4);
    assert_false(fewest_parse(triangle, "1\n20\n21\n23333\n44444\n555555", &board, &error));
    assert_error_cells(&error, (fewest_cell[]){{2, 0}, {2, 1}}, 2);
}

/* `words` ends with nullptr, and "/" ends a row. */
static bool build_board(const fewest_puzzle *puzzle, const char *const *words, fewest_board *board,
                        fewest_error *error)
{
    fewest_draft draft = {.board.puzzle = puzzle};
    for (; *words; words++) {
        if (strcmp(*words, "/") == 0)
            fewest_draft_end_row(&draft);
        else
            fewest_draft_add(&draft, *words, strlen(*words), nullptr);
    }
    return fewest_draft_finish(&draft, board, error);
}

TEST(builds_boards_from_words)
{
    fewest_board board;
    fewest_error error;
    const fewest_board expected = parse_test_board(montana, "2C -/- 2D/2H -/2S -");
    assert_true(build_board(montana,
                            (const char *[]){"2C", "", "null", "2D", "2H", "AS", "2S", "", nullptr},
                            &board, &error));
    assert_memory_equal(board.cells, expected.cells, sizeof board.cells);
    assert_true(build_board(
        montana,
        (const char *[]){"/", "2C", "", "/", "/", "", "2D", "/", "2H", "", "/", "2S", "", nullptr},
        &board, &error));
    assert_memory_equal(board.cells, expected.cells, sizeof board.cells);

    assert_false(build_board(
        cards, (const char *[]){"12", "11", "22", "2 1", "32", "31", "1.5", "41", nullptr}, &board,
        &error));
    assert_string_equal(error.message, "'2 1' is not a card (row 1, column 1)" CARD_HELP
                                       "; 1 more cell is invalid (row 3, column 0)");
    assert_error_cells(&error, (fewest_cell[]){{1, 1}, {3, 0}}, 2);
}

TEST(refuses_too_many_cells)
{
    fewest_draft draft = {.board.puzzle = cards};
    fewest_board board;
    fewest_error error;
    for (int i = 0; i < 1000; i++)
        assert_int_equal(fewest_draft_add(&draft, "11", 2, &error), i < FEWEST_MAX_CELLS);
    assert_false(fewest_draft_finish(&draft, &board, &error));
    assert_string_equal(error.message, "too many cards: no board has more than 56 cells");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_triangles),
        cmocka_unit_test(parses_deals_and_games_in_progress),
        cmocka_unit_test(tells_gaps_from_padding),
        cmocka_unit_test(parses_montana),
        cmocka_unit_test(names_the_right_puzzle),
        cmocka_unit_test(says_how_to_write_gaps_and_game_numbers),
        cmocka_unit_test(quotes_words_as_readable_utf8),
        cmocka_unit_test(lists_the_cells_at_fault),
        cmocka_unit_test(builds_boards_from_words),
        cmocka_unit_test(refuses_too_many_cells),
    };
    return RUN_TESTS(tests);
}
