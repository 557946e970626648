/* Generating boards by rejection sampling, for any puzzle.
 *
 * A recipe defines a series of candidates, and its board is the first that is accepted. A
 * candidate depends only on its index in the series, so threads may evaluate candidates in any
 * order, provided that their outcomes are applied in order. */
#include "solver/core/board.h"
#include "solver/core/puzzle.h"
#include "solver/core/recipe.h"

#include <stdatomic.h>

/* The accepted candidate of a parallel round is evaluated twice, so rounds begin only once that is
 * a small part of the work. */
constexpr uint64_t MIN_SERIAL_CANDIDATES = 8;
constexpr uint64_t MIN_SERIAL_STATES = 20'000;
constexpr int ROUND_SIZE = 1024;

typedef struct {
    fewest_recipe recipe; /* normalized; `tried` and `solvable` count the rejected candidates */
    int target_steps;     /* the optimum to propose and to shorten to, or FEWEST_ANY_STEPS */
    uint64_t seed;        /* of the candidates */
} candidate_series;

typedef struct {
    fewest_outcome outcome;
    int exact_attempt_count;
} candidate_result;

typedef enum { REJECT, ACCEPT, SHORTEN } candidate_action;

static void shuffle_board(const fewest_recipe *recipe, fewest_board *board)
{
    random_stream random = create_random_stream(recipe->seed, recipe->index);
    recipe->puzzle->generator->shuffle_board(&random, recipe->ranks, board);
    board->parameters = recipe->parameters;
}

void fewest_shuffle(const fewest_recipe *recipe, fewest_board *board)
{
    if (!board)
        return;
    *board = (fewest_board){};
    const char *field;
    if (check_board_shape(recipe, &field, nullptr)) {
        const fewest_recipe normalized = normalize_recipe(recipe);
        shuffle_board(&normalized, board);
    }
}

/* The target of a range is uniform over the part of it that is not above the usual optima. */
static candidate_series create_series(const fewest_recipe *recipe)
{
    candidate_series series = {.recipe = normalize_recipe(recipe),
                               .target_steps = FEWEST_ANY_STEPS,
                               .seed = create_random_stream(recipe->seed, recipe->index).state};
    if (!series.recipe.has_range)
        return series;
    const int usual_maximum = get_optimum_distribution(&series.recipe).usual_maximum;
    const int minimum = series.recipe.min_steps;
    const int maximum =
        series.recipe.max_steps < usual_maximum ? series.recipe.max_steps : usual_maximum;
    random_stream random = create_random_stream(series.seed, UINT64_MAX);
    series.target_steps =
        minimum + (maximum > minimum ? draw_random_index(&random, maximum - minimum + 1) : 0);
    return series;
}

static candidate_plan create_candidate(const candidate_series *series, uint64_t index,
                                       fewest_board *board)
{
    const fewest_recipe *recipe = &series->recipe;
    const puzzle_generator *generator = recipe->puzzle->generator;
    random_stream random = create_random_stream(series->seed, index);
    candidate_plan plan = {.max_steps = FEWEST_NO_LIMIT};
    if (recipe->status == FEWEST_GENERATE_SOLVABLE)
        plan = generator->propose_candidate(&random, recipe->ranks, series->target_steps, board);
    else if (recipe->status == FEWEST_GENERATE_UNSOLVABLE)
        generator->shuffle_board(&random, recipe->ranks, board);
    else
        shuffle_board(recipe, board);
    board->parameters = recipe->parameters;
    return plan;
}

/* `moves` may be nullptr. */
static candidate_result evaluate_candidate(search_context *search, const candidate_series *series,
                                           uint64_t index, fewest_board *board, fewest_move *moves)
{
    const fewest_puzzle *puzzle = series->recipe.puzzle;
    const candidate_plan plan = create_candidate(series, index, board);
    const fewest_board layout = get_layout(board);
    return (candidate_result){
        puzzle->generator->evaluate_candidate
            ? puzzle->generator->evaluate_candidate(search, &series->recipe, &layout, moves)
            : puzzle->searches->solve(search, &layout, plan.max_steps, moves),
        plan.exact_attempt_count};
}

/* `solvable_count` is the number of solvable candidates before this one. */
static candidate_action choose_action(const fewest_recipe *recipe, candidate_result result,
                                      uint64_t solvable_count)
{
    const fewest_outcome outcome = result.outcome;
    if (recipe->status == FEWEST_GENERATE_ANY)
        return ACCEPT;
    if (recipe->status == FEWEST_GENERATE_UNSOLVABLE)
        return outcome.status == FEWEST_UNSOLVABLE ? ACCEPT : REJECT;
    if (!recipe->has_range)
        return has_solution(outcome) ? ACCEPT : REJECT;
    if (outcome.status != FEWEST_SOLVED || outcome.steps < recipe->min_steps)
        return REJECT;
    if (outcome.steps <= recipe->max_steps)
        return ACCEPT;
    return solvable_count >= (uint64_t)result.exact_attempt_count ? SHORTEN : REJECT;
}

static void reject_candidate(candidate_series *series, fewest_outcome outcome)
{
    series->recipe.tried++;
    series->recipe.solvable += has_solution(outcome);
}

/* A suffix of a shortest solution is a shortest solution, so playing `count` of its moves lowers
 * the optimum by exactly `count`. */
static void shorten_board(fewest_board *board, const fewest_move *solution, int count)
{
    fewest_lay_out(board);
    for (int i = 0; i < count; i++)
        apply_move(board, solution[i]);
    if (board->puzzle->generator->restore_deal)
        board->puzzle->generator->restore_deal(board);
}

/* Returns whether the next candidate is accepted, and if so sets `board` and `outcome`. */
static bool try_next_candidate(search_context *search, candidate_series *series,
                               fewest_board *board, fewest_outcome *outcome)
{
    const fewest_recipe *recipe = &series->recipe;
    fewest_move solution[FEWEST_MAX_MOVES];
    const candidate_result result =
        evaluate_candidate(search, series, recipe->tried, board, solution);
    if (result.outcome.reason)
        return stop_search(search, result.outcome.reason);
    const candidate_action action = choose_action(recipe, result, recipe->solvable);
    *outcome = result.outcome;
    if (action == SHORTEN) {
        shorten_board(board, solution, outcome->steps - series->target_steps);
        outcome->steps = series->target_steps;
    } else if (action == REJECT) {
        reject_candidate(series, result.outcome);
    }
    return action != REJECT;
}

static bool should_pause(const fewest_budget *budget)
{
    return budget->pause_after && fewest_now() >= budget->pause_after;
}

/* The candidates from series->recipe.tried on, by their offset from it. */
typedef struct {
    const candidate_series *series;
    atomic_int next_offset;    /* the first that no thread has claimed */
    atomic_int end_offset;     /* results from here on are not needed, or cannot be used */
    atomic_int solvable_count; /* among the results so far */
    candidate_result results[ROUND_SIZE];
} candidate_round;

/* One thread's part in a round, and the context of the callbacks in its searches' budget. */
typedef struct {
    candidate_round *round;
    const fewest_budget *budget;
    int offset;
} round_worker;

static void truncate_round(candidate_round *round, int end_offset)
{
    int current = atomic_load(&round->end_offset);
    while (end_offset < current &&
           !atomic_compare_exchange_weak(&round->end_offset, &current, end_offset))
        continue;
}

static bool is_worker_cancelled(void *context)
{
    const round_worker *worker = context;
    return worker->offset >= atomic_load(&worker->round->end_offset) ||
           (worker->budget->cancelled && worker->budget->cancelled(worker->budget->context));
}

/* A fewest_shared_task. Every offset below both end_offset and next_offset gets a result. It never
 * waits for memory: a candidate that finds none free is evaluated again after the round, alone. */
static void evaluate_round(fewest_solver *solver, const fewest_budget *budget, void *argument)
{
    candidate_round *round = argument;
    const fewest_recipe *recipe = &round->series->recipe;
    round_worker worker = {.round = round, .budget = budget ? budget : &(fewest_budget){}};
    search_context search =
        begin_search(solver, &(fewest_budget){.deadline = worker.budget->deadline,
                                              .memory = worker.budget->memory,
                                              .cancelled = is_worker_cancelled,
                                              .context = &worker});
    while (!should_pause(worker.budget) &&
           (worker.offset = atomic_fetch_add(&round->next_offset, 1)) <
               atomic_load(&round->end_offset)) {
        fewest_board board;
        const candidate_result result = round->results[worker.offset] = evaluate_candidate(
            &search, round->series, recipe->tried + (uint64_t)worker.offset, &board, nullptr);
        /* This count may include later candidates, which at worst ends the round early. */
        const int solvable_count =
            atomic_fetch_add(&round->solvable_count, has_solution(result.outcome));
        if (result.outcome.reason)
            truncate_round(round, worker.offset);
        else if (!count_states(&search, 1) ||
                 choose_action(recipe, result, recipe->solvable + (uint64_t)solvable_count) !=
                     REJECT)
            truncate_round(round, worker.offset + 1);
    }
}

/* Advances `series` past rejected candidates, on as many threads as the budget offers. */
static void skip_rejected_candidates(search_context *search, candidate_series *series)
{
    candidate_round round = {.series = series, .end_offset = ROUND_SIZE};
    search->budget.share_task(search->budget.context, search->solver, evaluate_round, &round);
    for (int offset = 0; offset < round.end_offset && offset < round.next_offset; offset++) {
        const candidate_result result = round.results[offset];
        if (choose_action(&series->recipe, result, series->recipe.solvable) != REJECT)
            break;
        reject_candidate(series, result.outcome);
    }
    poll_budget(search);
}

fewest_outcome fewest_generate(fewest_solver *solver, fewest_recipe *recipe,
                               const fewest_budget *budget, fewest_board *board)
{
    if (!solver || !board || !fewest_check_recipe(recipe, nullptr, nullptr))
        return (fewest_outcome){FEWEST_UNDECIDED, .reason = FEWEST_CANCELLED};
    search_context search = begin_search(solver, budget);
    candidate_series series = create_series(recipe);
    const uint64_t initial_states = solver->states;
    while (count_states(&search, 1)) {
        fewest_outcome outcome;
        if (try_next_candidate(&search, &series, board, &outcome))
            return outcome;
        if (!search.stop_reason && search.budget.share_task &&
            series.recipe.tried >= MIN_SERIAL_CANDIDATES &&
            solver->states - initial_states >= MIN_SERIAL_STATES)
            skip_rejected_candidates(&search, &series);
        if (!search.stop_reason && should_pause(&search.budget))
            stop_search(&search, FEWEST_TIMEOUT);
        recipe->tried = series.recipe.tried;
        recipe->solvable = series.recipe.solvable;
    }
    return make_undecided_outcome(&search, 0);
}
