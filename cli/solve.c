/* fewest solve: boards in, a line for each out. */
#include "api/recipe.h"
#include "api/result_json.h"
#include "cli/commands.h"
#include "cli/pipeline.h"

#include <inttypes.h>

/* Smaller, because each result then keeps its moves and has a long line. */
constexpr size_t MAX_JSON_CHUNK_SIZE = 32;

typedef struct {
    const board_item *items;
    size_t next_index, end_index; /* the boards that the current task has yet to solve */
    int max_steps;
    bool needs_moves, needs_stats;
    fewest_outcome outcomes[MAX_CHUNK_SIZE];
    search_stats stats[MAX_CHUNK_SIZE];
    fewest_move moves[MAX_JSON_CHUNK_SIZE][FEWEST_MAX_MOVES];
} chunk_results;

static fewest_stop solve_board(chunk_results *results, size_t index, fewest_solver *solver,
                               const fewest_budget *budget)
{
    stats_meter meter;
    if (results->needs_stats)
        budget = start_stats_meter(&meter, solver, budget);
    fewest_move moves[FEWEST_MAX_MOVES];
    const fewest_outcome outcome =
        fewest_solve(solver, &results->items[index].board, results->max_steps, budget,
                     results->needs_moves ? moves : nullptr);
    if (results->needs_stats)
        stop_stats_meter(&meter, &results->stats[index]);
    if (results->needs_moves && has_solution(outcome))
        memcpy(results->moves[index], moves, (size_t)outcome.steps * sizeof *moves);
    update_outcome(&results->outcomes[index], outcome);
    return outcome.reason;
}

/* Returns at the first search that stops early, so a repeated run continues with that board. */
static fewest_stop solve_boards(struct job *job, [[maybe_unused]] size_t task_index,
                                fewest_solver *solver, const fewest_budget *budget)
{
    chunk_results *results = job->context;
    for (; results->next_index < results->end_index; results->next_index++) {
        const fewest_stop stop = solve_board(results, results->next_index, solver, budget);
        if (stop)
            return stop;
    }
    return FEWEST_NOT_STOPPED;
}

/* A task costs a twentieth of an easy triangle, so boards share one unless each has a timeout. */
static void run_searches(const chunk *boards, chunk_results *results)
{
    const int64_t timeout_ms = boards->arguments->timeout_ms;
    for (results->next_index = 0; results->next_index < boards->count;) {
        results->end_index = timeout_ms == NO_TIMEOUT ? boards->count : results->next_index + 1;
        run_chunk_tasks(boards, 1, timeout_ms, solve_boards, results);
        if (results->next_index < results->end_index)
            results->next_index++;
    }
}

static void write_json_line(chunk *boards, const chunk_results *results, size_t index)
{
    string_buffer *out = &boards->output;
    const board_item *item = &boards->items[index];
    append_string(out, "{");
    if (boards->arguments->shard.count > 0 ||
        has_field_value(&boards->arguments->fields, FIELD_SEED)) {
        append_string(out, "\"index\":");
        append_integer(out, (uint64_t)item->index);
        append_string(out, ",");
    }
    write_solve_result(out, &item->board, results->outcomes[index],
                       results->needs_moves ? results->moves[index] : nullptr);
    write_stats(out, results->needs_stats ? &results->stats[index] : nullptr);
    append_string(out, "}\n");
}

static void write_text_line(chunk *boards, const chunk_results *results, size_t index)
{
    string_buffer *out = &boards->output;
    if (results->outcomes[index].status == FEWEST_UNDECIDED)
        append_string(out, "undecided");
    else
        write_answer(out, boards->arguments->fields.puzzle, results->outcomes[index]);
    if (results->needs_stats)
        append_format(out, "\tstates=%" PRIu64 "\tcpu_ms=%.3f", results->stats[index].state_count,
                      (double)results->stats[index].cpu_nanoseconds / 1e6);
    append_string(out, "\n");
}

static void shuffle_boards(chunk *boards)
{
    const field_set *fields = &boards->arguments->fields;
    fewest_recipe recipe = make_recipe(fields, 0);
    for (board_item *item = boards->items; item < boards->items + boards->count; item++) {
        recipe.index = (uint64_t)item->index;
        fewest_shuffle(&recipe, &item->board);
        item->board.parameters = fields->parameters;
    }
}

static void solve_chunk(chunk *boards)
{
    const options *arguments = boards->arguments;
    const field_set *fields = &arguments->fields;
    if (has_field_value(fields, FIELD_SEED))
        shuffle_boards(boards);
    /* Not an initializer, which would clear the arrays. */
    chunk_results results;
    results.items = boards->items;
    results.max_steps = (int)get_field_value(fields, FIELD_MAX_STEPS);
    results.needs_moves = arguments->prints_json && get_field_value(fields, FIELD_INCLUDE_MOVES);
    results.needs_stats = get_field_value(fields, FIELD_STATS);
    for (size_t i = 0; i < boards->count; i++) {
        results.outcomes[i] = (fewest_outcome){FEWEST_UNDECIDED};
        results.stats[i] = (search_stats){};
    }
    run_searches(boards, &results);
    for (size_t i = 0; i < boards->count; i++) {
        count_outcome(boards->summary, results.outcomes[i]);
        (arguments->prints_json ? write_json_line : write_text_line)(boards, &results, i);
    }
}

bool run_solve_command(const options *arguments)
{
    const pipeline_stages stages = {
        .is_series = has_field_value(&arguments->fields, FIELD_SEED),
        .max_chunk_size = arguments->prints_json ? MAX_JSON_CHUNK_SIZE : MAX_CHUNK_SIZE,
        .process_chunk = solve_chunk,
    };
    outcome_summary summary = {};
    if (!run_pipeline(arguments, &stages, &summary))
        return false;
    if (arguments->prints_summary)
        print_summary(&summary, stderr);
    return arguments->allows_undecided || check_all_decided(&summary);
}
