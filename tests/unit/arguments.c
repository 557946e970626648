/* Every public function, with the bad arguments that it can detect. */
#include "tests/unit/support/unit_test.h"

#include <limits.h>

static void assert_refused_outcome(fewest_outcome outcome)
{
    assert_int_equal(outcome.status, FEWEST_UNDECIDED);
    assert_int_equal(outcome.reason, FEWEST_CANCELLED);
}

/* `board` may be nullptr. */
static void assert_board_refused(fewest_board *board)
{
    fewest_move moves[FEWEST_MAX_MOVES] = {};
    fewest_reviewed_move reviewed;
    fewest_error error;
    char text[FEWEST_TEXT_SIZE];
    fewest_lay_out(board);
    assert_int_equal(fewest_legal_moves(board, moves), 0);
    assert_false(fewest_is_goal(board));
    assert_false(fewest_play(board, (fewest_move){0, {0, 0}, {1, 1}}, &error));
    assert_string_equal(error.message, "board is not valid");
    assert_false(fewest_redeal(board, 1, FEWEST_GAPS_RANDOM, &error));
    assert_refused_outcome(fewest_solve(solver, board, 10, nullptr, moves));
    assert_refused_outcome(fewest_hint(solver, board, 10, nullptr).outcome);
    assert_false(fewest_plan(solver, board, nullptr, moves).proven);
    assert_int_equal(
        fewest_review(solver, board, moves, 1, nullptr, &reviewed, nullptr).illegal_move, 0);
    const size_t length = fewest_format(board, '/', text);
    assert_int_equal(length, strlen(text));
}

TEST(refuses_invalid_boards)
{
    assert_board_refused(nullptr);
    assert_board_refused(&(fewest_board){});
    for (size_t i = 0; fewest_puzzle_at(i); i++) {
        const fewest_board valid = shuffle_test_board(fewest_puzzle_at(i), 0, 0);
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            fewest_board wrong_cell = valid;
            fewest_board wrong_size = valid;
            wrong_cell.cells[byte % valid.cell_count] = (uint8_t)byte;
            wrong_size.cell_count = (uint8_t)byte;
            if (memcmp(wrong_cell.cells, valid.cells, sizeof valid.cells) != 0)
                assert_board_refused(&wrong_cell);
            if (byte != valid.cell_count)
                assert_board_refused(&wrong_size);
        }
    }
}

TEST(refuses_a_null_puzzle)
{
    fewest_board board;
    fewest_parameters parameters = {};
    uint8_t piece = 0;
    char answer[FEWEST_ANSWER_SIZE];
    assert_null(fewest_puzzle_named("chess"));
    assert_null(fewest_puzzle_named(nullptr));
    assert_null(fewest_puzzle_at(SIZE_MAX));
    assert_null(fewest_puzzle_facts(nullptr));
    assert_null(fewest_parameter_at(nullptr, 0));
    assert_false(fewest_set_parameter(nullptr, &parameters, "ranks", 7, nullptr));
    assert_false(fewest_parse(nullptr, "1", &board, nullptr));
    assert_false(fewest_parse_piece(nullptr, "1", &piece, nullptr));
    assert_false(fewest_draft_add(&(fewest_draft){}, "1", 1, nullptr));
    assert_false(fewest_draft_finish(&(fewest_draft){}, &board, nullptr));
    assert_int_equal(fewest_answer(nullptr, (fewest_outcome){FEWEST_UNSOLVABLE}, answer), 0);
    assert_int_equal(fewest_most_steps(nullptr, 0), -1);
}

TEST(refuses_null_text_and_outputs)
{
    fewest_board board = shuffle_test_board(cards, 0, 0);
    fewest_draft draft = {.board.puzzle = cards};
    uint8_t piece = 0;
    char name[FEWEST_NAME_SIZE];
    assert_false(fewest_set_parameter(cards, nullptr, "ranks", 7, nullptr));
    assert_false(fewest_set_parameter(cards, &board.parameters, nullptr, 7, nullptr));
    assert_false(fewest_parse(cards, nullptr, &board, nullptr));
    assert_false(fewest_parse_bytes(cards, nullptr, 5, &board, nullptr));
    assert_false(fewest_parse(cards, fewest_puzzle_facts(cards)->example, nullptr, nullptr));
    assert_false(fewest_parse_piece(cards, nullptr, &piece, nullptr));
    assert_false(fewest_parse_piece(cards, "11", nullptr, nullptr));
    assert_int_equal(fewest_legal_moves(&board, nullptr), 0);
    assert_int_equal(fewest_format(&board, '/', nullptr), 0);
    assert_int_equal(fewest_format_piece(&board, 0, nullptr), 0);
    assert_int_equal(fewest_format_piece(nullptr, 0, name), 0);
    assert_int_equal(fewest_answer(cards, (fewest_outcome){}, nullptr), 0);
    assert_false(fewest_draft_add(nullptr, "11", 2, nullptr));
    assert_false(fewest_draft_add(&draft, nullptr, 2, nullptr));
    fewest_draft_end_row(nullptr);
    assert_false(fewest_draft_finish(nullptr, &board, nullptr));
    assert_false(fewest_draft_finish(&draft, nullptr, nullptr));
    assert_int_equal(fewest_derive_seed(nullptr, 5), fewest_derive_seed("", 0));
}

TEST(refuses_numbers_out_of_range)
{
    fewest_board board = shuffle_test_board(cards, 0, 0);
    char text[FEWEST_ANSWER_SIZE];
    assert_int_equal(fewest_row_length(&board, -1), 0);
    assert_int_equal(fewest_row_length(&board, 4), 0);
    assert_false(fewest_set_parameter(cards, &board.parameters, "ranks", 20, nullptr));
    assert_false(fewest_play(&board, (fewest_move){0, {255, 255}, {0, 0}}, nullptr));
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): it is the bad argument */
    assert_false(fewest_redeal(&board, 1, (fewest_gap_placement)2, nullptr));
    assert_int_equal(fewest_answer(cards, (fewest_outcome){FEWEST_SOLVED, INT_MAX}, text), 0);
    assert_int_equal(fewest_answer(cards, (fewest_outcome){FEWEST_SOLVED, -1}, text), 0);
    assert_int_equal(fewest_most_steps(cards, 20), -1);
    fewest_format_piece(&board, UINT8_MAX, text);
    assert_string_equal(text, "?");
    for (size_t i = 0; fewest_puzzle_at(i); i++) {
        const fewest_puzzle *puzzle = fewest_puzzle_at(i);
        board = parse_test_board(puzzle, fewest_puzzle_facts(puzzle)->example);
        assert_int_equal(fewest_solve(solver, &board, INT_MIN, nullptr, nullptr).status,
                         FEWEST_TOO_DIFFICULT);
        assert_int_equal(fewest_hint(solver, &board, -1, nullptr).outcome.status,
                         FEWEST_TOO_DIFFICULT);
        assert_int_equal(
            fewest_review(solver, &board, nullptr, -1, nullptr, nullptr, nullptr).illegal_move, 0);
    }
}

static void assert_read_fails(const fewest_puzzle *puzzle, int ranks, const char *expected)
{
    static const char file[] = "1 12 11/22 21/32 31/42 41";
    fewest_reader reader;
    fewest_board board;
    fewest_error error;
    fewest_reader_start(&reader, puzzle, ranks);
    fewest_reader_set_parameters(&reader, (fewest_parameters){});
    assert_int_equal(
        fewest_read(&reader, &(fewest_text){file, file + strlen(file), true}, &board, &error),
        FEWEST_READ_ERROR);
    assert_string_equal(error.message, expected);
}

TEST(reader_reports_bad_arguments)
{
    assert_read_fails(nullptr, 0, "reader, its puzzle, text and board must not be NULL");
    assert_read_fails(cards, 20, "ranks must be from 2 to 13, not 20");
    assert_read_fails(cards, INT_MIN, "ranks must be from 2 to 13, not -2147483648");

    fewest_reader reader;
    fewest_board board;
    fewest_text text = {.last = true};
    fewest_reader_start(nullptr, cards, 0);
    fewest_reader_set_parameters(nullptr, (fewest_parameters){});
    fewest_reader_start(&reader, cards, 0);
    assert_int_equal(fewest_read(nullptr, &text, &board, nullptr), FEWEST_READ_ERROR);
    assert_int_equal(fewest_read(&reader, nullptr, &board, nullptr), FEWEST_READ_ERROR);
    assert_int_equal(fewest_read(&reader, &text, nullptr, nullptr), FEWEST_READ_ERROR);
    for (int i = 0; i < 2; i++)
        assert_int_equal(fewest_read(&reader, &text, &board, nullptr), FEWEST_READ_ERROR);
}

TEST(refuses_a_null_engine_or_solver)
{
    fewest_board board = shuffle_test_board(cards, 0, 0);
    fewest_move moves[FEWEST_MAX_MOVES];
    fewest_engine_free(nullptr);
    fewest_solver_free(nullptr);
    fewest_solver_trim(nullptr);
    fewest_free(nullptr, nullptr, 1);
    fewest_release(nullptr, 1);
    assert_null(fewest_solver_new(nullptr));
    assert_null(fewest_alloc(nullptr, 1));
    assert_null(fewest_alloc(engine, SIZE_MAX));
    assert_null(fewest_grow(nullptr, nullptr, 0, 1));
    assert_null(fewest_grow(engine, nullptr, 8, 16));
    assert_false(fewest_reserve(nullptr, 1));
    assert_int_equal(fewest_memory_used(nullptr), 0);
    assert_int_equal(fewest_memory_limit(nullptr), 0);
    assert_int_equal(fewest_search_memory_available(nullptr), 0);
    assert_int_equal(fewest_states_searched(nullptr), 0);
    assert_int_equal(fewest_solver_memory(nullptr), 0);
    assert_int_equal(fewest_prepare(nullptr, nullptr), FEWEST_CANCELLED);
    assert_refused_outcome(fewest_solve(nullptr, &board, 10, nullptr, nullptr));
    assert_refused_outcome(fewest_hint(nullptr, &board, 10, nullptr).outcome);
    assert_false(fewest_plan(nullptr, &board, nullptr, moves).proven);
    assert_false(fewest_plan(solver, &board, nullptr, nullptr).proven);
    assert_int_equal(
        fewest_review(nullptr, &board, nullptr, 0, nullptr, nullptr, nullptr).illegal_move, 0);
    assert_refused_outcome(fewest_generate(nullptr, &(fewest_recipe){cards}, nullptr, &board));
}

TEST(refuses_invalid_recipes)
{
    fewest_recipe recipes[] = {
        {},
        {cards, .ranks = 20},
        {cards, .ranks = -1},
        {cards, .parameters.values = {20}},
        {montana, .ranks = 1},
    };
    for (size_t i = 0; i <= sizeof recipes / sizeof *recipes; i++) {
        fewest_recipe *recipe = i > 0 ? &recipes[i - 1] : nullptr;
        fewest_board board;
        assert_false(fewest_check_recipe(recipe, nullptr, nullptr));
        assert_refused_outcome(fewest_generate(solver, recipe, nullptr, &board));
        fewest_shuffle(recipe, &board);
        assert_board_refused(&board);
    }
    fewest_shuffle(&(fewest_recipe){cards}, nullptr);
    assert_refused_outcome(fewest_generate(solver, &(fewest_recipe){cards}, nullptr, nullptr));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_invalid_boards),
        cmocka_unit_test(refuses_a_null_puzzle),
        cmocka_unit_test(refuses_null_text_and_outputs),
        cmocka_unit_test(refuses_numbers_out_of_range),
        cmocka_unit_test(reader_reports_bad_arguments),
        cmocka_unit_test(refuses_a_null_engine_or_solver),
        cmocka_unit_test(refuses_invalid_recipes),
    };
    return RUN_TESTS(tests);
}
