/* bench_library FEATURE PUZZLE RANKS MAX_STEPS TIMEOUT_MS < FILE
 * Times one feature of libfewest on each board of a judge's file, on one thread, with the tables
 * ready. Prints as JSON the totals, and each board's time and peak working memory.
 *
 * RANKS is 0 for the triangle. MAX_STEPS may be "none"; for `generate` it is the optimum, and for
 * `review-mistakes` the length of the game. */
#include "solver/fewest.h"
#include "tests/bench/clock.h"

#include <stdio.h>
#include <string.h>

/* In a game with mistakes, one move in this many is arbitrary. */
constexpr int MISTAKE_INTERVAL = 10;

/* The deepest triangle that is solved without the pattern databases. */
constexpr int MAX_SHALLOW_STEPS = 20;

typedef struct {
    fewest_board board;
    uint64_t index;
    fewest_move *moves; /* the game to verify or review */
    int move_count;
    int64_t nanoseconds;
    size_t peak_memory;
} board_sample;

static fewest_engine *engine;
static fewest_solver *solver;
static fewest_budget budget;
static int ranks, max_steps;
static fewest_move moves[FEWEST_MAX_MOVES];

static void *require_pointer(void *pointer)
{
    if (!pointer)
        abort();
    return pointer;
}

/* ---- Games, recorded before the timing starts ---- */

static void store_game(board_sample *sample, int move_count)
{
    const size_t size = (size_t)move_count * sizeof *moves;
    sample->moves = memcpy(require_pointer(malloc(size + 1)), moves, size);
    sample->move_count = move_count;
}

static int find_solution(const fewest_board *board, int step_limit, fewest_move *solution)
{
    const fewest_outcome outcome = fewest_solve(solver, board, step_limit, &budget, solution);
    return outcome.status == FEWEST_SOLVED || outcome.status == FEWEST_SOLVABLE ? outcome.steps : 0;
}

static void record_solution(board_sample *sample)
{
    store_game(sample, find_solution(&sample->board, max_steps, moves));
}

/* Plays best moves with mistakes between them, and arbitrary moves once the game is lost. */
static void record_game_with_mistakes(board_sample *sample)
{
    static fewest_move solution[FEWEST_MAX_MOVES];
    fewest_board board = sample->board;
    int move_count = 0;
    for (; move_count < max_steps && !fewest_is_goal(&board); move_count++) {
        fewest_move legal[FEWEST_MAX_OPTIONS];
        const int legal_count = fewest_legal_moves(&board, legal);
        if (legal_count == 0)
            break;
        const bool is_mistake = (move_count + 1) % MISTAKE_INTERVAL == 0 ||
                                find_solution(&board, FEWEST_NO_LIMIT, solution) == 0;
        moves[move_count] =
            is_mistake ? legal[(sample->index + move_count / 3) % legal_count] : solution[0];
        fewest_play(&board, moves[move_count], nullptr);
    }
    store_game(sample, move_count);
}

/* ---- Features ---- */

static void run_solve(board_sample *sample)
{
    fewest_solve(solver, &sample->board, max_steps, &budget, moves);
}

/* Never cancels: it is the one callback that every search calls often. */
static bool record_peak_memory(void *context)
{
    board_sample *sample = context;
    const size_t size = fewest_solver_memory(solver);
    sample->peak_memory = size > sample->peak_memory ? size : sample->peak_memory;
    return false;
}

static void run_solve_memory(board_sample *sample)
{
    fewest_solver_trim(solver);
    budget.cancelled = record_peak_memory;
    budget.context = sample;
    run_solve(sample);
}

static void run_hint(board_sample *sample)
{
    fewest_hint(solver, &sample->board, max_steps, &budget);
}

static void run_generate(board_sample *sample)
{
    fewest_recipe recipe = {
        .puzzle = sample->board.puzzle,
        .ranks = ranks,
        .steps = max_steps == FEWEST_NO_LIMIT ? FEWEST_ANY_STEPS : max_steps,
        .seed = 1,
        .index = sample->index,
    };
    fewest_generate(solver, &recipe, &budget, &sample->board);
}

static void run_verify(board_sample *sample)
{
    for (int i = 0; i < sample->move_count; i++)
        if (!fewest_play(&sample->board, sample->moves[i], nullptr))
            abort();
}

static void run_review(board_sample *sample)
{
    static fewest_reviewed_move reviewed[FEWEST_MAX_MOVES];
    const fewest_review_result result = fewest_review(
        solver, &sample->board, sample->moves, sample->move_count, &budget, reviewed, nullptr);
    if (result.illegal_move >= 0)
        abort();
}

static void run_plan(board_sample *sample)
{
    fewest_plan(solver, &sample->board, &budget, moves);
}

static void run_redeal(board_sample *sample)
{
    if (!fewest_redeal(&sample->board, sample->index, FEWEST_GAPS_AFTER_SEQUENCE, nullptr))
        abort();
}

typedef struct {
    const char *name;
    void (*run_sample)(board_sample *sample);
    void (*record_game)(board_sample *sample);
} library_feature;

static const library_feature *find_feature(const char *name)
{
    static const library_feature features[] = {
        {"solve", run_solve},
        {"solve-memory", run_solve_memory},
        {"hint", run_hint},
        {"generate", run_generate},
        {"verify", run_verify, record_solution},
        {"review", run_review, record_solution},
        {"review-mistakes", run_review, record_game_with_mistakes},
        {"plan", run_plan},
        {"redeal", run_redeal},
    };
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        if (strcmp(name, features[i].name) == 0)
            return &features[i];
    return nullptr;
}

/* ---- Measuring ---- */

static board_sample *read_samples(const fewest_puzzle *puzzle, size_t *count)
{
    char *file = nullptr;
    const ssize_t length = getdelim(&file, &(size_t){0}, '\0', stdin);
    fewest_text text = {require_pointer(file), file + length, true};
    fewest_reader reader;
    fewest_reader_start(&reader, puzzle, ranks);
    board_sample *samples = nullptr;
    *count = 0;
    for (fewest_board board; fewest_read(&reader, &text, &board, nullptr) == FEWEST_READ_BOARD;) {
        if (!samples)
            samples = require_pointer(calloc((size_t)reader.expected, sizeof *samples));
        samples[*count] = (board_sample){.board = board, .index = *count};
        ++*count;
    }
    free(file);
    return require_pointer(samples);
}

static void build_tables(const fewest_board *board)
{
    const bool is_triangle = ranks == 0;
    if (is_triangle && max_steps > MAX_SHALLOW_STEPS)
        fewest_prepare(solver, nullptr);
    if (is_triangle)
        fewest_solve(solver, board, 0, nullptr, nullptr);
    fewest_solver_trim(solver);
}

int main(int argc, char **argv)
{
    const library_feature *feature = argc == 6 ? find_feature(argv[1]) : nullptr;
    if (!feature)
        return EXIT_FAILURE;
    ranks = (int)strtol(argv[3], nullptr, 10);
    max_steps = strcmp(argv[4], "none") == 0 ? FEWEST_NO_LIMIT : (int)strtol(argv[4], nullptr, 10);
    const int64_t timeout = strtol(argv[5], nullptr, 10) * 1'000'000;
    engine = require_pointer(fewest_engine_new(0));
    solver = require_pointer(fewest_solver_new(engine));
    size_t sample_count = 0;
    board_sample *samples = read_samples(fewest_puzzle_named(argv[2]), &sample_count);
    build_tables(&samples[0].board);
    const size_t table_size = fewest_memory_used(engine);
    for (size_t i = 0; feature->record_game && i < sample_count; i++) {
        budget.deadline = fewest_now() + timeout;
        feature->record_game(&samples[i]);
    }
    fewest_solver_trim(solver); /* every feature starts with no working memory */

    /* Under RLIMIT_CPU, the clock of the whole process advances only at each scheduler tick. */
    const double start_cpu = read_seconds(CLOCK_THREAD_CPUTIME_ID);
    const int64_t start = fewest_now();
    int64_t end = start;
    for (size_t i = 0; i < sample_count; i++) {
        budget.deadline = end + timeout;
        feature->run_sample(&samples[i]);
        samples[i].nanoseconds = fewest_now() - end;
        end += samples[i].nanoseconds;
    }
    const double cpu = read_seconds(CLOCK_THREAD_CPUTIME_ID) - start_cpu;

    printf("{\"cpu\":%.9f,\"wall\":%.9f,\"tableSize\":%zu,\"samples\":[", cpu,
           (double)(end - start) / 1e9, table_size);
    for (size_t i = 0; i < sample_count; i++) {
        printf("%s{\"wall\":%.9f,\"memory\":%zu,\"moveCount\":%d}", i ? "," : "",
               (double)samples[i].nanoseconds / 1e9, samples[i].peak_memory, samples[i].move_count);
        free(samples[i].moves);
    }
    printf("]}\n");
    free(samples);
    fewest_solver_free(solver);
    fewest_engine_free(engine);
    return EXIT_SUCCESS;
}
