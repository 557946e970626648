/* Reviews of card games, against a search from each position. */
#include "solver/core/random.h"
#include "tests/unit/support/unit_test.h"

constexpr int MAX_GAME_LENGTH = 200;

typedef struct {
    fewest_board boards[MAX_GAME_LENGTH + 1];
    int optima[MAX_GAME_LENGTH + 1]; /* of each board, or NO_SOLUTION */
    fewest_move moves[MAX_GAME_LENGTH];
    int move_count;
} played_game;

/* Plays a solvable deal for up to `max_move_count` moves. `random_percent` of them are random, and
 * the rest are best moves. */
static void play_game(int ranks, uint64_t index, int random_percent, int max_move_count,
                      played_game *game)
{
    fewest_board board = generate_test_board(cards, ranks, FEWEST_ANY_STEPS, index);
    fewest_lay_out(&board);
    random_stream random = create_random_stream(3, index);
    for (int i = game->move_count = 0;; game->move_count = ++i) {
        const fewest_hints hints = fewest_hint(solver, &board, FEWEST_NO_LIMIT, nullptr);
        game->boards[i] = board;
        game->optima[i] = hints.outcome.status == FEWEST_SOLVED ? hints.outcome.steps : NO_SOLUTION;
        if (hints.option_count == 0 || i == max_move_count)
            return;
        const bool is_random = draw_random_index(&random, 100) < random_percent;
        game->moves[i] =
            hints.options[is_random ? draw_random_index(&random, hints.option_count) : 0].move;
        apply_reference_move(&board, game->moves[i]);
    }
}

/* Returns whether `outcome` is decided. */
static bool assert_consistent(fewest_outcome outcome, int optimum)
{
    if (outcome.status == FEWEST_UNDECIDED) {
        assert_int_equal(outcome.reason, FEWEST_CANCELLED);
        assert_true(optimum == NO_SOLUTION || outcome.lower_bound <= optimum);
        return false;
    }
    assert_int_equal(outcome.status, optimum == NO_SOLUTION ? FEWEST_UNSOLVABLE : FEWEST_SOLVED);
    assert_int_equal(outcome.steps, optimum == NO_SOLUTION ? 0 : optimum);
    return true;
}

/* Returns the number of positions that the review decides. */
static int check_review(const played_game *game, const fewest_budget *budget,
                        fewest_review_result *result)
{
    fewest_reviewed_move reviewed[MAX_GAME_LENGTH];
    *result = fewest_review(solver, &game->boards[0], game->moves, game->move_count, budget,
                            reviewed, nullptr);
    assert_int_equal(result->illegal_move, -1);
    bool is_decided = assert_consistent(result->outcome, game->optima[0]);
    int decided_count = is_decided;
    for (int i = 0; i < game->move_count; i++) {
        assert_int_equal(reviewed[i].best.piece != 0, is_decided && game->optima[i] != NO_SOLUTION);
        if (reviewed[i].best.piece) {
            fewest_board board = game->boards[i];
            assert_true(fewest_play(&board, reviewed[i].best, nullptr));
            if (memcmp(&reviewed[i].best, &game->moves[i], sizeof(fewest_move)) == 0)
                assert_int_equal(game->optima[i + 1], game->optima[i] - 1);
            else
                assert_int_equal(find_verified_optimum(&board), game->optima[i] - 1);
        }
        is_decided = assert_consistent(reviewed[i].outcome, game->optima[i + 1]);
        decided_count += is_decided;
    }
    return decided_count;
}

TEST(every_position_gets_its_optimum)
{
    int lost_count = 0;
    int wasteful_count = 0;
    for (uint64_t i = 0; i < 900; i++) {
        static played_game game;
        play_game(i < 891 ? 2 + (int)(i % 7) : 11, i, (int)(i % 3) * 40,
                  i % 5 ? MAX_GAME_LENGTH : (int)(i % 17), &game);
        fewest_review_result result;
        assert_int_equal(check_review(&game, nullptr, &result), game.move_count + 1);
        const int final_optimum = game.optima[game.move_count];
        if (final_optimum == NO_SOLUTION) {
            assert_in_range(result.first_losing_move, 0, game.move_count - 1);
            assert_int_not_equal(game.optima[result.first_losing_move], NO_SOLUTION);
            assert_int_equal(game.optima[result.first_losing_move + 1], NO_SOLUTION);
            lost_count++;
        } else {
            assert_int_equal(result.wasted_steps, game.move_count + final_optimum - game.optima[0]);
            wasteful_count += result.wasted_steps > 0;
        }
    }
    assert_true(lost_count > 50 && wasteful_count > 20);
}

static bool count_down_polls(void *remaining_polls)
{
    return --*(int *)remaining_polls < 0;
}

TEST(stopped_review_keeps_what_is_proven)
{
    int partial_count = 0;
    for (uint64_t i = 0; i < 12; i++) {
        static played_game game;
        play_game(10, i, (int)(i % 3) * 20, MAX_GAME_LENGTH, &game);
        for (int poll_limit = 0, polls = -1; polls < 0; poll_limit += 1 + (poll_limit / 2)) {
            polls = poll_limit;
            const fewest_budget budget = {.cancelled = count_down_polls, .context = &polls};
            fewest_review_result result;
            const int decided_count = check_review(&game, &budget, &result);
            assert_int_equal(result.reason != FEWEST_NOT_STOPPED, decided_count <= game.move_count);
            partial_count += result.reason && decided_count > 0;
        }
    }
    assert_true(partial_count > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_position_gets_its_optimum),
        cmocka_unit_test(stopped_review_keeps_what_is_proven),
    };
    return RUN_TESTS(tests);
}
