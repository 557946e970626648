/* The rules: legal and illegal moves, goals, layouts, redeals and PySolFC's deals. */
#include "solver/puzzles/deck/rules.h"
#include "solver/core/board.h"
#include "tests/unit/support/file_transcript.h"
#include "tests/unit/support/unit_test.h"

#include <stdlib.h>

static void assert_illegal_move(fewest_board board, fewest_move move, const char *expected)
{
    fewest_error error;
    assert_false(fewest_play(&board, move, &error));
    assert_string_equal(error.message, expected);
}

static void assert_board_text(const fewest_board *board, const char *expected)
{
    char text[FEWEST_TEXT_SIZE];
    fewest_format(board, '/', text);
    assert_string_equal(text, expected);
}

TEST(explains_illegal_moves)
{
    const fewest_board ships = parse_test_board(triangle, "1/20/212/3333/44444/555555");
    assert_illegal_move(ships, (fewest_move){0, {2, 3}, {1, 1}}, "[2,3] is off the board");
    assert_illegal_move(ships, (fewest_move){2, {0, 0}, {1, 1}}, "[0,0] holds 1, not 2");
    assert_illegal_move(ships, (fewest_move){0, {0, 0}, {1, 0}},
                        "a ship must slide into the flagship's cell, [1,1], not [1,0]");
    assert_illegal_move(ships, (fewest_move){0, {1, 0}, {1, 1}},
                        "[1,0] does not touch the flagship at [1,1] from the row above or below");

    const fewest_board game = parse_test_board(cards, "11 0 0/21 12 0/31 22 32/41 42 0");
    assert_illegal_move(game, (fewest_move){0, {1, 1}, {2, 0}}, "[2,0] is not a gap");
    assert_illegal_move(game, (fewest_move){0, {2, 1}, {0, 1}},
                        "only 12 can fill the gap at [0,1]");
    assert_illegal_move(game, (fewest_move){0, {2, 1}, {0, 2}},
                        "nothing can fill the gap at [0,2], as it follows another gap");
    assert_illegal_move(game, (fewest_move){0, {2, 1}, {1, 2}},
                        "nothing can fill the gap at [1,2], as it follows 12");

    fewest_board board = parse_test_board(montana, "2C 3D 2S/- 3S -/- 3C 2H/3H - 2D");
    assert_illegal_move(board, (fewest_move){0, {0, 1}, {1, 0}},
                        "only a two can fill the gap at [1,0]");
    assert_true(fewest_set_parameter(montana, &board.parameters, "lock_twos", 1, nullptr));
    assert_illegal_move(board, (fewest_move){0, {0, 0}, {1, 0}},
                        "2C cannot leave [0,0], as lock_twos is set");
}

/* Plays random moves, and compares each position's moves and goal test with the reference rules. */
static int compare_random_game(fewest_board board, uint64_t seed)
{
    random_stream random = create_random_stream(seed, 0);
    int max_move_count = 0;
    fewest_lay_out(&board);
    for (int step = 0; step < 30; step++) {
        fewest_move moves[FEWEST_MAX_OPTIONS];
        fewest_move expected[FEWEST_MAX_OPTIONS];
        const int move_count = fewest_legal_moves(&board, moves);
        assert_int_equal(move_count, list_reference_moves(&board, expected));
        assert_memory_equal(moves, expected, (size_t)move_count * sizeof *moves);
        assert_int_equal(fewest_is_goal(&board), is_reference_goal(&board));
        if (move_count == 0)
            break;
        max_move_count = move_count > max_move_count ? move_count : max_move_count;
        assert_true(fewest_play(&board, moves[draw_random_index(&random, move_count)], nullptr));
    }
    return max_move_count;
}

TEST(card_rules_agree_with_the_reference_rules)
{
    int max_move_count = 0;
    for (uint64_t i = 0; i < 3000; i++) {
        const int ranks = 2 + (int)(i / 3 % (i % 2 ? 2 : 12));
        fewest_board board = shuffle_test_board(i % 3 ? montana : cards, ranks, i);
        if (i % 3 == 2)
            assert_true(fewest_set_parameter(montana, &board.parameters, "lock_twos", 1, nullptr));
        const int move_count = compare_random_game(board, i);
        max_move_count = move_count > max_move_count ? move_count : max_move_count;
    }
    assert_int_equal(max_move_count, FEWEST_MAX_OPTIONS);
}

/* The vectors come from another implementation, so this checks the reference rules themselves. */
TEST(reference_search_gives_the_listed_montana_optima)
{
    FILE *file = open_vector("montana-small", ".txt");
    int checked_count = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        char *rest = nullptr;
        const long optimum = strtol(line, &rest, 10);
        const long placed_count = strtol(rest, &rest, 10);
        const fewest_board board = parse_test_board(montana, rest);
        assert_true(count_placed_cards(&board) <= placed_count);
        if (get_rank_count(&board) == 3) {
            assert_int_equal(find_reference_optimum(&board), optimum);
            checked_count++;
        }
    }
    fclose(file);
    assert_true(checked_count >= 20);
}

TEST(lays_out_aces_by_suit_or_as_dealt)
{
    fewest_board by_suit = parse_test_board(cards, "AH AS/2C AC/2D 2H/2S AD");
    fewest_board as_dealt = by_suit;
    assert_true(fewest_set_parameter(cards, &as_dealt.parameters, "ace_order", 1, nullptr));
    fewest_lay_out(&by_suit);
    fewest_lay_out(&as_dealt);
    assert_board_text(&by_suit, "AC - -/AD 2C -/AH 2D 2H/AS 2S -");
    assert_board_text(&as_dealt, "AH - -/AS 2C -/AC 2D 2H/AD 2S -");
}

TEST(counts_placed_cards)
{
    const fewest_board layout =
        parse_test_board(cards, "AC 2C 3C -/AD 2D - 3D/AH 2S 3S -/AS - 2H 3H");
    const fewest_board board = parse_test_board(montana, "2C 3C -/2D 3H 3D/- 2S 3S/- - 2H");
    assert_int_equal(count_placed_cards(&layout), 3);
    assert_int_equal(count_placed_cards(&board), 3);
}

/* Returns the number of rows of `redealt` whose gap follows the sequence that `layout` has. */
static int check_redeal(const fewest_board *layout, const fewest_board *redealt)
{
    assert_true(is_valid_board(redealt));
    assert_int_equal(redealt->cell_count, layout->cell_count);
    int gap_count = 0;
    for (int row = 0, start = 0; row < SUIT_COUNT; row++, start += get_column_count(layout)) {
        const int length = get_sequence_length(layout, row);
        assert_memory_equal(redealt->cells + start, layout->cells + start, (size_t)length);
        gap_count += redealt->cells[start + length] == GAP;
    }
    return gap_count;
}

TEST(redeals_keep_the_sequences)
{
    int random_gap_count = 0;
    int changed_count = 0;
    for (uint64_t i = 0; i < 1000; i++) {
        fewest_board board = shuffle_test_board(i % 2 ? montana : cards, 2 + (int)(i / 2 % 12), i);
        fewest_move moves[FEWEST_MAX_OPTIONS];
        for (uint64_t step = 0; step < i % 40 && fewest_legal_moves(&board, moves) > 0; step++)
            assert_true(fewest_play(&board, moves[0], nullptr));
        const fewest_board layout = get_layout(&board);
        fewest_board redeals[4] = {board, board, board, board};
        assert_true(fewest_redeal(&redeals[0], i, FEWEST_GAPS_AFTER_SEQUENCE, nullptr));
        assert_true(fewest_redeal(&redeals[1], i, FEWEST_GAPS_AFTER_SEQUENCE, nullptr));
        assert_true(fewest_redeal(&redeals[2], i + 1, FEWEST_GAPS_AFTER_SEQUENCE, nullptr));
        assert_true(fewest_redeal(&redeals[3], i, FEWEST_GAPS_RANDOM, nullptr));
        assert_int_equal(check_redeal(&layout, &redeals[0]), SUIT_COUNT);
        assert_memory_equal(redeals[0].cells, redeals[1].cells, FEWEST_MAX_CELLS);
        changed_count += memcmp(redeals[0].cells, redeals[2].cells, FEWEST_MAX_CELLS) != 0;
        random_gap_count += check_redeal(&layout, &redeals[3]);
    }
    assert_in_range(changed_count, 800, 1000);
    assert_in_range(random_gap_count, 500, 2000);

    fewest_board ships = shuffle_test_board(triangle, 0, 0);
    fewest_error error;
    assert_false(fewest_redeal(&ships, 1, FEWEST_GAPS_RANDOM, &error));
    assert_string_equal(error.message, "the triangle puzzle has no redeal");
}

TEST(deals_the_games_of_pysolfc)
{
    FILE *file = open_vector("pysolfc-games", ".txt");
    int game_count = 0;
    char name[16];
    char game[32] = "pysolfc:";
    char expected[FEWEST_TEXT_SIZE];
    for (; fscanf(file, "%15s %20s %199[^\n]", name, game + strlen("pysolfc:"), expected) == 3;
         game_count++)
        assert_string_equal(parse_to_transcript(fewest_puzzle_named(name), game), expected);
    fclose(file);
    assert_int_equal(game_count, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(explains_illegal_moves),
        cmocka_unit_test(card_rules_agree_with_the_reference_rules),
        cmocka_unit_test(reference_search_gives_the_listed_montana_optima),
        cmocka_unit_test(lays_out_aces_by_suit_or_as_dealt),
        cmocka_unit_test(counts_placed_cards),
        cmocka_unit_test(redeals_keep_the_sequences),
        cmocka_unit_test(deals_the_games_of_pysolfc),
    };
    return RUN_TESTS(tests);
}
